"""When marks act, and when they end. Ann is active, and Bob follows."""

import pytest

from fightlog import Fight
from fightlog.terminal.prompt import status_line
from tests.support import duel, events, lost, play, who


def marks(fight, name="Bob"):
    return [(mark.name, mark.rounds) for mark in who(fight, name).marks]


def passes(count):
    return "; ".join(["next"] * count)


@pytest.mark.parametrize(("name", "lasts"), [("Bob", 3), ("Ann", 4)])
def test_rounds_counts_the_bearers_activations_as_they_end_leaving_out_one_under_way(name, lasts):
    fight = duel(f"mark {name} A rounds=2")
    assert marks(fight, name) == [("A", 2)]
    assert marks(play(passes(lasts), fight=fight), name) == [("A", 1)]
    assert marks(play("next", fight=fight), name) == []


def test_hp_is_lost_as_each_activation_begins_and_is_not_bleeding():
    fight = duel("mark Bob Venomed hp=-3 rounds=2")
    assert [lost(play("next", fight=fight)) for _ in range(5)] == [3, 3, 6, 6, 6]
    assert who(fight, "Bob").bleed == 0


def test_regeneration_stops_at_the_most_hit_points_and_brings_the_collapsed_round():
    fight = duel("mark Bob Knitting hp=+150; damage Bob 205; next")
    assert (lost(fight), who(fight, "Bob").stun.collapsed, who(fight, "Bob").stun.may_resist) == (
        55,
        False,
        False,
    )
    assert lost(play(passes(2), fight=fight)) == 0


def test_poison_can_kill_and_the_turn_then_passes_as_usual():
    fight = duel("mark Bob Venomed hp=-500 remind=Ouch; next", options="death=hits")
    assert who(fight, "Bob").health == "dead"
    assert play("next", fight=fight).status().active == "Ann"


def test_dice_for_hp_are_rolled_each_time_and_may_be_typed_on_the_pass():
    fight = duel("mark Bob Venomed hp=-2d10+1; next roll.Bob.venomed=3,4")
    assert lost(fight) == 8
    [roll] = play("next", fight=fight).do("next").dice
    assert (roll.sides, lost(fight)) == (10, 8 + sum(roll.faces) + 1)


def test_a_marks_dice_survive_a_correction_of_the_mark():
    fight = duel("mark Bob Venomed hp=-1d10", passes(5))
    rolled = lost(fight)
    assert lost(play("fix 5 hp=-1d10+2", fight=fight)) == rolled + 3 * 2
    assert lost(play("drop 5; fix 5 mark Bob Venomed hp=-1d10", fight=fight)) == rolled


def test_a_length_in_dice_is_rolled_once():
    assert marks(duel("mark Bob A rounds=1d6+1 roll=4")) == [("A", 5)]


def test_a_reminder_is_given_as_the_bearers_activation_begins_and_stays_on_the_status_line():
    fight = duel('mark Bob Afraid remind="must back away"')
    assert "must back away" not in status_line(fight.status())
    assert "must back away" in fight.do("next").text
    assert "must back away" in status_line(fight.status())
    assert not events(fight.do("next"), "reminded")


def test_the_end_of_the_fight_removes_all_but_lasting_marks_from_the_dead_too():
    fight = duel("mark * A; mark * B lasting; mark * C days=2; kill Bob; end")
    assert marks(fight, "Ann") == marks(fight) == [("B", None), ("C", None)]


def test_rest_counts_off_days():
    fight = duel("mark Bob Fever rolls=-10 days=3; end; rest days=2")
    assert (who(fight, "Bob").marks[0].days, who(fight, "Bob").penalty) == (1, -10)
    assert marks(play("rest", fight=fight)) == []


def test_lasting_marks_and_presets_are_carried_into_a_new_file():
    old = duel("preset Keen ob=+10 lasting; mark Ann Keen; mark Ann Fever days=3 secret; mark Ann Passing")
    new = Fight.in_memory()
    new.apply([*old.settings(), *old.party()])
    assert who(new, "Ann").marks == who(old, "Ann").marks[:2]
    assert who(play("add Cy hp=9 ob=1; mark Cy Keen", fight=new), "Cy").ob == 11


def test_marks_are_listed_oldest_first_and_a_replaced_one_is_new():
    assert marks(duel("mark Bob A; mark Bob B rounds=3; mark Bob A")) == [("B", 3), ("A", None)]
