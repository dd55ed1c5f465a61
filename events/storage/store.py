"""The append-only, hash-chained store. It deals in bytes, and checks the hash of all that it hands out."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any

import msgspec

from events.entry import FORMAT_VERSION, Header
from events.errors import Damaged, FileProblem
from events.storage import database
from events.storage.codec import UNREADABLE, chain

# Reading in batches keeps memory flat, and lets a writer in between them.
BATCH = 500
_ROWS = "SELECT number, body, hash FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def new_header() -> bytes:
    return msgspec.json.encode(Header(FORMAT_VERSION, now(), os.urandom(16).hex()))


class _Versioned(msgspec.Struct):
    format: int


def require_known_format(version: int, source: str) -> None:
    if version > FORMAT_VERSION:
        raise FileProblem(
            f"{source} is in format {version}, and this Fightlog reads up to {FORMAT_VERSION}. "
            "Upgrade Fightlog to open it."
        )


def read_header(body: bytes, source: str) -> Header:
    try:
        require_known_format(msgspec.json.decode(body, type=_Versioned).format, source)
        return msgspec.json.decode(body, type=Header)
    except UNREADABLE:
        raise Damaged(0, "it can't be read") from None


class Store:
    def __init__(self, location: str, name: str, *, begin_with: bytes = b"", salvage: bool = False) -> None:
        """An empty database is given the header `begin_with`. `salvage` reads a file that is cut short."""
        self.name = name
        self._location = location
        self._connect(begin_with, salvage)

    @classmethod
    def open(cls, path: str, *, create: bool = False, salvage: bool = False) -> "Store":
        database.require_file(path, create=create)
        return cls(os.path.abspath(path), path, begin_with=new_header() if create else b"", salvage=salvage)

    @classmethod
    def in_memory(cls, header: bytes = b"") -> "Store":
        return cls(":memory:", "The fight", begin_with=header or new_header())

    @classmethod
    @contextmanager
    def building(cls, path: str, header: bytes = b"", *, overwrite: bool = False) -> Iterator["Store"]:
        """A new fight, which appears at `path` whole or not at all."""
        with database.drafted(path, overwrite=overwrite) as draft:
            store = cls(draft, path, begin_with=header or new_header())
            try:
                with store.writing():
                    yield store
            finally:
                store.close()

    def _connect(self, begin_with: bytes = b"", salvage: bool = False) -> None:
        try:
            self._connection = database.connect(self._location)
        except sqlite3.Error as error:
            raise database.explained(error, self.name) from None
        try:
            self._run(f"PRAGMA writable_schema = {int(salvage)}")  # SQLite then overlooks a missing tail
            self._run("PRAGMA synchronous = EXTRA")  # FULL, and the journal's removal is synced too
            if begin_with and self._is_blank():
                self._begin(begin_with)
            if self._run("PRAGMA application_id") != [(database.APPLICATION_ID,)]:
                raise database.not_a_fight(self.name)
            self.header = self._read_header()
            self._identity = self._identify()
            if not salvage and self._is_cut_short():
                raise database.damaged(self.name, "it ends inside a page")
        except BaseException:
            self.close()
            raise

    def _is_cut_short(self) -> bool:
        """SQLite reads a missing tail as zeros, which could pass for a shorter fight."""
        if self._location == ":memory:":
            return False
        with self._transaction(keep=False, begin="BEGIN"):
            self._run("SELECT count(*) FROM sqlite_master")  # its lock keeps writers out meanwhile
            return bool(os.path.getsize(self._location) % self._run("PRAGMA page_size")[0][0])

    def _is_blank(self) -> bool:
        blank = self._run("SELECT count(*) FROM sqlite_master") == [(0,)]
        # SQLite takes a one-byte file for an empty one.
        return blank and (self._location == ":memory:" or os.path.getsize(self._location) != 1)

    def _begin(self, header: bytes) -> None:
        with self._transaction():
            if self._is_blank():  # unless another program has just done this
                for statement in database.SCHEMA:
                    self._run(statement)
                self.append(0, header, b"")

    def _read_header(self) -> Header:
        rows = self._run(_ROWS, 0, 0)
        if rows and isinstance(rows[0][1], bytes):
            read_header(rows[0][1], self.name)  # a newer format may hash differently, so this comes first
        return read_header(self.body(0), self.name)

    def _identify(self) -> int | None:
        try:
            return None if self._location == ":memory:" else os.stat(self._location).st_ino
        except OSError:
            raise FileProblem(
                f"{self.name} has been moved or deleted. Put it back, or open it anew."
            ) from None

    def _follow(self) -> None:
        """Sync programs replace a file whole. What is written to the old one would be lost."""
        if not self._connection.in_transaction and self._identify() != self._identity:
            self.close()
            self._connect()

    def close(self) -> None:
        self._connection.close()

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise database.explained(error, self.name) from None

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """All or nothing, with no other writer meanwhile. Durable once the outermost one has ended."""
        self.head()
        with self._transaction(keep):
            yield

    @contextmanager
    def _transaction(self, keep: bool = True, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
        nested = self._connection.in_transaction
        self._run("SAVEPOINT part" if nested else begin)
        kept = False
        try:
            yield
            if keep:
                self._run("RELEASE part" if nested else "COMMIT")
                kept = True
        finally:
            if not kept and self._connection.in_transaction:
                with suppress(sqlite3.Error):  # the failure that led here is the one to report
                    for statement in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                        self._connection.execute(statement)

    def head(self) -> tuple[int, bytes]:
        """The latest entry's number and hash."""
        try:
            self._follow()
        except sqlite3.Error as error:
            raise database.explained(error, self.name) from None
        rows = self._run("SELECT number, hash FROM entries ORDER BY number DESC LIMIT 1")
        if not rows:
            raise Damaged(0, "it is missing")
        return rows[0][0], rows[0][1]

    def hash_of(self, number: int) -> bytes:
        rows = self._run("SELECT hash FROM entries WHERE number = ?", number)
        if not rows or not isinstance(rows[0][0], bytes):
            raise Damaged(number, "it is missing")
        return rows[0][0]

    def append(self, number: int, body: bytes, previous: bytes) -> bytes:
        digest = chain(previous, body)
        self._run("INSERT INTO entries VALUES (?, ?, ?)", number, body, digest)
        return digest

    def body(self, number: int) -> bytes:
        return self.bodies(number, number)[0]

    def bodies(self, first: int, last: int) -> list[bytes]:
        """Consecutive entries. Keep to a BATCH at a time."""
        rows = self._run(_ROWS, max(first - 1, 0), last)
        previous = rows.pop(0)[2] if first and rows else b""
        if len(rows) != last - first + 1:
            found = {row[0] for row in self._run(_ROWS, max(first - 1, 0), last)}
            raise Damaged(
                min(set(range(max(first - 1, 0), last + 1)) - found, default=first), "it is missing"
            )
        for number, body, digest in rows:
            try:
                sound = sha256(previous + body).digest() == digest
            except TypeError:
                sound = False
            if not sound:
                raise Damaged(number, "its bytes don't match its hash")
            previous = digest
        return [row[1] for row in rows]

    def faults(self) -> list[str]:
        """What SQLite finds wrong with the file's own structure."""
        found = [row[0].decode(errors="replace") for row in self._run("PRAGMA integrity_check(5)")]
        return ([] if found == ["ok"] else found) + (["it is cut short"] if self._is_cut_short() else [])

    def snapshot(self, first: int, last: int, fold: int) -> tuple[int, object, object] | None:
        """The latest one in this range, unchecked: its entry's number, its seal and its body."""
        query = "SELECT number, seal, body FROM snapshots WHERE number BETWEEN ? AND ? AND fold = ?"
        rows = self._run(f"{query} ORDER BY number DESC LIMIT 1", first, last, fold)
        return rows[0] if rows else None

    def snapshot_numbers(self, fold: int) -> list[int]:
        return [row[0] for row in self._run("SELECT number FROM snapshots WHERE fold = ? ORDER BY 1", fold)]

    def last_snapshot_number(self) -> int:
        """Of any fold version, or 0."""
        return max((row[0] for row in self._run("SELECT number FROM snapshots")), default=0)

    def keep_snapshot(self, number: int, fold: int, seal: bytes, body: bytes) -> None:
        self._run(f"CREATE TABLE IF NOT EXISTS {database.SNAPSHOTS}")
        self._run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", number, fold, seal, body)

    def drop_snapshot(self, number: int) -> None:
        self._run("DELETE FROM snapshots WHERE number = ?", number)
