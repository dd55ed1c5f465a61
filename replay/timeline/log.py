"""A store's entries, decoded."""

from collections.abc import Iterator
from functools import cache

from core.engine.book import DO_NOT_FIT, IMPOSSIBLE, Rulebook
from core.engine.state import State
from core.upcaster.entries import defaults_of, upcast
from events.challenges import Challenged
from events.entry import Entry, Step
from events.history import (
    Corrected,
    Correction,
    DiceShown,
    Redo,
    Redone,
    Restored,
    Rewound,
    Show,
    Undo,
    Undone,
)
from events.storage.codec import UNREADABLE, Codec
from events.storage.store import Store, batches


@cache
def codec_for(rulebook: Rulebook) -> Codec:
    return Codec(rulebook.verbs, rulebook.folds, rulebook.version)


def _points_back(entry: Entry) -> bool:
    match entry.command, entry.events:
        case (Undo(), [Undone() as event]) | (Redo(), [Redone() as event]) | (Show(), [DiceShown() as event]):
            return 0 <= event.to <= event.tip < entry.number
        case Correction() as command, [Corrected()]:
            revised = bool(entry.revisions) and all(
                0 < step.number <= entry.number for step in entry.revisions
            )
            return revised and 0 < command.entry < entry.number
        case command, [Rewound() as rewound]:
            earlier = (*rewound.kept, *(step.number for step in entry.revisions))
            in_order = 0 <= rewound.to < entry.number and all(0 < each < entry.number for each in earlier)
            return in_order and not isinstance(command, Correction | Undo | Redo | Show)
    return False


def restored_by(entry: Entry) -> Restored | None:
    return entry.events[0] if entry.events and isinstance(entry.events[0], Restored) else None


class Log:
    def __init__(self, store: Store, rulebook: Rulebook, origin: State | None = None) -> None:
        """A log that is only for trying lines out may begin at the `origin`."""
        self._origin = origin
        self.store = store
        self.rulebook = rulebook
        self.codec = codec_for(rulebook)

    def beginning(self) -> State:
        """Before entry 1. A file keeps the defaults that it was begun with."""
        if self._origin:
            return self._origin.copy()
        header = self.store.header
        return State(options=defaults_of(header.format) | header.defaults)

    def decoded(self, number: int, body: bytes) -> Entry:
        return upcast(self._checked(self.codec.decode(number, body), body), self.store.header)

    def link(self, number: int) -> Entry:
        """An entry's place in the log. If it is a step, its command and events are left out."""
        body = self.store.body(number)
        link = self._checked(self.codec.decode_link(number, body), body)
        return upcast(link, self.store.header) if link.revisions else link

    def _checked(self, entry: Entry, body: bytes) -> Entry:
        """Every reference must point backwards, so that no walk through the log can go round."""
        number = entry.number
        is_linked = 0 <= entry.last_history < number and 0 <= entry.last_held <= number
        is_linked &= not entry.copied or 0 <= (entry.copied.merged_onto or 0) < number
        if not is_linked or (entry.is_history and not _points_back(entry)):
            raise self.codec.fault(number, body, "it refers to an entry that does not come before it")
        return entry

    def entry(self, number: int) -> Entry:
        return self.decoded(number, self.store.body(number))

    def line_of(self, number: int) -> range:
        """The entries that one line made, of which this is one."""
        first, last, end = number, number, self.store.head()[0]
        while first > 1 and self.goes_on(first):
            first -= 1
        while last < end and self.goes_on(last + 1):
            last += 1
        return range(first, last + 1)

    def history(self, at: int, since: int = 0) -> list[int]:
        """Every undo, redo, rewind and correction after `since`, in force or not, in order."""
        found: list[int] = []
        while at > since:
            link = self.link(at)
            found += [at] if link.is_history else []
            at = at - 1 if link.is_history else link.last_history
        return found[::-1]

    def goes_on(self, number: int) -> bool:
        """Whether it is of the same line as the entry before it. A challenge is tied only for `undo`."""
        link = self.link(number)
        return link.tied and not (link.seat and Challenged in map(type, self.entry(number).events))

    def bodies(self, first: int, last: int) -> Iterator[bytes]:
        for start, end in batches(first, last):
            yield from self.store.bodies(start, end)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        return map(self.decoded, range(first, last + 1), self.bodies(first, last))

    def fold_step(self, state: State, step: Step) -> State:
        try:
            return self.rulebook.evolve(state, step.events)
        except IMPOSSIBLE:
            number = step.corrected_by or step.number
            raise self.codec.fault(number, self.store.body(number), DO_NOT_FIT) from None

    def fold_batch(self, state: State, first: int, last: int) -> list[Step]:
        """Entries that are all unrevised steps. For speed, only their events are decoded.

        It gives those that have none, since a step may have been salvaged as a conflict.
        """
        decode, folds, idle = self.codec.decode_events, self.rulebook.folds, []
        for number, body in enumerate(self.store.bodies(first, last), first):
            try:
                for event in (events := decode(body).events):
                    folds[type(event)](state, event)
                if not events:
                    idle.append(self.decoded(number, body).as_step())
            except UNREADABLE as error:
                raise self.codec.unreadable(number, body, error) from None
            except IMPOSSIBLE:
                raise self.codec.fault(number, body, DO_NOT_FIT) from None
        return idle
