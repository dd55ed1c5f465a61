"""Safety copies: each fight that this computer writes to, kept again in the user's data folder.

A sync may put another computer's copy over a fight at any moment, and the entries that only the old file
had would go with it. So each write goes to a second database too, which is found by the fight's path. It
holds every *history* that the path has had: a write extends the one that the file still goes on from, or
else begins another, and leaves the first as it was.

    history 1    0 ─ 1 ─ 2 ─ 3 ─ 4 ─ 5      tonight's play; then the desktop's file is synced over it
    history 2    0 ─ 1 ─ 2 ─ 3' ─ 4'        that file, and the entry played on it since

A history that the file lacks is the subject of a notice, until it is *settled*: merged, or dismissed.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from typing import Any, Literal, NamedTuple

MOST_DAYS = 365  # since a history was last written to
MOST_BYTES = 500_000_000  # of all copies together
_SUFFIX = ".copy"
_LOCK_SECONDS = 5
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS histories (
        id INTEGER PRIMARY KEY AUTOINCREMENT, entries INTEGER, hash BLOB, written REAL, settled TEXT,
        seating BLOB, path BLOB
    );
    CREATE TABLE IF NOT EXISTS entries (
        history INTEGER, number INTEGER, body BLOB, hash BLOB, PRIMARY KEY (history, number)
    );
    PRAGMA user_version = 1;
    COMMIT;
"""
FAILURES = (OSError, sqlite3.Error)

Row = tuple[int, bytes, bytes]  # an entry's number, body and hash


class History(NamedTuple):
    id: int
    entries: int
    hash: bytes  # of the last
    written: float
    settled: Literal["", "merged", "earlier"]  # merged or dismissed; or of an earlier fight of that name


class TooLarge(OSError):
    def __init__(self) -> None:
        super().__init__(0, f"the fight is larger than {MOST_BYTES // 1_000_000} MB")


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def data_folder() -> str:
    if own := os.environ.get("FIGHTLOG_HOME"):
        return os.path.abspath(os.path.expanduser(own))
    from platformdirs import user_data_dir

    return user_data_dir("fightlog", appauthor=False)


def _folder() -> str:
    return os.path.join(data_folder(), "copies")


def _make_private(file: str) -> None:
    os.makedirs(os.path.dirname(os.path.dirname(file)), 0o700, exist_ok=True)
    os.makedirs(os.path.dirname(file), 0o700, exist_ok=True)
    with suppress(FileExistsError):
        os.close(os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def _remove(file: str) -> None:
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.remove(file + ending)


class SafetyCopy:
    """That of one path. Its methods raise one of FAILURES."""

    def __init__(self, path: str) -> None:
        self.path = os.path.realpath(path)
        self.folder = _folder()
        key = sha256(os.fsencode(os.path.normcase(self.path))).hexdigest()[:32]
        self._file = os.path.join(self.folder, key + _SUFFIX)
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def _is_there(self) -> bool:
        """It connects anew if another program has deleted the copy meanwhile."""
        try:
            inode = os.stat(self._file).st_ino
        except (FileNotFoundError, NotADirectoryError):
            self.close()
            return False
        if not self._connection or inode != self._inode:
            self.close()
            self._connection, self._inode = _connect(self._file), inode
        return True

    def _run(self, statement: str, *values: object) -> list[Any]:
        assert self._connection
        return self._connection.execute(statement, values).fetchall()

    def histories(self) -> list[History]:
        """The longest first."""
        query = "SELECT id, entries, hash, written, settled FROM histories ORDER BY entries DESC, id DESC"
        return [History(*row) for row in self._run(query)] if self._is_there() else []

    def hash_of(self, history: History, number: int) -> bytes:
        rows = self._run("SELECT hash FROM entries WHERE history = ? AND number = ?", history.id, number)
        return rows[0][0] if rows else b""

    def rows(self, history: History) -> list[Row]:
        return self._run("SELECT number, body, hash FROM entries WHERE history = ? ORDER BY 1", history.id)

    def seating(self, history: History) -> bytes:
        return self._run("SELECT seating FROM histories WHERE id = ?", history.id)[0][0] or b""

    def settle(self, histories: Iterable[History], how: Literal["merged", "earlier"] = "merged") -> None:
        for each in histories:
            self._run("UPDATE histories SET settled = ? WHERE id = ? AND settled = ''", how, each.id)

    def forget(self) -> None:
        self.close()
        for file in (self._file, self._file + ".damaged"):
            _remove(file)

    def begin(self) -> None:
        """A write, which `end` makes count. A copy that is itself damaged is put aside, and begun again."""
        try:
            self._begin()
        except sqlite3.DatabaseError as error:
            self.put_aside_if_damaged(error)
            self._begin()

    def _begin(self) -> None:
        if not self._is_there():
            _make_private(self._file)
            self._is_there()
        self._run("BEGIN IMMEDIATE")

    def put_aside_if_damaged(self, error: Exception) -> None:
        if is_damage(error):
            self.close()
            os.replace(self._file, self._file + ".damaged")
            _remove(self._file)

    def end(self, *, keep: bool) -> None:
        if self._connection and self._connection.in_transaction:
            self._run("COMMIT" if keep else "ROLLBACK")

    def branch(self, origin: History | None, shared: int) -> int:
        """A new history, which has the entries of another up to `shared`."""
        self._run("INSERT INTO histories (settled, path) VALUES ('', ?)", os.fsencode(self.path))
        new: int = self._run("SELECT last_insert_rowid()")[0][0]
        copied = "SELECT ?, number, body, hash FROM entries WHERE history = ? AND number <= ?"
        self._run(f"INSERT INTO entries {copied}", new, origin.id if origin else 0, shared)
        return new

    def extend(self, history: int, rows: Iterable[Row], head: tuple[int, bytes], seating: bytes) -> None:
        assert self._connection
        self._connection.executemany(f"INSERT OR REPLACE INTO entries VALUES ({history}, ?, ?, ?)", rows)
        changes = "entries = ?, hash = ?, written = ?, settled = '', seating = ?"
        self._run(f"UPDATE histories SET {changes} WHERE id = ?", *head, time.time(), seating, history)

    def drop(self, history: int) -> None:
        self._run("DELETE FROM entries WHERE history = ?", history)
        self._run("DELETE FROM histories WHERE id = ?", history)

    def prune(self, current: int) -> None:
        """What is too old goes, and then the oldest of the rest, until all fits."""
        oldest = time.time() - MOST_DAYS * 86_400
        for each in sorted(self.histories(), key=lambda each: (not each.settled, each.written)):
            if each.id != current and (each.written < oldest or self._size() > MOST_BYTES):
                self.drop(each.id)
        room = MOST_BYTES - self._size()
        files = (each for each in os.scandir(self.folder) if not each.path.startswith(self._file))
        with suppress(FileNotFoundError):  # another program is pruning too
            found = [(each.stat(), each.path) for each in files if not each.name.endswith(("-wal", "-shm"))]
            for status, file in sorted(found, key=lambda each: -each[0].st_mtime):
                if (room := room - status.st_size) < 0 or status.st_mtime < oldest:
                    _remove(file)

    def _size(self) -> int:
        pages, free, size = (
            self._run(f"PRAGMA {n}")[0][0] for n in ("page_count", "freelist_count", "page_size")
        )
        return int((pages - free) * size)


def _connect(file: str) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # The fight's own file outlasts a power cut, so a commit here need not wait for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def paths_with_copies() -> Iterator[str]:
    folder = _folder()
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        if name.endswith(_SUFFIX):
            with suppress(*FAILURES), closing(_connect(os.path.join(folder, name))) as connection:
                yield from (
                    os.fsdecode(path) for (path,) in connection.execute("SELECT DISTINCT path FROM histories")
                )


def _revocation(digest: str) -> str:
    return os.path.join(data_folder(), "revoked", sha256(digest.encode(errors="replace")).hexdigest())


def revoke(digest: str) -> None:
    """A seat's token, for good: an older copy of its fight would otherwise let it in again."""
    _make_private(_revocation(digest))


def is_revoked(digest: str) -> bool:
    return os.path.exists(_revocation(digest))
