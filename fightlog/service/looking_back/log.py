"""The log: the steps in force, those of one fight or one combatant, or every entry as it was written."""

from collections.abc import Iterator

from events.entry import Step
from events.errors import Refusal
from events.history import Redone, Undone
from fightlog.language.writer import write
from fightlog.service.history import describe, passage_of
from fightlog.service.looking_back.fights import (
    Which,
    audience_of,
    bearer_of,
    moments_of,
    stretch,
    written_during,
)
from projections.campaign.following import about
from projections.passages import Passage
from replay.timeline.timeline import Timeline


def log(timeline: Timeline, *, everything: bool, fight: Which, who: str, players: bool) -> Iterator[Passage]:

    if everything and (who or players):
        raise Refusal("The undone entries are listed only for the GM, and for everyone. Leave out --all.")
    at, audience = timeline.head().number, audience_of(timeline, players=players)
    if everything:
        return _every_entry(timeline, at, *written_during(timeline, at, stretch(timeline, at, fight)))
    found = moments_of(timeline, at, fight, audience)
    if who:
        found = about(audience, found, bearer_of(timeline, at, fight, audience, who))
    if players:
        return map(audience.passage, found)
    # Conflicts are listed too, so that a step never vanishes unnoticed.
    return (passage_of(timeline.rulebook, moment) for moment in found if not moment.step.dropped)


def _every_entry(timeline: Timeline, at: int, first: int, last: int) -> Iterator[Passage]:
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
        command = write(entry.command)
        is_undo_or_redo = entry.events and isinstance(entry.events[0], Undone | Redone)
        note = notes.get(entry.number, "") if entry.number in in_force or is_undo_or_redo else "Undone."
        yield Passage(
            entry.number, describe(timeline.rulebook, entry, command, state), [note] if note else [], command
        )


def _correction_note(step: Step) -> str:
    if step.corrected_by in (0, step.number):
        return ""
    what = "Dropped" if step.dropped else "Set aside as a conflict" if step.conflict else "Corrected"
    return f"{what} by entry {step.corrected_by}."
