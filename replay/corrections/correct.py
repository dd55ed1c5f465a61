"""Fix, drop, insert and reroll: one step changes, and the rest are decided again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from events.entry import Step, StepPair
from events.facts import same_facts, same_facts_and_words
from events.history import Correction, Drop, Insert
from events.setup.combatants import CombatantAdded
from replay.corrections.attempt import Table
from replay.corrections.change import change_of
from replay.corrections.follow_ups import flagged
from replay.corrections.redecide import Redecision
from replay.corrections.references.owners import with_owners
from replay.corrections.references.renaming import refuse_taken, renamed
from replay.corrections.rounds.dice import with_rounds, without_usual_round
from replay.corrections.take_back import take_back
from replay.timeline.timeline import Position, Timeline


class Revision(NamedTuple):
    state: State
    draws: int
    steps: tuple[Step, ...]  # those that came out differently, the corrected one first
    redecided: tuple[StepPair, ...]
    by_rules: tuple[Step, ...]  # those that today's rules change by themselves, as they would make them


def correct(timeline: Timeline, head: Position, correction: Correction, *, ask: bool = False) -> Revision:
    named = timeline.log.entry(timeline.require(correction.entry, lowest=1))
    takes_back = isinstance(correction, Drop) and isinstance(named.command, Correction)
    takes_back &= not isinstance(named.command, Insert)
    state, target, rest = timeline.cut(head.number, named.revisions[0].number if takes_back else named.number)
    standing = _ready(state, [target, *rest])
    if takes_back:
        change = take_back(timeline, head.number, named, standing[0])
    else:
        change = change_of(correction, standing[0], head.number + 1, ask=ask)

    def earlier() -> Iterator[Step]:
        return takewhile(lambda step: step.number != target.number, timeline.steps(head.number))

    later = standing[1:] if change.was else standing
    first: StepPair = (change.was, change.step)
    if change.was and (names := change.names):
        refuse_taken(later, names)
        first, later = (renamed(change.was, names), change.step), [renamed(step, names) for step in later]
    table = Table(state, head.draws, timeline.store.header.seed)
    pairs = [first, *zip(later, later, strict=True)]
    redecision = Redecision(timeline.rulebook, table, pairs, earlier, change.typing)
    decided = flagged(zip((was for was, _ in pairs), redecision.steps, strict=True), timeline.step)
    stood = {step.number: without_usual_round(step) for step in standing}
    redecided = tuple((stood.get(now.number), now) for _, now in decided)
    revised = tuple(_revised(redecided, head.number + 1))
    by_rules: tuple[Step, ...] = ()
    if any(step.rules != timeline.rulebook.version for step in standing):
        uncorrected = Redecision(
            timeline.rulebook, table, list(zip(standing, standing, strict=True)), earlier
        )
        by_rules = _changed(stood, uncorrected.steps)
    return Revision(redecision.table.state, redecision.table.draws, revised, redecided, by_rules)


def _ready(state: State, steps: Sequence[Step]) -> list[Step]:
    """The steps with each die saying whose it is, and for which round."""
    added = (event.name for step in steps for event in step.events if isinstance(event, CombatantAdded))
    names = {*state.combatants, *added}
    return [with_rounds(with_owners(step, names)) if step.dice or step.spare else step for step in steps]


def _revised(pairs: Sequence[StepPair], number: int) -> Iterator[Step]:
    for place, (was, now) in enumerate(pairs):
        if not (place and was) or not same_facts_and_words(was.outcome(), now.outcome()):
            yield replace(now, corrected_by=number)
        elif was.kept_for_later() != now.kept_for_later():
            yield replace(now, corrected_by=was.corrected_by)


def _changed(stood: Mapping[int, Step], steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(step for step in steps if not same_facts(step.events, stood[step.number].events))
