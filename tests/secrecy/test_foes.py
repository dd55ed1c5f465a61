import pytest

from fightlog import Fight
from tests.secrecy.outputs import account, assert_same, everything
from tests.support import duel, play


def last(*lines, **sheets):
    return account(duel(*lines, **sheets))[-1]


def test_a_critical_on_a_foe_does_not_read_as_a_severity():
    assert last("attack Bob roll=90") == "Ann attacks Bob, rolling 90. Hit. Critical hit."


def test_a_critical_is_told_before_all_that_it_does_to_a_foe():
    # 40 damage is a C critical, and its 39 is: hits:8 must-parry:2 bleed:3 injury:10 at:foot.
    assert last("attack Bob roll=90 crit=39", options="criticals=tables", b="hp=180") == (
        "Ann attacks Bob, rolling 90. Hit. Critical hit: A low sweep chops into the ankle and leaves a chip "
        "of bone on the ground. Bob is injured (foot), is hurt, must parry and is bleeding."
    )


@pytest.mark.parametrize("hit_points", [(160, 180), (15, 22)])
def test_it_is_not_told_whether_the_blow_or_its_critical_crossed_a_threshold(hit_points):
    fights = (
        duel("attack Bob roll=90 crit=39", options="criticals=tables", b=f"hp={hp}") for hp in hit_points
    )
    assert_same(*map(everything, fights))


def test_a_mighty_blows_second_critical_does_not_give_the_total_away():
    assert_same(*(everything(duel("attack Bob total=126", b=f"hp=900 db={db}")) for db in (0, 1)))


def test_what_a_foe_now_is_makes_one_sentence():
    assert last('effect Bob "hits:160 stunned:1 bleed:2"') == "Bob is gravely wounded, stunned and bleeding."


def test_a_foes_fall_and_rise_are_each_told_once():
    assert account(duel("stun Bob downed 2; end"))[-2:] == [
        "Bob is downed.",
        "The fight ends. Bob is no longer stunned and stands up.",
    ]


def test_no_graze_is_told_of_a_foe_who_dies():
    told = last("attack Bob roll=90 crit=1", options="criticals=tables death=hits", b="hp=15")
    assert told == "Ann attacks Bob, rolling 90. Hit. Critical hit. Bob is dead."


def test_harm_that_a_foe_chooses_for_the_rounds_end_says_whose_it_is():
    told = last("next; attack Ann roll=70; choose damage", options="criticals=choice initiative=simultaneous")
    assert told == "Ann will suffer more at the end of the round."


def test_a_foe_who_dies_is_only_dead():
    assert last("stun Bob stunned 2; bleed Bob 2; kill Bob") == "Bob is dead."


@pytest.mark.parametrize(
    ("points", "told"),
    [
        (10, "Bob receives healing."),
        (30, "Bob receives healing and looks better (still hurt)."),
        (120, "Bob receives healing and looks healthy again."),
    ],
)
def test_healing_a_foe_says_how_much_better_it_looks(points, told):
    assert last(f"damage Bob 120; heal Bob {points}") == told


def test_a_rest_does_not_tell_whether_a_foe_had_a_scratch():
    assert_same(everything(duel("end; rest")), everything(duel("damage Bob 1; end; rest")))


def test_a_blow_that_does_a_foe_no_harm_is_told_like_one_that_does_a_little():
    lines, options = "attack Bob roll=55; next; next", "initiative=simultaneous"
    assert_same(*(everything(duel(lines, options=options, b=sheet)) for sheet in ("", "armour=heavy")))


def test_each_change_of_a_foes_row_is_told():
    fight = duel("stun Bob stunned 1; resist Bob roll=90; bleed Bob 2; clear Bob bleed; leave Bob; join Bob")
    assert account(fight)[-6:] == [
        "Bob is stunned.",
        "Bob fights off the stun.",
        "Bob is bleeding.",
        "Bob stops bleeding.",
        "Bob leaves the fight.",
        "Bob joins the fight.",
    ]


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
