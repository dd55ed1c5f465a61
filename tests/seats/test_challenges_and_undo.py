"""A challenge and the GM's `undo` never take each other's place."""

from tests.seats.scene import seated
from tests.support import lost, play, state_of


def challenged(fight):
    return [(each.against, each.outcome) for each in state_of(fight).challenges]


def latest(fight):
    return list(fight.log(players=True))[-1].entry


def test_undo_takes_back_the_gms_last_action_and_not_a_challenge_that_has_just_come():
    fight, ann = seated("next; attack Ann roll=80 pool=0")
    blow = latest(fight)
    fight.do("damage Cy 5")
    ann.do(f"challenge {blow}")
    assert (lost(play("undo", fight=fight), "Ann"), challenged(fight)) == (30, [(7, "open")])
    assert [each.hp for each in fight.status().combatants if each.name == "Cy"] == [100]
    play("redo", fight=fight)
    assert [each.hp for each in fight.status().combatants if each.name == "Cy"] == [95]
    assert challenged(fight) == [(7, "open")]


def test_a_challenge_to_what_is_undone_goes_with_it():
    fight, ann = seated("next; attack Ann roll=80 pool=0")
    ann.do(f"challenge {latest(fight)}")
    assert (lost(play("undo", fight=fight), "Ann"), challenged(fight)) == (0, [])
