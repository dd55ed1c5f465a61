import threading

import pytest

from fightlog import Fight, Refusal
from fightlog.terminal.chances import chances_meanwhile
from projections.forecasts.chances import Chances
from tests.forecasts.scene import first_to_hit, paper
from tests.support import BRIDGE, has, play

SIMPLE = {"tactics": "simple"}


def chances_in(forecast):
    return Chances(*(getattr(forecast, key) for key in Chances.__struct_fields__))


def disputed(*later):
    """Bob's blow, entry 7, fells Ann unless her shield was up."""
    return paper("ob=40 shield=20", "ob=30", "next; attack Ann roll=72", *later)


def test_a_change_gives_the_chances_with_it_and_without_it():
    forecast = disputed().forecast(change="fix 7 shield", runs=2000, **SIMPLE)
    changed, difference = forecast.changed, forecast.difference
    assert forecast.party_wins == 0
    assert changed.party_wins == pytest.approx(first_to_hit(0.4, 0.3), abs=changed.margin)
    assert (difference.party_wins, difference.within_margin) == (changed.party_wins, False)
    assert has(difference.summary, "win", "rises", "0%")


@pytest.mark.parametrize(
    "change",
    [
        ["fix 28 shield"],
        ["drop 19"],
        ["insert 28 damage goblins 3"],
        ["insert 15 note x", "fix 28 shield"],
        ["rewind 20"],
        ["mark heroes Blessed"],
    ],
)
@pytest.mark.parametrize("at", [None, 31])
def test_the_changed_chances_are_those_of_the_fight_once_it_is_changed(change, at):
    fight = Fight.in_memory()
    fight.run(BRIDGE)
    forecast = fight.forecast(change=change, at=at, runs=10)
    assert chances_in(forecast) == chances_in(fight.forecast(at=at, runs=10))
    fight.run("\n".join([f"rewind {at}" if at else "", *change]))
    assert forecast.changed == chances_in(fight.forecast(runs=10))


def test_both_are_played_on_the_same_dice_so_a_change_of_no_effect_makes_no_difference_at_all():
    forecast = paper("ob=40", "ob=30", "attack Bob roll=10").forecast(change="fix 6 roll=11", runs=200)
    assert forecast.changed == chances_in(forecast)
    assert forecast.difference.within_margin
    assert "within the margin" in forecast.difference.summary


def test_the_same_dice_show_a_difference_that_is_far_smaller_than_either_margin():
    forecast = paper().forecast(change="fix 3 ob=42", runs=2000, **SIMPLE)
    difference, exact = forecast.difference, first_to_hit(0.42, 0.3) - first_to_hit(0.4, 0.3)
    assert difference.margin < exact < forecast.margin
    assert difference.party_wins == pytest.approx(exact, abs=difference.margin)
    assert not difference.within_margin


def test_the_dice_stay_in_step_when_a_change_has_someone_else_roll_more_of_them():
    """The dog has collapsed, so its rolls change nothing."""
    fight = paper("ob=40", "ob=30", "add Dog side=allies hp=100 before=Bob; damage Dog 105")
    forecast = fight.forecast(change="mark Dog Twitching hp=-1d2", runs=300, **SIMPLE)
    assert 0.5 < forecast.party_wins == forecast.changed.party_wins < 0.9


@pytest.mark.parametrize("change", [["fix 7 shield"], ["insert 7 note x", "fix 7 shield"]])
def test_once_the_fight_is_over_a_correction_is_judged_from_the_turn_that_it_changes(change):
    after = disputed("next; kill Ann; end").forecast(change=change, runs=100)
    at_the_time = disputed("next").forecast(change=change, runs=100)
    assert (chances_in(after), after.changed) == (chances_in(at_the_time), at_the_time.changed)
    assert has(after.about, "end", "turn", "entry 7")


def test_an_attack_that_is_dropped_afterwards_is_not_made_again():
    fight = disputed("next; end")
    dropped, missed = (fight.forecast(change=line, runs=100) for line in ("drop 7", "fix 7 roll=1"))
    assert dropped.changed == missed.changed


def test_what_was_typed_later_in_that_turn_counts():
    forecast = disputed("kill Ann; next; end").forecast(change="fix 7 roll=71", runs=5)
    assert (forecast.any_death, forecast.changed.any_death) == (1, 1)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"change": "status"}, "changes nothing"),
        ({"change": "fix 99 shield"}, "no entry 99"),
        ({"change": "fix 7 shield", "at": 6}, "Entry 7 comes after entry 6"),
    ],
)
def test_a_change_that_cannot_be_tried_is_refused_and_leaves_nothing(asked, cause):
    fight = disputed()
    head = fight.head()
    with pytest.raises(Refusal, match=cause):
        fight.forecast(**asked)
    assert fight.head() == head


def test_the_prompt_is_told_the_chances_while_it_waits_for_its_answer():
    told, is_told = [], threading.Event()

    def show(text):
        told.append(text)
        if text.startswith("With the change"):
            is_told.set()

    with chances_meanwhile(disputed(), ["fix 7 shield"], show):
        assert is_told.wait(120)
    assert told[0].startswith("Forecasting")


def test_an_answer_at_the_prompt_stops_that_work():
    told = []
    with chances_meanwhile(paper("ob=-900", "ob=-900"), ["fix 3 ob=-901"], told.append):
        pass
    assert told[-1] == ""


@pytest.mark.parametrize("change", ["damage Bob 1d6", "damage foes 1d6"])
def test_a_change_that_needs_dice_gets_samples_and_leaves_nothing(change):
    fight = play("add Ann side=heroes hp=30 ob=60; add Bob side=foes hp=30 ob=60; start Ann Bob")
    head = fight.head()
    assert ("sample" in fight.forecast(change=change, runs=5).notes[0], fight.head()) == (True, head)
