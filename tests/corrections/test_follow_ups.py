"""The GM's word right after a hit that now misses stays, flagged with the `drop` to type."""

import pytest

from tests.corrections.reading import flags, warnings_about
from tests.support import board, duel, play

HIT = "attack Bob roll=90"  # entry 5


@pytest.mark.parametrize(
    "word",
    ["stun Bob stunned 2", "bleed Bob 2", "injure Bob 10", 'effect Bob "+5H"', "damage Bob 5", "kill Bob"],
)
def test_the_gms_word_after_a_hit_that_now_misses_stays_and_names_the_entry_to_drop(word):
    fight = duel(HIT, word)
    (warning,) = warnings_about(fight.do("fix 5 roll=10"), 6)
    assert ("Drop entry 6" in warning, flags(fight)) == (True, {6: {"follow-up"}})
    assert board(fight) == board(duel("attack Bob roll=10", word))


@pytest.mark.parametrize("correction", ["drop 5", "fix 3 db=90", "fix 5 check 0", "fix 5 roll=40"])
def test_it_is_flagged_however_the_hit_was_lost(correction):
    assert flags(duel(HIT, "bleed Bob 2", correction)) == {6: {"follow-up"}}


def test_a_resistance_check_or_a_note_between_does_not_part_it_from_the_hit():
    fight = duel(HIT, "stun Bob stunned 2; resist roll=9; note ouch; bleed Bob 2; fix 5 roll=10")
    assert flags(fight) == {6: {"follow-up"}, 9: {"follow-up"}}


@pytest.mark.parametrize(
    "lines",
    [
        f"{HIT}; bleed Bob 2; fix 5 roll=80",
        f"{HIT}; bleed Ann 2; fix 5 roll=10",
        f"{HIT}; next; bleed Bob 2; fix 5 roll=10",
        "attack Bob roll=10; bleed Bob 2; fix 5 roll=11",
    ],
)
def test_nothing_is_flagged_that_did_not_follow_a_lost_hit_on_the_same_combatant(lines):
    assert flags(duel(lines)) == {}


def test_an_attack_that_is_put_in_afterwards_has_no_follow_ups_to_lose():
    assert flags(duel("bleed Bob 2; insert 5 attack Bob roll=10")) == {}


def test_the_flag_stays_through_other_corrections_and_goes_when_the_hit_is_back():
    fight = duel(HIT, "bleed Bob 2; fix 5 roll=10")
    for correction in ("fix 2 hp=99", "fix 6 bleed Bob 3"):
        assert flags(play(correction, fight=fight)) == {6: {"follow-up"}}
    assert flags(play("fix 5 roll=90", fight=fight)) == {}
