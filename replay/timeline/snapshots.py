"""Snapshots: a disposable cache of what the entries add up to."""

import zlib
from bisect import bisect_right
from contextlib import suppress
from hashlib import sha256
from typing import Protocol, TypeVar

import msgspec

from core.engine.state import State
from core.rulebook import FOLD_VERSION as FOLD_VERSION
from events.entry import Conflict
from events.errors import FileProblem
from events.storage.codec import UNREADABLE
from events.storage.store import Store

# A snapshot is taken once a reader would have to walk this many entries to reach the latest one.
SNAPSHOT_EVERY = 50
_MOST_BYTES = 256 * 1024 * 1024
CORRUPT = (*UNREADABLE, zlib.error)

T = TypeVar("T")


class Snapshot(msgspec.Struct, frozen=True):
    number: int
    state: State
    conflicts: tuple[Conflict, ...] = ()


class Snapshots(Protocol):
    def latest(self, first: int, last: int) -> Snapshot | None:
        """The latest one in this range, with a state that the caller may change."""

    def keep(self, snapshot: Snapshot, entry_hash: bytes) -> None: ...


def packed(cached: msgspec.Struct) -> bytes:
    return zlib.compress(msgspec.json.encode(cached), 1)


def unpacked(body: bytes, kind: type[T]) -> T:
    """Raises one of CORRUPT."""
    return msgspec.json.decode(zlib.decompressobj().decompress(body, _MOST_BYTES), type=kind)


def seal_of(entry_hash: bytes, body: bytes) -> bytes:
    """Ties what is cached to one entry of one log, and to this version of the folds."""
    return sha256(b"%d:" % FOLD_VERSION + entry_hash + body).digest()


class StoredSnapshots:
    """Those in the fight's file. A bad one is passed over, and thrown away at the next write."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.bad: set[int] = set()

    def numbers(self) -> list[int]:
        return self._store.snapshot_numbers(FOLD_VERSION)

    def latest(self, first: int, last: int) -> Snapshot | None:
        with suppress(FileProblem):  # the entries can do without their cache
            while row := self._store.snapshot(first, last, FOLD_VERSION):
                if snapshot := self._opened(*row):
                    return snapshot
                self.bad.add(row[0])
                last = row[0] - 1
        return None

    def _opened(self, number: int, seal: object, body: object) -> Snapshot | None:
        if not isinstance(body, bytes) or seal != seal_of(self._store.hash_of(number), body):
            return None
        try:
            snapshot = unpacked(body, Snapshot)
        except CORRUPT:
            return None
        return snapshot if snapshot.number == number else None

    def keep(self, snapshot: Snapshot, entry_hash: bytes) -> None:
        body = packed(snapshot)
        self._store.keep_snapshot(snapshot.number, FOLD_VERSION, seal_of(entry_hash, body), body)
        while self.bad:
            if (number := self.bad.pop()) != snapshot.number:
                self._store.drop_snapshot(number)


class MemorySnapshots:
    """Kept in memory, for a reader that trusts none but its own. They are kept in rising order."""

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._bodies: list[bytes] = []

    def latest(self, first: int, last: int) -> Snapshot | None:
        place = bisect_right(self._numbers, last) - 1
        return (
            unpacked(self._bodies[place], Snapshot) if place >= 0 and self._numbers[place] >= first else None
        )

    def keep(self, snapshot: Snapshot, entry_hash: bytes) -> None:
        self._numbers.append(snapshot.number)
        self._bodies.append(packed(snapshot))
