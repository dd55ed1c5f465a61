"""Entries to bytes and back, and the hash that chains them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic, Union

import msgspec
from msgspec.structs import replace

from events import history
from events.base import Command, Event
from events.entry import FORMAT_VERSION, Entry, KnownFormat, Step
from events.errors import Damaged, FileProblem, NewerEntry
from events.history import HISTORY_COMMANDS, HISTORY_EVENTS, E
from events.setup.equipment import LoadTable, TableLoaded

# What the decoder raises for bytes that are not an entry.
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def chain(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).digest()


def last_shared(ours: Callable[[int], object], theirs: Callable[[int], object], up_to: int) -> int:
    """The last entry for which two chains give the same hash, or -1 if even their headers differ."""
    return bisect_left(range(up_to + 1), True, key=lambda number: ours(number) != theirs(number)) - 1


class _EventsOnly(msgspec.Struct, Generic[E], gc=False):
    events: tuple[E, ...] = ()
    format: KnownFormat = 1


class _Outline(msgspec.Struct):
    """The versions and tags in an entry or any part of one, which can be read whoever wrote it."""

    format: int = 1
    rules: int = 0
    verb: str = ""
    event: str = ""
    command: "_Outline | None" = None
    events: "tuple[_Outline, ...]" = ()
    revisions: "tuple[_Outline, ...]" = ()


class _Verb(msgspec.Struct, gc=False):
    verb: str


class _Link(msgspec.Struct, gc=False):
    """An entry without the parts that only the rules' types can read."""

    number: int
    rules: int
    command: _Verb
    events: msgspec.Raw = msgspec.Raw(b"[]")
    draws: int = 0
    last_history: int = 0
    last_held: int = 0
    tied: bool = False
    seat: str = ""
    format: KnownFormat = 1


class Codec:
    """Knows one set of commands and events. Decoders are built on first use, to keep start-up short."""

    def __init__(
        self, commands: Iterable[type[Command]], events: Iterable[type[Event]], rules_version: int
    ) -> None:
        self._rules_version = rules_version
        self._commands = tuple(commands)
        self._events = tuple(events)
        self._verbs = frozenset(command.verb() for command in self._commands)

    @cached_property
    def entry_type(self) -> Any:
        entry: Any = Entry
        return entry[_union(self._commands), _union(self._events + HISTORY_EVENTS)]

    @cached_property
    def _entries(self) -> msgspec.json.Decoder[Entry]:
        return msgspec.json.Decoder(self.entry_type)

    def encode(self, entry: Entry) -> bytes:
        if isinstance(entry.command, LoadTable):  # large, and the event holds it too
            entry = replace(entry, command=replace(entry.command, table=None))
        return msgspec.json.encode(entry)

    def decode(self, number: int, body: bytes) -> Entry:
        try:
            entry = self._entries.decode(body)
        except UNREADABLE as error:
            raise self.unreadable(number, body, error) from None
        if entry.number != number:
            raise Damaged(number, f"it calls itself entry {entry.number}")
        if isinstance(entry.command, LoadTable):
            table = next((event.table for event in entry.events if isinstance(event, TableLoaded)), None)
            return replace(entry, command=replace(entry.command, table=table))
        return entry

    def decode_link(self, number: int, body: bytes) -> Entry:
        """Enough of an entry to walk past it: a step comes without its command and events.

        Building the decoder for whole entries takes a tenth of a short command's time, so this puts it off.
        """
        with suppress(*UNREADABLE):
            link = msgspec.json.decode(body, type=_Link)
            entry: Entry = Entry(
                number,
                "",
                link.rules,
                Command(),
                draws=link.draws,
                last_history=link.last_history,
                last_held=link.last_held,
                tied=link.tied,
                seat=link.seat,
            )
            if link.number == number and link.command.verb in self._verbs:
                return entry
            if link.number == number and (
                moves := {"undo": history.Undo, "redo": history.Redo}.get(link.command.verb)
            ):
                events = msgspec.json.decode(link.events, type=tuple[history.Undone | history.Redone, ...])
                return replace(entry, command=moves(), events=events)
        return self.decode(number, body)

    @cached_property
    def decode_events(self) -> Callable[[bytes], _EventsOnly]:
        """Reads a step's events alone, which is all that a replay needs. It raises one of UNREADABLE."""
        events_only: Any = _EventsOnly
        return msgspec.json.Decoder(events_only[_union(self._events)]).decode

    @cached_property
    def decode_steps(self) -> Callable[[bytes | msgspec.Raw], list[Step]]:
        """Reads a list of steps. It raises one of UNREADABLE."""
        step: Any = Step
        steps: Any = list
        return msgspec.json.Decoder(steps[step[_union(self._commands), _union(self._events)]]).decode

    def unreadable(self, number: int, body: bytes, error: Exception) -> FileProblem:
        return self.fault(number, body, f"it can't be read ({str(error)[:100]!r})")

    def fault(self, number: int, body: bytes, cause: str) -> FileProblem:
        """What to raise for an entry that makes no sense to us, though its bytes match its hash."""
        try:
            newer = self._is_newer(msgspec.json.decode(body, type=_Outline))
        except UNREADABLE:
            newer = False
        return NewerEntry(number) if newer else Damaged(number, cause)

    def _is_newer(self, part: _Outline) -> bool:
        verbs = ("", *self._verbs, history.Show.verb(), *(each.verb() for each in HISTORY_COMMANDS))
        tags = ("", *(event.tag() for event in (*self._events, *HISTORY_EVENTS)))
        return (
            part.format > FORMAT_VERSION
            or part.rules > self._rules_version
            or part.verb not in verbs
            or part.event not in tags
            or any(self._is_newer(each) for each in (part.command, *part.events, *part.revisions) if each)
        )


def _union(types: tuple[type, ...]) -> Any:
    return Union[types]  # noqa: UP007
