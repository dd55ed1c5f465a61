"""One fight decided again with some steps put in, as an `insert` would decide it. Nothing is stored.

It differs from a correction in where it ends: with the fight, or else at the first new conflict.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from core.engine.state import State
from events.entry import Step, StepPair
from replay.corrections.correct import first_rules
from replay.corrections.follow_ups import flagged
from replay.corrections.redecide import Redecision
from replay.corrections.rounds.dice import with_rounds
from replay.dice.table import Table
from replay.timeline.timeline import Timeline

_SEED = "sample"  # of dice that the record lacks, which must say nothing of those that the engine will roll


class Supposed(NamedTuple):
    pairs: list[StepPair]  # each step that held, without the change and with it
    conflict: Step | None  # the first that did not
    drifted: list[StepPair]  # those from an older release, as they stand and as today's rules make them


def supposed(timeline: Timeline, at: int, state: State, pairs: Sequence[StepPair]) -> Supposed:
    """Each pair is a step as it stands after entry `at`, and as it is to be decided from `state`."""
    pairs = [(was and with_rounds(was), with_rounds(step)) for was, step in pairs]
    record = [was for was, _ in pairs if was]
    # Reading all that came before is for a stored step's sake, unless one already remembers an injury by it.
    remembers = any(step.memory.injuries or any(roll.awaits for roll in step.rolls) for step in record)
    earlier = partial(timeline.steps_before, record[0].number, at) if remembers else None

    def decided(pairs: Sequence[StepPair], until: Callable[[Step], bool] | None = None) -> list[Step]:
        table, rules_of = Table(state.copy(), 0, _SEED), first_rules(timeline, at)
        return Redecision(timeline.rulebook, table, pairs, earlier, rules_of, until=until).steps

    is_older = any(step.rules != timeline.rulebook.version for step in record)
    today = decided([(step, step) for step in record]) if is_older else record
    without = {step.number: step for step in today}

    def is_a_new_conflict(step: Step) -> bool:
        return bool(step.conflict) and step.number in without and not without[step.number].conflict

    steps = decided(pairs, is_a_new_conflict)
    conflict = steps.pop() if is_a_new_conflict(steps[-1]) else None
    return Supposed(
        list(flagged(((without.get(step.number), step) for step in steps), timeline.step)),
        conflict,
        list(zip(record, today, strict=True)) if is_older else [],
    )
