"""The SQLite file under the store: connecting to it, and transactions.

SQLite expects that only SQLite changes a database, but GMs copy and sync their files while they are open.
A connection would go on with a file that has lost its name, or believe the pages that it has cached from a
file since overwritten. So each transaction begins on a new connection, and commits only if the file is
still the one that it began with. An idle fight keeps no connection, since Windows would then let nobody
rename another file over it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from events.errors import FileProblem
from events.storage import failures
from events.storage.files.journals import keep_out_a_stale_journal
from events.storage.files.stamps import stamp_of
from events.storage.waiting import until_unlocked
from events.text import encodable

MEMORY = ":memory:"
APPLICATION_ID = int.from_bytes(b"FLOG")
SNAPSHOTS = "snapshots (number INTEGER PRIMARY KEY, fold INTEGER, seal BLOB, body BLOB)"
SECTIONS = "sections (first INTEGER PRIMARY KEY, fold INTEGER, fights BLOB, seal BLOB, body BLOB)"
SEATING = "seating (number INTEGER PRIMARY KEY, body BLOB)"
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, body BLOB NOT NULL, hash BLOB NOT NULL)",
    "CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    f"CREATE TABLE {SNAPSHOTS}",
)

_SHARED_SETTINGS = (
    "PRAGMA fullfsync = ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "PRAGMA synchronous = EXTRA",  # FULL, and the journal's removal is synced too
    "PRAGMA cache_spill = OFF",  # the file is untouched until the commit, so any change is someone else's
)
# A draft that fails is thrown away, and one that succeeds is synced before it gets its name.
_DRAFT_SETTINGS = ("PRAGMA journal_mode = MEMORY", "PRAGMA synchronous = OFF")
_URI_ESCAPES = {ord(char): f"%{ord(char):02X}" for char in "%?#/"}


class Database:
    def __init__(self, location: str, name: str, *, is_draft: bool = False, salvage: bool = False) -> None:
        """`location` must exist. With `salvage`, SQLite overlooks a missing tail."""
        self.name = encodable(name)
        self.settings = [
            f"PRAGMA writable_schema = {int(salvage)}",
            *(_DRAFT_SETTINGS if is_draft else _SHARED_SETTINGS),
        ]
        self.is_salvage = salvage
        self.is_private = is_draft or location == MEMORY  # no other program can reach it
        self._location = location
        self._real_path = os.path.realpath(location)  # beside which SQLite keeps its journal
        self._connection: sqlite3.Connection | None = None
        self._stamp: tuple[int, ...] = ()  # of the file, as the connection found it
        self._is_closed = False
        self._holders = 0

    @property
    def in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    @property
    def changes(self) -> int:
        """How many rows this connection has written."""
        return self._connection.total_changes if self._connection else 0

    def is_current(self) -> bool:
        """Whether there is a connection, and the file still looks as that found it."""
        try:
            return self._connection is not None and self._look() == self._stamp
        except FileProblem:
            return False

    def size(self) -> int | None:
        """In bytes, as the connection found it. None if no other program can have touched it."""
        return self._stamp[-1] if self._stamp else None

    def _look(self) -> tuple[int, ...]:
        if self.is_private:
            return ()
        try:
            return stamp_of(self._location)
        except OSError:
            raise failures.problem(failures.GONE, self.name) from None

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Inside the block, the reads between transactions share a connection."""
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1
            self._let_go()

    @property
    def is_in_use(self) -> bool:
        return bool(self._holders)

    def _let_go(self) -> None:
        if not (self._holders or self.is_private or self.in_transaction):
            self._disconnect()

    def close(self) -> None:
        self._is_closed = True
        self._disconnect()

    def run(self, statement: str, *values: object) -> list[Any]:
        if not self._connection:
            raise FileProblem("This fight has been closed. Open it again.")
        try:
            return self._connection.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise failures.explained(error, self.name) from None

    @contextmanager
    def transaction(self, *, write: bool, keep: bool = True) -> Iterator[None]:
        nested, kept = self.in_transaction, False
        try:
            if nested:
                self.run("SAVEPOINT part")
            else:
                until_unlocked(lambda: self._begin(write), self.name)
            try:
                yield
            except FileProblem:
                self._require_current()  # what looks like damage may be half of one file and half of another
                raise
            if keep and nested:
                self.run("RELEASE part")
            elif keep and write:
                until_unlocked(self._commit, self.name)
            kept = keep and (nested or write)
        finally:
            if not kept and self.in_transaction:
                with suppress(FileProblem):  # the failure that led here is the one to report
                    for statement in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                        self.run(statement)
            self._let_go()

    def _begin(self, write: bool) -> None:
        if self._is_closed or (self.is_private and self._connection):
            self.run("BEGIN")
            return
        self._disconnect()
        try:
            self._connect()
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            self.run("PRAGMA schema_version")  # a reader takes its lock at its first read
            if not self.is_current():  # it changed just before the lock was ours
                raise failures.problem(failures.BUSY, self.name)
        except BaseException:
            self._disconnect()
            raise

    def _connect(self) -> None:
        self._stamp = self._look()
        file = f"file:{self._location.translate(_URI_ESCAPES)}"
        if not self.is_private and os.path.exists(f"{self._real_path}-journal"):
            keep_out_a_stale_journal(self._real_path, file)
        # With `mode=rw`, a file that has just been deleted is not made again, empty.
        uri = MEMORY if self._location == MEMORY else f"{file}?mode=rw"
        try:
            self._connection = sqlite3.connect(
                uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise failures.explained(error, self.name) from None
        self._connection.text_factory = bytes  # a body that was retyped as text is still judged by its hash
        for setting in self.settings:
            self.run(setting)

    def _commit(self) -> None:
        self._require_current()
        self.run("COMMIT")

    def _require_current(self) -> None:
        if self._connection and self._look() != self._stamp:
            raise failures.problem(failures.REPLACED, self.name) from None
