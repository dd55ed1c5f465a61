import pytest

from tests.support import duel, events, play, refused, total, who

COSTS = {
    "attack Bob roll=9": 100,
    "move walk": 25,
    "move jog": 50,
    "move run": 75,
    "move sprint": 100,
    "prone": 25,
    "spend perception": 50,
    "spend mount": 100,
    "spend dismount": 50,
    "spend draw": 25,
    "spend shift": 25,
    "spend sheathe": 50,
    "spend pick-up": 75,
    "spend drop": 0,
    "spend eat": 50,
    "spend drink": 50,
    "spend 30": 30,
    "orient roll=90": 0,
    "parry 10": 0,
    "wield bow": 25,
}


@pytest.mark.parametrize(("line", "cost"), COSTS.items())
def test_each_action_has_its_cost(line, cost):
    assert who(duel(line), "Ann").activity == 100 - cost


@pytest.mark.parametrize(("deed", "rounds"), [("lock", 5), ("trap", 5), ("power", 2), ("static", 2)])
def test_a_long_action_is_paid_as_each_activation_begins(deed, rounds):
    fight = duel(f"spend {deed}", *["next; next"] * (rounds - 2), "next")
    assert [each.how for each in events(fight.do("next"), "task-ended")] == ["done"]


def test_an_action_that_costs_more_than_is_left_is_refused():
    refused(duel("move walk"), "attack Bob roll=50", "75 activity left")


def test_haste_costs_a_point_for_each_saved_down_to_half():
    assert total(duel(), "attack Bob roll=50 cost=60") == 60
    assert total(duel(a="weapon=bow ranged-ob=50"), "attack Bob roll=50 cost=38") == 63
    refused(duel(a="weapon=bow"), "attack Bob roll=50 cost=37", "from 38 to 75")


@pytest.mark.parametrize(("pace", "expected"), [("walk", 75), ("jog", 50), ("run", 25)])
def test_moving_during_an_action_is_a_penalty(pace, expected):
    assert total(duel(), f"attack Bob roll=50 pace={pace}") == expected


def test_nothing_is_done_at_a_sprint():
    refused(duel(), "attack Bob pace=sprint", "sprint")


def test_an_empty_weapon_is_loaded_first_only_if_both_costs_fit():
    again = "attack Bob roll=9; next; next"
    assert who(duel(again, "attack Bob roll=9", a="weapon=bow"), "Ann").activity == 0
    refused(duel(again, a="weapon=crossbow"), "attack Bob roll=9", "empty")


def test_a_heavy_crossbow_takes_three_rounds_to_load():
    fight = duel("attack Bob roll=9; next; next; load; next; next", a="weapon=heavy-crossbow")
    assert "heavy-crossbow empty" in who(fight, "Ann").conditions
    assert who(play("next; next", fight=fight), "Ann").conditions == []


def test_staunching_takes_200_activity_for_a_point():
    fight = duel("bleed Bob 3; staunch Bob")
    assert who(fight, "Bob").bleed == 3
    assert who(play("next; next", fight=fight), "Bob").bleed == 2


def test_abandoning_gives_back_this_rounds_payment():
    assert who(duel("move walk; spend lock; abandon"), "Ann").activity == 75


def test_a_stun_cancels_a_long_action_only_if_it_stays_in_effect():
    busy = "spend lock; stun Ann stunned 1"
    assert events(duel(busy, "resist roll=90; next").do("next"), "task-paid")
    assert not events(duel(busy, "resist roll=10; next").do("next"), "task-paid")


def test_the_prone_cannot_move_before_they_move_or_charge():
    fight = duel("prone")
    refused(fight, "move walk", "prone")
    refused(fight, "attack Bob charge cost=50", "prone")
    assert who(play("stand; move walk", fight=fight), "Ann").activity == 25
