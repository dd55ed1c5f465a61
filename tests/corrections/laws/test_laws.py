"""The laws of corrections, over random corrections of random campaigns."""

from functools import cache

import pytest

from tests.corrections.laws import laws
from tests.corrections.laws.campaigns import (
    SEEDS,
    Standing,
    campaign,
    noting,
    over_every_verb,
    play_on,
    trials,
)
from tests.support import play, timeline_of


@cache
def corrections():
    """For the laws that only read."""
    made = []
    over_every_verb(lambda fight, trial: made.append(trial), 20)
    # A step typed in a turn that only a correction had reached is rare, so it is looked for.
    for seed in range(3, 600, 6):
        if any(step.memory.typed_in for trial in made for step in trial.after.steps.values()):
            break
        made += trials(*campaign(seed), 10, {"next", "start", "join", "leave"})
    return made


def holds(law):
    for place, trial in enumerate(corrections()):
        with noting(f"that of trial {place}", trial):
            law(trial)


def test_the_hard_cases_come_up():
    steps = [step for trial in corrections() for step in trial.after.steps.values()]
    assert all(
        any(getattr(step.memory, kind) for step in steps) for kind in ("injuries", "orders", "typed_in")
    )
    assert any(roll.awaits for step in steps for roll in step.spare)
    assert any(trial.names for trial in corrections())


def test_a_die_stays_with_its_purpose_and_is_never_lost_or_lent():
    holds(laws.dice_stay)


def test_a_later_command_keeps_its_meaning_or_becomes_a_conflict():
    holds(laws.commands_keep_their_meaning)


def test_a_command_never_falls_on_an_earlier_bearer_of_its_name():
    holds(laws.namesakes_stay_apart)


def test_no_round_is_added_to_a_fight_that_has_ended_and_played_rounds_keep_their_order():
    holds(laws.rounds_stay)


def test_every_entry_whose_outcome_changed_is_named_in_the_answer():
    holds(laws.changes_are_named)


def test_a_corrections_reverse_restores_the_fight_exactly_and_so_do_undo_and_taking_it_back():
    def restores(fight, trial):
        laws.undo_restores(fight, trial)
        return laws.taking_back_restores(fight, trial) & laws.the_reverse_restores(fight, trial)

    assert over_every_verb(restores, 14).total() > 0.75 * 14 * len(SEEDS)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_taking_a_correction_back_after_further_play_is_the_same_as_typing_its_reverse(seed):
    fight, gm = campaign(seed, corrections=0)
    for trial in trials(fight, gm, 4):
        play_on(fight, gm, 8)
        if not trial.reverse or laws.refusal_of(fight, trial.reverse):
            continue
        typed = Standing.of(fight)
        fight.do("undo")
        with noting(seed, trial):
            if not laws.refusal_of(fight, f"drop {trial.reply.number}"):
                assert laws.as_played(Standing.of(fight)) == laws.as_played(typed)
            else:
                assert laws.as_played(trial.before) == laws.as_played(trial.after)
    assert fight.audit().faults == []


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_rewind_that_keeps_corrections_gives_the_beginning_of_the_corrected_fight(seed):
    fight, gm = campaign(seed, corrections=2)
    steps = list(Standing.of(fight).steps.values())
    typed = [step.number for step in steps if not timeline_of(fight).log.entry(step.number).is_history]
    for last in gm.random.sample(typed, 5):
        # Steps that were put in after it, and so stand before a later entry, go with that entry.
        beginning = steps[: [step.number for step in steps].index(last) + 1]
        assert list(Standing.of(play(f"rewind {last} keep", fight=fight)).steps.values()) == beginning
        assert [each.entry for each in fight.status().conflicts] == sorted(
            s.number for s in beginning if s.conflict
        )
        fight.do("undo")
    assert fight.audit().faults == []
