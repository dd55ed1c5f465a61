"""What a command would add to the log. Doing it, trying it and auditing it all begin here."""

from typing import NamedTuple

from msgspec.structs import replace

from core.engine.dice import Ask
from core.engine.state import State
from events.base import Command, Event
from events.dice import Face, Roll
from events.entry import FORMAT_VERSION, Conflict, Copied, Entry, Step, StepPair
from events.history import (
    Corrected,
    Correction,
    HistoryCommand,
    Insert,
    Redo,
    Restored,
    Rewind,
    Rewound,
    Show,
    Undo,
)
from events.storage.store import now
from replay.corrections.correct import correct
from replay.corrections.redecide import Redecision
from replay.dice.table import Table, faces_in
from replay.taken_back import Rolled, StepsFrom, moved_dice, where_they_differ, without
from replay.timeline import rewind, undo
from replay.timeline.held import followed, held_since
from replay.timeline.in_force import conflicts_after
from replay.timeline.timeline import Position, Timeline


class Proposal(NamedTuple):
    entry: Entry
    state: State  # after it
    conflicts: tuple[Conflict, ...]
    # Of a correction: every step that was decided again, as it stood and as it now comes out.
    redecided: tuple[StepPair, ...] = ()
    by_rules: tuple[Step, ...] = ()  # those that today's rules change by themselves, as they would make them
    fresh: tuple[Face, ...] = ()  # the engine's faces that nobody could have foreseen
    held: tuple[Face, ...] = ()  # after it
    taken_back: tuple[Rolled, ...] = ()


def propose(
    timeline: Timeline, head: Position, command: Command, *, ask: Ask = False, copied: Copied | None = None
) -> Proposal:
    """Raises Refusal, and writes nothing."""
    seed = timeline.seeds.of_entry(head.number + 1)
    return _Proposer(timeline, head, seed, copied).proposal(command, ask)


def propose_again(timeline: Timeline, head: Position, stored: Entry) -> Proposal:
    """What a stored entry's command gives today, with the same seed."""
    return _Proposer(timeline, head, stored.seed, stored.copied).proposal(stored.command, False, stored.rules)


class _Proposer:
    def __init__(self, timeline: Timeline, head: Position, seed: str, copied: Copied | None) -> None:
        self._copied = copied
        self._timeline, self._head, self._number = timeline, head, head.number + 1
        self._held = timeline.held(head)
        self._table = Table(head.state, head.draws, seed, self._held.faces)

    def proposal(self, command: Command, ask: Ask, played_under: int = 0) -> Proposal:
        if isinstance(command, Correction):
            found = self._correction(command, ask=bool(ask) and isinstance(command, Insert))
        elif isinstance(command, Show):
            found = self._showing(command)
        elif isinstance(command, HistoryCommand):
            found = self._going_back(command)
        elif self._copied and self._copied.step:
            found = self._copied_step(self._copied.step)
        else:
            found = self._step(command.numbered(self._number), ask, played_under)
        held = followed(found.held, self._head.state, found.state)
        change, last_held = self._held.change_to(held, self._number)
        # A correction may also roll for something that then turns out a conflict.
        seed = self._table.seed if found.fresh or found.redecided or self._copied else ""
        return found._replace(
            entry=replace(found.entry, seed=seed, held=change, last_held=last_held), held=held
        )

    def _step(self, command: Command, ask: Ask, played_under: int) -> Proposal:
        decision = self._table.decide(
            self._timeline.rulebook, self._number, command, ask=ask, played_under=played_under
        )
        table = self._table.with_dice_used(decision).without_replaced(self._number, decision)
        entry = self._entry(decision.command, tuple(decision.events), table.draws, tuple(decision.dice.used))
        return Proposal(entry, decision.state, self._head.conflicts, fresh=table.fresh, held=table.held)

    def _copied_step(self, step: Step) -> Proposal:
        """It is decided as a correction decides a later step: with its dice, and as a conflict if need be."""
        timeline, head, rules = self._timeline, self._head, step.rules
        step = replace(step, number=self._number, command=step.command.numbered(self._number))
        again = Redecision(
            timeline.rulebook,
            self._table,
            [(None, step)],
            lambda: timeline.steps(head.number),
            lambda _: rules,
        )
        (now,), table = again.steps, again.table
        entry = self._entry(now.command, now.events, table.draws, now.dice)
        entry = entry if replace(entry.as_step(), seat=now.seat) == now else replace(entry, revisions=(now,))
        brought = faces_in(head.state, step)
        conflicts = conflicts_after(head.conflicts, [now])
        return Proposal(entry, table.state, conflicts, fresh=table.fresh, held=without(table.held, brought))

    def _correction(self, command: Correction, *, ask: bool) -> Proposal:
        table, steps, redecided, by_rules = correct(
            self._timeline,
            self._head,
            command,
            self._table,
            ask=ask,
            copied=self._copied or Copied(),
        )
        inserted = isinstance(command, Insert)
        event = Corrected(
            command.entry if inserted else steps[0].number, inserted, tuple(step.number for step in by_rules)
        )
        entry = self._entry(command, (event,), table.draws, (), steps)
        conflicts = conflicts_after(self._head.conflicts, steps)
        return Proposal(entry, table.state, conflicts, redecided, by_rules, table.fresh, table.held)

    def _showing(self, command: Show) -> Proposal:
        head = self._head
        entry = self._entry(command, (undo.standing_still(self._timeline.log, head.number),), head.draws)
        held = self._held.faces + held_since(self._number, command.faces)
        return Proposal(entry, head.state, head.conflicts, held=held)

    def _going_back(self, command: HistoryCommand) -> Proposal:
        timeline, head = self._timeline, self._head
        if isinstance(command, Rewind) and command.keep:
            kept = rewind.keeping_corrections(timeline, head, command.entry)
        else:
            restored = self._restored(command)
            past = timeline.at(restored.to)
            kept = rewind.Kept(restored, (), past.state, past.conflicts, past.draws)
        if kept.steps is None:
            before, after = where_they_differ(timeline, head.number, kept.event.to)
        else:
            before = StepsFrom(timeline.log.beginning(), list(timeline.steps(head.number)))
            after = StepsFrom(timeline.log.beginning(), kept.steps)
        gone, back = moved_dice(timeline.log, before, after)
        returned = held_since(self._number, (each.face for each in gone if not each.is_seeded))
        held = followed(returned + self._held.faces, head.state, kept.state)
        held = without(held, (each.face for each in back if not each.is_seeded))
        entry = self._entry(command, (kept.event,), kept.draws, (), kept.revisions)
        return Proposal(entry, kept.state, kept.conflicts, held=held, taken_back=tuple(gone))

    def _restored(self, command: HistoryCommand) -> Restored:
        if isinstance(command, Undo):
            return undo.undo(self._timeline.log, self._head.number, command.count)
        if isinstance(command, Redo):
            return undo.redo(self._timeline.log, self._head.number, command.count)
        assert isinstance(command, Rewind)
        return Rewound(self._timeline.require(command.entry, lowest=1))

    def _entry(
        self,
        command: Command,
        events: tuple[Event, ...],
        draws: int,
        dice: tuple[Roll, ...] = (),
        revisions: tuple[Step, ...] = (),
    ) -> Entry:
        return Entry(
            self._number,
            now(),
            self._timeline.rulebook.version,
            command,
            events,
            dice,
            revisions,
            draws + (self._copied.draws if self._copied else 0),  # or a seeded sequence would repeat them
            self._head.last_history,
            format=FORMAT_VERSION,
            copied=self._copied,
        )
