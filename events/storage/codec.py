"""Entries to bytes and back, and the hash that chains them."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic, Union

import msgspec
from msgspec.structs import replace

from events.base import Command, Event
from events.entry import Entry
from events.errors import Damaged
from events.history import HISTORY_EVENTS, E
from events.setup.weapons import LoadTable, TableLoaded

# What the decoder raises for bytes that are not an entry.
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def chain(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).digest()


class _EventsOnly(msgspec.Struct, Generic[E], gc=False):
    events: tuple[E, ...] = ()


class Codec:
    """Knows one set of commands and events. Decoders are built on first use, to keep start-up short."""

    def __init__(self, commands: Iterable[type[Command]], events: Iterable[type[Event]]) -> None:
        self._commands = tuple(commands)
        self._events = tuple(events)

    @cached_property
    def entry_type(self) -> Any:
        entry: Any = Entry
        return entry[_union(self._commands), _union(self._events + HISTORY_EVENTS)]

    @cached_property
    def _entries(self) -> msgspec.json.Decoder[Entry]:
        return msgspec.json.Decoder(self.entry_type)

    @cached_property
    def _events_only(self) -> msgspec.json.Decoder[_EventsOnly]:
        events_only: Any = _EventsOnly
        return msgspec.json.Decoder(events_only[_union(self._events)])

    def encode(self, entry: Entry) -> bytes:
        if isinstance(entry.command, LoadTable):  # large, and the event holds it too
            entry = replace(entry, command=replace(entry.command, table=None))
        return msgspec.json.encode(entry)

    def decode(self, number: int, body: bytes) -> Entry:
        try:
            entry = self._entries.decode(body)
        except UNREADABLE as error:
            raise _unreadable(number, error) from None
        if entry.number != number:
            raise Damaged(number, f"it calls itself entry {entry.number}")
        if isinstance(entry.command, LoadTable):
            table = next((event.table for event in entry.events if isinstance(event, TableLoaded)), None)
            return replace(entry, command=replace(entry.command, table=table))
        return entry

    def decode_events(self, first: int, bodies: list[bytes]) -> list[Event]:
        """The events of consecutive entries that are all steps: all that a replay needs."""
        decode = self._events_only.decode
        events: list[Event] = []
        for number, body in enumerate(bodies, first):
            try:
                events += decode(body).events
            except UNREADABLE as error:
                raise _unreadable(number, error) from None
        return events


def _union(types: tuple[type, ...]) -> Any:
    return Union[types]  # noqa: UP007


def _unreadable(number: int, error: Exception) -> Damaged:
    return Damaged(number, f"it can't be read, or is from a newer Fightlog ({str(error)[:100]!r})")
