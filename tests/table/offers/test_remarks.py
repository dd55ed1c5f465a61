"""What a reply points out, that the GM might otherwise miss."""

import pytest

from fightlog.web.views import said
from tests.groups.scene import mob
from tests.support import duel, has


@pytest.mark.parametrize(("made", "is_told"), [(0, False), (1, True), (2, False)])
def test_passing_the_turn_between_attacks_says_how_many_were_left(made, is_told):
    fight = duel(*["attack Bob total=0"] * made, a="attacks=2")
    assert has(fight.do("next").text, "Ann", "1 attack") is is_told


def test_a_shield_that_counts_against_the_rear_is_pointed_out():
    assert has(duel(b="shield=20").do("attack Bob roll=10 rear shield").text, "Bob's shield", "from the rear")
    assert "rear" not in duel(b="shield=20").do("attack Bob roll=10 shield").text


@pytest.mark.parametrize("against", ["vs=100", ""])
def test_those_of_a_group_who_fail_a_check_are_named_together(against):
    fight = mob()
    reply = fight.do(f"goblins: check 30 {against} roll=90 roll.Goblin2=10 roll.Goblin4=20")
    assert has(reply.text, "Failed", "2 of 4", "Goblin2 and Goblin4")
    assert (said(fight, reply).failed, said(fight, reply).passed) == (
        ["Goblin2", "Goblin4"],
        ["Goblin1", "Goblin3"],
    )


def test_those_who_are_counted_as_failing_are_those_whom_a_failure_sends_away():
    fight = mob()
    reply = fight.do("goblins: check 30 fail=leave roll=90 roll.Goblin1=55 roll.Goblin2=10")  # 85 is partial
    fled = [each.name for each in fight.status().combatants if each.left]
    assert said(fight, reply).failed == fled == ["Goblin1", "Goblin2"]


@pytest.mark.parametrize(("typed", "meant"), [("Terorr", "Terror"), ("Posioned", "Poisoned")])
def test_a_mark_with_two_letters_swapped_is_said_to_be_only_a_label(typed, meant):
    assert has(duel().do(f"mark Bob {typed}").text, "only a label", meant)
