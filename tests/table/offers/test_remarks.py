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
