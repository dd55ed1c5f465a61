"""Correcting a name carries everything with it, and reads as a renaming."""

import pytest

from tests.corrections.reading import conflicts, draws, script
from tests.support import board, has, lost, play, refused, who

EVENING = (
    "option seed=1 gritty=on armoury=on; add {0} hp=99 ob=50 t=40; add Ann hp=99 ob=50 brawl-ob=50; start",
    "Ann: attack {0} force; {0}: attack Ann force dodge; {0}: grapple Ann total=150 force; damage {0} 5",
    "wear Ann conversion-field force; {0}: attack Ann total=150 force; flash Ann {0}; bleed {0} 1",
    "Ann: staunch {0} force; next; next; end; injure {0} 20; injure {0} 9; rest days=30 roll.{0}.1=60",
)


@pytest.mark.parametrize("name", ["Bob", "roll", "crit", "hold", "Bob.1"])
def test_every_die_goes_with_a_corrected_name_even_one_that_is_also_a_dies_name(name):
    fight = play(*(part.format(name) for part in EVENING))
    reply = fight.do("fix 2 name=Rob")
    right = play(*(part.format("Rob") for part in EVENING))
    assert (board(fight), script(fight), draws(fight)) == (board(right), script(right), draws(right))
    assert reply.changes.lines() == [f"{name} is now called Rob."]


@pytest.mark.parametrize("back", ["undo", "rewind 2", "drop 3"])
def test_going_back_past_a_corrected_name_reads_as_a_renaming_too(back):
    reply = play("add Bob hp=9; damage Bob 1; fix 1 name=Rob").do(back)
    assert (reply.changes.renamed, reply.changes.combatants) == ({"Rob": "Bob"}, ())
    assert has(reply.changes.lines()[0], "Rob", "Bob")


def test_what_else_a_renaming_changes_is_told_under_the_new_name():
    lines = play("add Bob hp=9; damage Bob 1").do("fix 1 add Rob hp=20").lines
    assert "Rob: 8/9 hp → 19/20 hp" in lines


def test_one_who_becomes_the_first_of_several_is_followed():
    assert lost(play("add Rat hp=9; damage Rat 5; fix 1 count=2"), "Rat1") == 5


def test_a_name_that_a_later_entry_adds_is_refused_since_the_two_would_become_one():
    refused(play("add Bob hp=9; add Cat hp=9; damage Cat 1"), "fix 1 name=cat", "Entry 2 adds another Cat")


def test_a_conflicts_reason_is_whole_though_a_name_has_a_full_stop():
    fight = play('add "St. Ann" hp=9; damage St 1; insert 2 kill St')
    assert (conflicts(fight), has(fight.status().conflicts[0].reason, "St. Ann", "dead")) == ([2], True)


def test_a_dies_owner_is_found_without_accents():
    fight = play("add Jörg hp=9; add Ann hp=9; start roll.jorg=9,9 roll.Ann=1,1")
    assert "roll.Jörg=9,9" in script(fight)


def test_a_name_is_not_given_back_while_later_entries_mean_a_dropped_newcomer_by_it():
    fight = play("add Ann hp=50; rename Ann Bea; add Ann hp=9; damage Ann 5; drop 3")
    refused(fight, "drop 2", "another Ann")
    assert who(play("fix 3 add Cat hp=9; drop 2", fight=fight), "Ann").hp == 50
    assert who(play("add Ann hp=50; rename Ann Bea; add Ann hp=9; drop 3; drop 2"), "Ann").hp == 50
