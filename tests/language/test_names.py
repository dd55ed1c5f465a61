import pytest

from fightlog import Refusal
from tests.support import lost, play, refused


def names(fight):
    return [who.name for who in fight.status().combatants]


@pytest.mark.parametrize(
    ("typed", "meant"), [("jorg", "Jörg"), ("elo", "Éloïse"), ("lukasz2", "Łukasz2"), ("ánn", "Ann")]
)
def test_a_name_is_found_without_its_accents(typed, meant):
    fight = play(
        "add Jörg hp=60; add Jörgen hp=60; add Éloïse hp=60; add Łukasz count=2 hp=60; add Ann hp=60"
    )
    assert lost(play(f"damage {typed} 5", fight=fight), meant) == 5


def test_a_name_as_it_is_spelt_comes_before_one_without_its_accents():
    fight = play("add Jörg hp=60")
    fight.do("add Jorg hp=60")
    play("damage jorg 5; damage jörg 7", fight=fight)
    assert (lost(fight, "Jorg"), lost(fight, "Jörg")) == (5, 7)


def test_letters_that_could_be_two_accented_names_are_refused():
    refused(play("add Jörg hp=60; add Jórg hp=60"), "damage jorg 5", "more than one")


def test_completion_offers_a_name_without_its_accents():
    assert [each.text for each in play("add Jörg hp=60").screen().complete("damage jor")] == ["Jörg"]


@pytest.mark.parametrize(
    ("first", "twin"),
    [
        ("D'Arcy", "D’Arcy"),
        ("Half-Orc", "Half–Orc"),
        ("Jörg", "Jo\u0308rg"),
        ("Ann", "\u0410nn"),
        ("Big Al", "Big  Al"),
    ],
)
def test_a_name_that_looks_like_another_is_refused_however_it_comes_in(first, twin):
    fight = play(f'add Cat hp=60; add "{first}" hp=60')
    for line in (f'add "{twin}" hp=60', f'insert 1 add "{twin}" hp=60', f'fix 1 name="{twin}"'):
        refused(fight, line, "looks just like")
    assert fight.do(f'fix 2 name="{twin}"').written


def test_a_roster_brings_in_no_look_alike():
    fight = play("add D’Arcy hp=60")
    with pytest.raises(Refusal, match="looks just like"):
        fight.setup().rosters.add([fight.setup().rosters.read(b"Name,Wounds\nD'Arcy,12\n", "party.csv")])


def test_more_of_a_kind_are_numbered_on_unless_the_first_number_is_given():
    fight = play("add Rat count=3 hp=10; add Rat count=2 hp=10")
    assert names(fight) == ["Rat1", "Rat2", "Rat3", "Rat4", "Rat5"]
    refused(fight, "add Rat count=2 first=1 hp=10", "already a combatant")


def test_those_numbered_on_keep_their_numbers_through_a_correction():
    fight = play("add Rat count=3 hp=10; add Rat count=2 hp=10; damage Rat5 4; fix 1 count=2")
    assert (names(fight), lost(fight, "Rat5")) == (["Rat1", "Rat2", "Rat4", "Rat5"], 4)
