import pytest

from fightlog import Fight
from tests.secrecy.outputs import account, assert_same, everything
from tests.support import duel, play


@pytest.mark.parametrize("hit_points", [(160, 180), (15, 22)])
def test_it_is_not_told_whether_the_blow_or_its_critical_crossed_a_threshold(hit_points):
    fights = (
        duel("attack Bob roll=90 crit=39", options="criticals=tables", b=f"hp={hp}") for hp in hit_points
    )
    assert_same(*map(everything, fights))


def test_a_mighty_blows_second_critical_does_not_give_the_total_away():
    assert_same(*(everything(duel("attack Bob total=126", b=f"hp=900 db={db}")) for db in (0, 1)))


def test_a_rest_does_not_tell_whether_a_foe_had_a_scratch():
    assert_same(everything(duel("end; rest")), everything(duel("damage Bob 1; end; rest")))


def test_a_blow_that_does_a_foe_no_harm_is_told_like_one_that_does_a_little():
    lines, options = "attack Bob roll=55; next; next", "initiative=simultaneous"
    assert_same(*(everything(duel(lines, options=options, b=sheet)) for sheet in ("", "armour=heavy")))


def test_the_players_are_not_told_what_the_gm_should_type():
    fight = duel(
        "wear Ann conversion-field force; attack Bob roll=90; next; attack Ann roll=90",
        options="armoury=on criticals=choice",
    )
    told = " ".join(account(fight))
    assert "Ann has 3 moves to choose" in told
    assert "Ann's field flashes." in told
    assert "`" not in told


def test_a_foes_part_in_an_attack_within_the_party_keeps_its_figures():
    table = "add Ann side=heroes hp=90 ob=50; add Cid side=heroes hp=90; add Bob side=foes hp=90 ob=50"
    lines = "start Bob Ann; parry 30; next; attack Cid roll=10 guard=Bob:{}"
    assert_same(*(everything(play(table, lines.format(pool))) for pool in (10, 20)))


def test_a_foes_traits_are_part_of_its_sheet_until_the_gm_marks_it():
    def met(traits):
        fight = Fight.in_memory()
        rows = f"Name,Side,HP,Traits\nAnn,heroes,50,Lucky\nDuke,foes,50,{traits}"
        fight.setup().rosters.add([fight.setup().rosters.read(rows.encode(), "court.csv")])
        return fight

    secret = met("Vampiric; Cursed")
    secret.do("unmark Duke Cursed")
    assert_same(everything(met("")), everything(secret))
    secret.do("mark Duke Vampiric")
    assert [[mark.name for mark in each.marks] for each in secret.players_status().combatants] == [
        ["Lucky"],
        ["Vampiric"],
    ]
