"""The append-only, hash-chained store. It deals in bytes, and checks the hash of all that it hands out."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from hashlib import sha256
from itertools import takewhile
from typing import Any

import msgspec

from events.entry import FORMAT_VERSION, Header
from events.errors import Busy, Damaged, FileProblem, Unreadable
from events.storage import failures
from events.storage.codec import UNREADABLE, chain
from events.storage.database import APPLICATION_ID, MEMORY, SCHEMA, SEATING, SECTIONS, SNAPSHOTS, Database
from events.storage.files import drafts
from events.storage.keeper import Keeper
from events.storage.safety import Row

# Reading in batches keeps memory flat, and lets a writer in between them.
BATCH = 500
_ROWS = "SELECT number, body, hash FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"
_HAS_ROW = "SELECT 1 FROM entries WHERE number = ? AND hash = ?"
_TRIGGERS = {statement.encode() for statement in SCHEMA if "TRIGGER" in statement}


def batches(first: int, last: int) -> Iterator[tuple[int, int]]:
    return ((start, min(start + BATCH - 1, last)) for start in range(first, last + 1, BATCH))


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def new_header(defaults: dict[str, str] | None = None) -> bytes:
    return msgspec.json.encode(Header(FORMAT_VERSION, now(), os.urandom(16).hex(), defaults or {}))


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
        raise Damaged(0, "it can't be read", source) from None


class Store:
    """Reading begins with `head`, which takes the file as it is now, whatever was put in its place.

    The reads that follow are of that same log, or else they fail.
    """

    def __init__(self, database: Database, keeper: Keeper | None = None) -> None:
        self.name = database.name
        self.keeper = keeper  # of its safety copy
        self.header: Header  # read again with each transaction
        self._database = database
        self._is_checked = database.is_private
        self._last_head: tuple[int, bytes] | None = None

    @classmethod
    def open(cls, path: str, *, create: bool = False, salvage: bool = False) -> "Store":
        """`salvage` reads a file that is cut short."""
        keeper = Keeper(path)
        store = cls(Database(os.path.abspath(path), path, salvage=salvage), keeper)
        try:
            failures.require_file(path, create=create)
            if create and not os.path.exists(path):
                with suppress(failures.AlreadyThere), cls.building(path, is_quiet=True):
                    pass
            if create:
                store._begin_if_blank()
            with store._transaction(write=False):
                keeper.report(store)
                return store
        except BaseException as error:
            store.close(error)
            raise

    @classmethod
    def in_memory(cls, header: bytes = b"") -> "Store":
        store = cls(Database(MEMORY, "The fight"))
        with store._database.transaction(write=True):
            store._begin(header)
        return store

    @classmethod
    @contextmanager
    def building(cls, path: str, header: bytes = b"", *, is_quiet: bool = False) -> Iterator["Store"]:
        """A new fight, which appears at `path` whole or not at all."""
        target = os.path.realpath(path) if os.path.islink(path) and not os.path.exists(path) else path
        if not os.path.exists(target):
            drafts.require_name_of_its_own(target)
        keeper = Keeper(path)
        with (
            closing(keeper.copy),
            keeper.with_commit(),
            drafts.drafted(target, is_database=True) as draft,
            closing(cls(Database(draft, path, is_draft=True))) as store,
            store._database.transaction(write=True),
        ):
            if not is_quiet:
                keeper.report(None)
            store._begin(header)
            yield store
            keeper.prepare(store, store._size(), is_new=True)

    @classmethod
    @contextmanager
    def refilling(cls, path: str, header: bytes) -> Iterator["Store"]:
        """A new fight in a file that has nothing to lose: an empty one, or a fight with no entries.

        It is one transaction in that file, so an entry that another program writes is never replaced.
        """
        keeper = Keeper(path)
        store = cls(Database(os.path.abspath(path), path), keeper)
        with closing(store), keeper.with_commit(), ExitStack() as stack:
            try:
                stack.enter_context(store._database.transaction(write=True))
                holds_nothing = store._is_blank() or store._is_unplayed()
            except Busy:
                raise
            except FileProblem:
                holds_nothing = False
            if not holds_nothing:
                raise failures.AlreadyThere(path)
            store._begin(header)
            yield store
            keeper.prepare(store, store._size(), is_new=False)

    def close(self, failure: BaseException | None = None) -> None:
        """If the `failure` that ends its use is damage, the user hears of the safety copy."""
        self._database.close()
        if self.keeper:
            if isinstance(failure, Unreadable) and failure.file in ("", self.name):
                self.keeper.report(None)
            self.keeper.copy.close()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> None:
        self.close(failure)

    def held(self) -> AbstractContextManager[None]:
        """For many reads in a row, which would otherwise each open the file."""
        return self._database.held()

    @property
    def is_held(self) -> bool:
        return self._database.is_in_use

    def _size(self) -> int:
        return int(self._run("PRAGMA page_count")[0][0] * self._run("PRAGMA page_size")[0][0])

    def _is_blank(self) -> bool:
        # SQLite takes a one-byte file for an empty one.
        return self._run("SELECT count(*) FROM sqlite_master") == [(0,)] and self._database.size() != 1

    def _is_unplayed(self) -> bool:
        self._check()
        return not self.head()[0]

    def _begin_if_blank(self) -> None:
        with self._database.transaction(write=False):  # a fight that is read-only or busy can still be opened
            if not self._is_blank():
                return
        with self._database.transaction(write=True):
            if self._is_blank():  # unless another program has just done this
                self._begin(b"")

    def begin_anew(self, defaults: dict[str, str]) -> None:
        """Give a fight that has no entries another header, inside the store's transaction."""
        assert not self.head()[0]
        self._begin(new_header(defaults))
        self._last_head = None

    def _begin(self, header: bytes) -> None:
        for table in ("entries", "snapshots", "sections", "seating"):
            self._run(f"DROP TABLE IF EXISTS {table}")
        for statement in SCHEMA:
            self._run(statement)
        self.append(0, header or new_header(), b"")
        self.header = self._read_header()

    def _check(self) -> None:
        """That the file is a whole fight, and holds the entries that are being read."""
        if self._run("PRAGMA application_id") != [(APPLICATION_ID,)]:
            is_empty = self._database.size() == 0
            raise failures.problem(failures.EMPTY if is_empty else failures.NOT_A_FIGHT, self.name)
        if self._is_cut_short() and not self._database.is_salvage:
            raise failures.problem(failures.DAMAGED, self.name, "it ends inside a page")
        self.header = self._read_header()
        if self._last_head and not self._run(_HAS_ROW, *self._last_head):
            raise failures.problem(failures.REPLACED, self.name)

    def _is_cut_short(self) -> bool:
        """SQLite reads a missing tail as zeros, which could pass for a shorter fight."""
        return bool((self._database.size() or 0) % self._run("PRAGMA page_size")[0][0])

    def _read_header(self) -> Header:
        rows = self._run(_ROWS, 0, 0)
        if rows and isinstance(rows[0][1], bytes):
            read_header(rows[0][1], self.name)  # a newer format may hash differently, so this comes first
        return read_header(self.body(0), self.name)

    def _run(self, statement: str, *values: object) -> list[Any]:
        if self._database.in_transaction:
            return self._database.run(statement, *values)
        if self._is_checked and self._database.is_current():
            with suppress(Busy):  # a transaction waits its turn
                return self._database.run(statement, *values)
        with self._transaction(write=False):
            return self._database.run(statement, *values)

    @contextmanager
    def _transaction(self, *, write: bool, keep: bool = True) -> Iterator[None]:
        is_outermost = not self._database.in_transaction
        with self._database.transaction(write=write, keep=keep):
            if is_outermost and not self._database.is_private:
                self._is_checked = False
                self._check()
                self._is_checked = True
            yield

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """All or nothing, with no other writer meanwhile. Durable once the outermost one has ended."""
        is_outermost = not self._database.in_transaction
        if is_outermost:
            self._last_head = None
        header, keeper = self.header, self.keeper if is_outermost and keep else None
        try:
            with keeper.with_commit() if keeper else nullcontext(), self._transaction(write=True, keep=keep):
                if is_outermost:
                    self._last_head = self.head()
                yield
                if keeper and self._database.changes:
                    keeper.prepare(self, self._database.size() or 0, is_new=False)
        finally:
            if self.header != header and self._database.is_private:  # its new header may be taken back
                self.header = self._read_header()

    def head(self) -> tuple[int, bytes]:
        """The latest entry's number and hash."""
        if not self._database.in_transaction:
            self._last_head = None
            with self._transaction(write=False):
                self._last_head = self.head()
                return self._last_head
        rows = self._run("SELECT number, hash FROM entries ORDER BY number DESC LIMIT 1")
        if not rows:
            raise Damaged(0, "it is missing", self.name)
        return rows[0][0], rows[0][1]

    def hash_of(self, number: int) -> bytes:
        rows = self._run("SELECT hash FROM entries WHERE number = ?", number)
        if not rows or not isinstance(rows[0][0], bytes):
            raise Damaged(number, "it is missing", self.name)
        return rows[0][0]

    def which_of(self, digests: Sequence[bytes]) -> set[bytes]:
        """Those that are the hash of some entry."""
        marks = ", ".join("?" * len(digests))
        return {row[0] for row in self._run(f"SELECT hash FROM entries WHERE hash IN ({marks})", *digests)}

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
            lost = min(set(range(max(first - 1, 0), last + 1)) - found, default=first)
            raise Damaged(lost, "it is missing", self.name)
        for number, body, digest in rows:
            try:
                sound = sha256(previous + body).digest() == digest
            except TypeError:
                sound = False
            if not sound:
                raise Damaged(number, "its bytes don't match its hash", self.name)
            previous = digest
        return [row[1] for row in rows]

    def readable_rows(self, first: int, last: int) -> Iterator[Row]:
        """As they are stored, unchecked, and without any that SQLite can't reach."""
        for start, end in batches(first, last):
            try:
                rows = self._run(_ROWS, start, end)
            except FileProblem:
                singly = (self.readable_rows(n, n) for n in range(start, end + 1) if start < end)
                rows = [row for some in singly for row in some]
            yield from rows

    def verify(self, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """Check every hash. Raises Damaged."""
        for first, last in takewhile(lambda _: is_wanted(), batches(0, self.head()[0])):
            self.bodies(first, last)

    def faults(self) -> list[str]:
        """What SQLite finds wrong with the file's own structure."""
        found = [row[0].decode(errors="replace") for row in self._run("PRAGMA integrity_check(5)")]
        if self._is_cut_short():
            found = [*found, "it is cut short"]
        triggers = {row[0] for row in self._run("SELECT sql FROM sqlite_master WHERE type = 'trigger'")}
        if triggers != _TRIGGERS:
            found = [*found, "its triggers, which refuse any change to an entry, were removed or altered"]
        return [each for each in found if each != "ok"]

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
        self._run(f"CREATE TABLE IF NOT EXISTS {SNAPSHOTS}")
        self._run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", number, fold, seal, body)

    def drop_snapshot(self, number: int) -> None:
        self._run("DELETE FROM snapshots WHERE number = ?", number)

    def section(self, first_at_most: int, fold: int) -> tuple[int, object, object, object] | None:
        """The index's last section that begins so early, unchecked: its `first`, fights, seal and body."""
        query = "SELECT first, fights, seal, body FROM sections WHERE first <= ? AND fold = ?"
        rows = self._sections(f"{query} ORDER BY first DESC LIMIT 1", first_at_most, fold)
        return rows[0] if rows else None

    def section_fights(self, fold: int) -> list[tuple[int, object]]:
        """Each section's `first` and fights, unchecked."""
        return self._sections("SELECT first, fights FROM sections WHERE fold = ? ORDER BY first", fold)

    def _sections(self, query: str, *values: object) -> list[Any]:
        has_index = self._run("SELECT 1 FROM sqlite_master WHERE name = 'sections'")
        return self._run(query, *values) if has_index else []

    def drop_sections(self, first_at_least: int) -> None:
        self._run(f"CREATE TABLE IF NOT EXISTS {SECTIONS}")
        self._run("DELETE FROM sections WHERE first >= ?", first_at_least)

    def keep_section(self, first: int, fold: int, fights: bytes, seal: bytes, body: bytes) -> None:
        self._run("INSERT INTO sections VALUES (?, ?, ?, ?, ?)", first, fold, fights, seal, body)

    def seating(self) -> bytes:
        """The players' seats, and what waits for an answer. They are no part of the log."""
        has_table = self._run("SELECT 1 FROM sqlite_master WHERE name = 'seating'")
        rows = self._run("SELECT body FROM seating") if has_table else []
        return rows[0][0] if rows and isinstance(rows[0][0], bytes) else b""

    def keep_seating(self, body: bytes) -> None:
        self._run(f"CREATE TABLE IF NOT EXISTS {SEATING}")
        self._run("INSERT OR REPLACE INTO seating VALUES (1, ?)", body)
