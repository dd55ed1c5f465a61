"""Comparing two outcomes, as far as the releases that wrote them both recorded."""

from typing import Any

from msgspec.structs import replace

from events.base import Advised, Overridden
from events.combat.attacks import AttackResolved
from events.dice import Roll
from events.entry import Entry, Flag, Step
from events.facts import Cause, same_facts

# The first rules gave no cause a code, did not say what cancelled a critical, and owned no choke or hold die.
_NOT_IN_RULES_1: dict[type, dict[str, Any]] = {
    **{kind: {"cause": None} for kind in (Advised, Overridden, Flag)},
    AttackResolved: {"cancelled": ()},
    Roll: {"die": None},
}


def same_events(one: Step | Entry, other: Step | Entry, *, words: bool = False) -> bool:
    if 1 in (one.rules, other.rules):
        return same_facts(_as_in_rules_1(one.events), _as_in_rules_1(other.events), words=words)
    return same_facts(one.events, other.events, words=words)


def same_outcome(one: Step, other: Step, *, words: bool = False) -> bool:
    steps = map(_step_as_in_rules_1, (one, other)) if 1 in (one.rules, other.rules) else (one, other)
    return same_facts(*(step.outcome() for step in steps), words=words)


def same_entry(stored: Entry, decided: Entry) -> bool:
    if stored.format < 3:  # no die that was taken back was held
        decided = replace(decided, seed=stored.seed, held=None, last_held=0)
    if stored.rules == 1:
        stored, decided = (
            replace(each, events=_as_in_rules_1(each.events), dice=_as_in_rules_1(each.dice))
            for each in (stored, decided)
        )
    return same_facts(stored, decided)


def _step_as_in_rules_1(step: Step) -> Step:
    events, dice, flags = map(_as_in_rules_1, (step.events, step.dice, step.flags))
    return replace(step, events=events, dice=dice, flags=flags, cause=Cause("") if step.conflict else None)


def _as_in_rules_1(parts: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(replace(each, **_NOT_IN_RULES_1.get(type(each), {})) for each in parts)
