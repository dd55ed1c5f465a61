"""What a command would add to the log. Doing it, trying it and auditing it all begin here."""

from typing import NamedTuple

from core.engine.dice import Dice
from core.engine.state import State
from events.base import Command, Event
from events.dice import Roll
from events.entry import FORMAT_VERSION, Conflict, Entry, Step
from events.history import (
    Corrected,
    Correction,
    HistoryCommand,
    Insert,
    Redo,
    Restored,
    Rewind,
    Rewound,
    Undo,
)
from events.storage.store import now
from replay.corrections.correct import StepPair, correct
from replay.corrections.redecide import seed_of
from replay.timeline import undo
from replay.timeline.in_force import conflicts_after
from replay.timeline.timeline import Position, Timeline


class Proposal(NamedTuple):
    entry: Entry
    state: State  # after it
    conflicts: tuple[Conflict, ...]
    # Of a correction: every step that was decided again, as it stood and as it now comes out.
    redecided: tuple[StepPair, ...] = ()

    @property
    def replaced(self) -> tuple[Step, ...]:
        """The steps that a correction revises, as they stood."""
        revised = {step.number for step in self.entry.revisions}
        return tuple(was for was, _ in self.redecided if was and was.number in revised)


def propose(timeline: Timeline, head: Position, command: Command, *, ask: bool = False) -> Proposal:
    """Raises Refusal, and writes nothing."""
    if isinstance(command, Correction):
        return _correction(timeline, head, command, ask=ask and isinstance(command, Insert))
    if isinstance(command, HistoryCommand):
        restored = _restored(timeline, head.number, command)
        past = timeline.at(restored.to)
        return Proposal(_entry(timeline, head, command, (restored,), past.draws), past.state, past.conflicts)
    dice = Dice(command, seed_of(head.state, timeline.store.header.seed), head.draws, ask=ask)
    decision = timeline.rulebook.decide(head.state, command, dice)
    entry = _entry(timeline, head, decision.command, tuple(decision.events), dice.draws, tuple(dice.used))
    return Proposal(entry, decision.state, head.conflicts)


def _correction(timeline: Timeline, head: Position, command: Correction, *, ask: bool) -> Proposal:
    revision = correct(timeline, head, command, ask=ask)
    event = Corrected(command.entry, isinstance(command, Insert), revision.by_rules)
    entry = _entry(timeline, head, command, (event,), revision.draws, (), revision.steps)
    return Proposal(
        entry, revision.state, conflicts_after(head.conflicts, revision.steps), revision.redecided
    )


def _restored(timeline: Timeline, head: int, command: HistoryCommand) -> Restored:
    if isinstance(command, Undo):
        return undo.undo(timeline.log, head, command.count)
    if isinstance(command, Redo):
        return undo.redo(timeline.log, head, command.count)
    assert isinstance(command, Rewind)
    return Rewound(timeline.require(command.entry, lowest=1))


def _entry(
    timeline: Timeline,
    head: Position,
    command: Command,
    events: tuple[Event, ...],
    draws: int,
    dice: tuple[Roll, ...] = (),
    revisions: tuple[Step, ...] = (),
) -> Entry:
    return Entry(
        head.number + 1,
        now(),
        timeline.rulebook.version,
        command,
        events,
        dice,
        revisions,
        draws,
        head.last_history,
        format=FORMAT_VERSION,
    )
