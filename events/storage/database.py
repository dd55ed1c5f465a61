"""The SQLite file under the store: making it, opening it, and putting its failures into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from events.errors import FileProblem

APPLICATION_ID = int.from_bytes(b"FLOG")
WAIT_SECONDS = 30
SNAPSHOTS = "snapshots (number INTEGER PRIMARY KEY, fold INTEGER, seal BLOB, body BLOB)"
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, body BLOB NOT NULL, hash BLOB NOT NULL)",
    "CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    f"CREATE TABLE {SNAPSHOTS}",
)

_NOT_A_FIGHT = "{path} is not a fight file. A script goes through `fightlog run`, an export through `import`."
_READ_ONLY = "{path} or its folder is read-only, so nothing was written. Work on a copy, or allow writing."
_BUSY = "{path} is being written by another program, so nothing was done. Try again when that has finished."
_FAILURES = {
    sqlite3.SQLITE_NOTADB: _NOT_A_FIGHT,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_CANTOPEN: "{path} can't be opened or written. Check that you may use it and its folder.",
    sqlite3.SQLITE_FULL: "The disk is full, so nothing was added to {path}. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk failed or is full, so nothing was added to {path}. Check it and retry.",
}
_DAMAGED = (
    "{path} is damaged or cut short ({error}).\n"
    "`fightlog audit FILE --salvage NEW` saves the sound part to a new file."
)


class AlreadyThere(FileProblem):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} already exists, and is left as it is. Choose another name.")


def not_a_fight(path: str) -> FileProblem:
    return FileProblem(_NOT_A_FIGHT.format(path=path))


def damaged(path: str, how: str) -> FileProblem:
    return FileProblem(_DAMAGED.format(path=path, error=how))


def explained(error: sqlite3.Error | UnicodeDecodeError, path: str) -> FileProblem:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if "closed database" in str(error):
        return FileProblem("This fight has been closed. Open it again.")
    return FileProblem(_FAILURES.get(code, _DAMAGED).format(path=path, error=ascii(str(error))[1:-1]))


def connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    connection.text_factory = bytes  # a body that was retyped as text is still judged by its hash
    return connection


def require_file(path: str, *, create: bool) -> None:
    if not path:
        raise FileProblem("The file's name is empty. Give one, such as bridge.fight.")
    if os.path.isdir(path):
        raise FileProblem(f"{path} is a folder. Name a fight file, such as bridge.fight.")
    if os.path.isfile(path):
        return
    if os.path.exists(path):
        raise not_a_fight(path)
    if not create:
        raise FileProblem(f"There is no file {path}. Check the name, or begin a fight with `fightlog play`.")
    if not os.path.isdir(folder := os.path.dirname(os.path.abspath(path))):
        raise FileProblem(f"There is no folder {folder} to keep {os.path.basename(path)} in. Make it first.")


@contextmanager
def drafted(path: str, *, overwrite: bool = False) -> Iterator[str]:
    """A name to write under. The file takes its real name only when it is whole."""
    if not overwrite and os.path.lexists(path):
        raise AlreadyThere(path)
    require_file(path, create=True)
    draft = os.path.join(os.path.dirname(os.path.abspath(path)), f".fightlog-{os.urandom(6).hex()}.part")
    try:
        yield draft
        if overwrite:
            os.replace(draft, path)
        else:
            _publish(draft, path)
        _sync_folder(os.path.dirname(draft))
    except OSError as error:
        raise FileProblem(f"{path} can't be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def _publish(draft: str, path: str) -> None:
    try:
        os.link(draft, path)  # unlike a rename, it fails if another program got there first
    except OSError:
        if os.path.lexists(path):
            raise AlreadyThere(path) from None
        os.rename(draft, path)  # some drives have no links


def _sync_folder(folder: str) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needn't
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
