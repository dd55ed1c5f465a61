"""The log: the steps in force, those of one fight or one combatant, or every entry as it was written."""

from collections.abc import Iterator

from events.base import Event
from events.entry import Step
from events.errors import Refusal
from events.history import DiceShown, Redone, Undone
from fightlog.language.writer import write
from fightlog.queries.entries import describe, passage_of
from fightlog.queries.history.evenings import Evening, Which
from fightlog.queries.history.fights import (
    audience_of,
    bearer_of,
    quotable,
    stretch,
    written_during,
)
from projections.campaign.following import about
from projections.passages import Moment, Passage, moments
from replay.timeline.in_force import first_difference
from replay.timeline.timeline import Timeline


def log(
    timeline: Timeline, since: int, *, everything: bool, fight: Which, who: str, players: bool
) -> Iterator[Passage]:
    if 0 < since <= timeline.head().number and not (everything or who or players or fight is not None):
        found = _in_force_after(timeline, since)
    else:
        found = _whole(timeline, everything=everything, fight=fight, who=who, players=players)
    return (each for each in found if each.entry > since)


def _in_force_after(timeline: Timeline, since: int) -> Iterator[Passage]:
    """From where the fight first differs, since a later entry may have been inserted far back."""
    at = timeline.head().number
    state, steps = timeline.index(at).state_before(first_difference(timeline.log, since, at))
    later = (moment for moment in moments(timeline.rulebook, steps, state) if moment.step.number > since)
    return (passage_of(timeline, moment) for moment in later if not moment.step.dropped)


def events_in_force(timeline: Timeline, fight: Which) -> Iterator[tuple[int, Event]]:
    steps = stretch(timeline, timeline.head().number, fight).steps
    return ((step.number, event) for step in steps for event in step.events)


def _whole(
    timeline: Timeline, *, everything: bool, fight: Which, who: str, players: bool
) -> Iterator[Passage]:
    if everything and (who or players):
        raise Refusal("The undone entries are listed only for the GM, and for everyone. Leave out --all.")
    at, audience = timeline.head().number, audience_of(timeline, players=players)
    if everything and isinstance(fight, Evening):
        return every_entry(timeline, at, fight.follows(timeline, at) + 1, at)
    if everything:
        return every_entry(timeline, at, *written_during(timeline, at, stretch(timeline, at, fight)))
    found = quotable(timeline, at, stretch(timeline, at, fight, players=players), audience)
    if who:
        found = about(audience, found, bearer_of(timeline, at, fight, audience, who))
    if players:
        return map(audience.passage, found)
    # Conflicts are listed too, so that a step never vanishes unnoticed.
    return (passage_of(timeline, moment) for moment in found if not moment.step.dropped)


def every_entry(timeline: Timeline, at: int, first: int, last: int) -> Iterator[Passage]:
    """Each entry as it was written, with a note if it has since been undone, dropped or corrected."""
    steps = timeline.in_force(at, including=first)
    notes = {step.number: _correction_note(step) for step in steps.steps()}
    in_force = notes.keys() | steps.history
    state = timeline.at(first - 1).state
    for entry in timeline.log.entries(first, last):
        state = (
            timeline.at(entry.number).state
            if entry.is_history
            else timeline.log.fold_step(state, entry.as_step())
        )
        command, chapter = (
            write(entry.command),
            Moment(entry.as_step(), state, state.fight, state.round).chapter,
        )
        is_never_undone = entry.events and isinstance(entry.events[0], Undone | Redone | DiceShown)
        note = notes.get(entry.number, "") if entry.number in in_force or is_never_undone else "Undone."
        lines = describe(timeline.rulebook, entry, command, state)
        yield Passage(entry.number, lines, [note] if note else [], command, chapter, entry.seat)


def _correction_note(step: Step) -> str:
    if step.corrected_by in (0, step.number):
        return ""
    what = "Dropped" if step.dropped else "Set aside as a conflict" if step.conflict else "Corrected"
    return f"{what} by entry {step.corrected_by}."
