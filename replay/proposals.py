"""What a command would add to the log. Doing it, trying it and auditing it all begin here."""

from typing import NamedTuple

from core.engine.dice import Ask, Dice
from core.engine.state import State
from events.base import Command, Event
from events.dice import Roll
from events.entry import FORMAT_VERSION, Conflict, Entry, Step, StepPair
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
from replay.corrections.attempt import Table
from replay.corrections.correct import correct
from replay.timeline import rewind, undo
from replay.timeline.in_force import conflicts_after
from replay.timeline.timeline import Position, Timeline


class Proposal(NamedTuple):
    entry: Entry
    state: State  # after it
    conflicts: tuple[Conflict, ...]
    # Of a correction: every step that was decided again, as it stood and as it now comes out.
    redecided: tuple[StepPair, ...] = ()
    by_rules: tuple[Step, ...] = ()  # those that today's rules change by themselves, as they would make them


def propose(timeline: Timeline, head: Position, command: Command, *, ask: Ask = False) -> Proposal:
    """Raises Refusal, and writes nothing."""
    if isinstance(command, Correction):
        return _correction(timeline, head, command, ask=bool(ask) and isinstance(command, Insert))
    if isinstance(command, Rewind) and command.keep:
        kept = rewind.keeping_corrections(timeline, head, command.entry)
        entry = _entry(timeline, head, command, (kept.event,), kept.draws, (), kept.revisions)
        return Proposal(entry, kept.state, kept.conflicts)
    if isinstance(command, HistoryCommand):
        restored = _restored(timeline, head.number, command)
        past = timeline.at(restored.to)
        return Proposal(_entry(timeline, head, command, (restored,), past.draws), past.state, past.conflicts)
    command = command.numbered(head.number + 1)
    dice = Dice(command, Table(head.state, head.draws, timeline.store.header.seed).seed, head.draws, ask=ask)
    decision = timeline.rulebook.decide(head.state, command, dice)
    entry = _entry(timeline, head, decision.command, tuple(decision.events), dice.draws, tuple(dice.used))
    return Proposal(entry, decision.state, head.conflicts)


def _correction(timeline: Timeline, head: Position, command: Correction, *, ask: bool) -> Proposal:
    revision = correct(timeline, head, command, ask=ask)
    inserted = isinstance(command, Insert)
    by_rules = tuple(step.number for step in revision.by_rules)
    event = Corrected(command.entry if inserted else revision.steps[0].number, inserted, by_rules)
    entry = _entry(timeline, head, command, (event,), revision.draws, (), revision.steps)
    conflicts = conflicts_after(head.conflicts, revision.steps)
    return Proposal(entry, revision.state, conflicts, revision.redecided, revision.by_rules)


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
