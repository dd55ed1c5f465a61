import pytest

from events.errors import Refusal
from events.setup.combatants import Add, Carried, Sheet
from fightlog.readers.rosters.reader import read_roster
from fightlog.readers.rosters.selection import add_command, select_combatants

ROSTER = read_roster(b'Name,HP,Count\nRat,10,4\nRat King,30/50,\n"Bo, the Ferryman",40,\nBoar,60,\n', "cast")


def picked(*picks):
    return [(combatant.name, combatant.count) for combatant in select_combatants([ROSTER], picks)]


def test_without_picks_everyone_comes_as_the_file_counts_them():
    assert picked() == [("Rat", 4), ("Rat King", 1), ("Bo, the Ferryman", 1), ("Boar", 1)]


def test_a_pick_is_a_unique_prefix_with_perhaps_a_count_and_an_exact_name_wins():
    assert picked("boa:2, RAT:1", "bo, the ferryman") == [("Boar", 2), ("Rat", 1), ("Bo, the Ferryman", 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bo", "could be 'Bo, the Ferryman', 'Boar'"),
        ("bear", "Did you mean Boar"),
        ("rat:0", "from 1 to 500"),
        ("rat:many", "no count"),
        ("rat,rat", "pick Rat:2"),
    ],
)
def test_a_bad_pick_is_refused_with_advice(text, cause):
    with pytest.raises(Refusal, match=cause):
        picked(text)


def test_wounds_are_carried_into_the_fight_unless_the_recruits_come_fresh():
    (hurt,) = select_combatants([ROSTER], ["rat k"], side="vermin", hidden=True)
    assert add_command(hurt) == Add(
        "Rat King", Sheet(hp=50, side="vermin", hidden=True), carried=Carried(lost=20)
    )
    assert add_command(*select_combatants([ROSTER], ["rat k"], fresh=True)) == Add("Rat King", Sheet(hp=50))


def test_a_pick_that_begins_no_name_may_begin_a_later_word():
    assert picked("king", "ferry:2") == [("Rat King", 1), ("Bo, the Ferryman", 2)]
    with pytest.raises(Refusal, match="Nobody in the roster"):
        picked("ing")


def test_a_pick_may_leave_out_accents_but_a_name_as_it_is_spelt_wins():
    roster = read_roster("Name,HP\nJörg,10\nZoë,10\nZoe,10\nSøren,10\nRené,10\nRenè,10\n".encode(), "cast")
    chosen = select_combatants([roster], ["jorg:2", "zoe", "zoë", "sor"])
    assert [combatant.name for combatant in chosen] == ["Jörg", "Zoe", "Zoë", "Søren"]
    with pytest.raises(Refusal, match="could be 'René', 'Renè'"):
        select_combatants([roster], ["rene"])
    with pytest.raises(Refusal, match="Nobody in the roster"):
        select_combatants([roster], ["\u0301"])
