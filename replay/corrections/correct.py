"""Fix, drop, insert and reroll: one step changes, and the rest are decided again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from core.upcaster.comparing import same_events, same_outcome
from events.dice import Roll
from events.entry import Copied, Entry, Step, StepPair
from events.history import Correction, Drop, Fix, Reroll
from replay.corrections.change import Change, change_of
from replay.corrections.follow_ups import flagged
from replay.corrections.redecide import Redecision
from replay.corrections.references.renaming import (
    carried_through,
    following_a_zone,
    following_an_encounter,
    following_prepared,
    names_changed,
    refuse_given_back,
    refuse_taken,
    renamed,
    with_own_dice_renamed,
)
from replay.corrections.rounds.dice import with_rounds, without_usual_round
from replay.corrections.take_back import take_back
from replay.dice.table import Table
from replay.timeline.timeline import Position, Timeline


class Revision(NamedTuple):
    table: Table  # after it
    steps: tuple[Step, ...]  # those that came out differently, the corrected one first
    redecided: tuple[StepPair, ...]
    by_rules: tuple[Step, ...]  # those that today's rules change by themselves, as they would make them


def correct(
    timeline: Timeline,
    head: Position,
    correction: Correction,
    table: Table,
    *,
    ask: bool,
    copied: Copied,
) -> Revision:
    """`copied` is empty unless the correction comes from another log."""
    taken_back = _taken_back_by(timeline, correction)
    number = taken_back.revisions[0].number if taken_back else correction.entry
    state, target, rest = timeline.cut(head.number, number)
    standing = [with_rounds(step) for step in (target, *rest)]
    if taken_back:
        change = take_back(timeline, head.number, taken_back, standing[0])
    else:
        change = change_of(correction, standing[0], head.number + 1, ask=ask)
    table = table._replace(state=state)
    earlier = partial(timeline.steps_before, number, head.number)
    rules_of = first_rules(timeline, head.number)
    pairs = [
        (was, _with_spare(now, copied.dice.get(now.number, ())))
        for was, now in _to_decide(change, standing, state)
    ]
    typing = None if copied.may_conflict else change.typing
    redecision = Redecision(timeline.rulebook, table, pairs, earlier, rules_of, typing)
    decided = flagged(zip((was for was, _ in pairs), redecision.steps, strict=True), timeline.step)
    stood = {step.number: without_usual_round(step) for step in standing}
    redecided = tuple((stood.get(now.number), now) for _, now in decided)
    by_rules: tuple[Step, ...] = ()
    if any(step.rules != timeline.rulebook.version for step in standing):
        uncorrected = Redecision(
            timeline.rulebook, table, [(step, step) for step in standing], earlier, rules_of
        )
        by_rules = _changed(stood, uncorrected.steps)
    revised = tuple(_revised(redecided, head.number + 1))
    return Revision(redecision.table, revised, redecided, by_rules)


def first_rules(timeline: Timeline, head: int) -> Callable[[int], int]:
    """The version that each step was first played under. It never goes down, so most files need no look."""
    version = timeline.rulebook.version
    has_older = timeline.log.link(1).rules < version

    def rules_of(step: int) -> int:
        return timeline.log.entry(step).first_rules if has_older and step <= head else version

    return rules_of


def _taken_back_by(timeline: Timeline, correction: Correction) -> Entry | None:
    """The correction that a `drop` names. An `insert` is a step as well, and is dropped as one."""
    named = timeline.log.entry(timeline.require(correction.entry, lowest=1))
    return named if isinstance(correction, Drop) and isinstance(named.command, Fix | Drop | Reroll) else None


def _to_decide(change: Change, standing: list[Step], state: State) -> list[StepPair]:
    """Each step as it stood and as it is to be decided, both under any new names."""
    step, was, later = change.step, change.was, standing[1:] if change.was else standing
    if was and was.command.prepares() != step.command.prepares():
        later = list(following_prepared(later, was.command, step.command))
    if was and was.command.renames_encounter() != step.command.renames_encounter():
        later = list(following_an_encounter(later, was.command, step.command))
    if was and was.command.zone_named() != step.command.zone_named():
        later = list(following_a_zone(later, was.command, step.command, state))
    if names := names_changed(was, step):
        refuse_taken(later, names)
        refuse_given_back(later, names, step.command)
        later = list(carried_through(later, names))
        if was and (own := step.command.renames(was.command)):
            step, was = with_own_dice_renamed(step, was.command, own), renamed(was, own)
    return [(was, step), *((each, each) for each in later)]


def _with_spare(step: Step, rolls: tuple[Roll, ...]) -> Step:
    new = tuple(roll for roll in rolls if roll not in step.rolls)
    return replace(step, spare=step.spare + new) if new else step


def _revised(pairs: Sequence[StepPair], number: int) -> Iterator[Step]:
    for place, (was, now) in enumerate(pairs):
        if not (place and was) or not same_outcome(was, now, words=True):
            yield replace(now, corrected_by=number)
        elif was.kept_for_later() != now.kept_for_later():
            yield replace(now, corrected_by=was.corrected_by)


def _changed(stood: Mapping[int, Step], steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(step for step in steps if not same_events(step, stood[step.number]))
