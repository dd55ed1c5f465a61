"""What can go wrong with a fight's file, put into words."""

import os
import sqlite3

from events.errors import Busy, FileProblem, Unreadable
from events.text import encodable

NOT_A_FIGHT = "{path} is not a fight file. A script goes through `fightlog run`, an export through `import`."
EMPTY = "{path} is empty, so it is not a fight file. If it is being copied, try again when that has finished."
GONE = "{path} has been moved or deleted. Put it back, or open it anew."
REPLACED = "{path} was replaced or changed from outside meanwhile, so nothing was done. Look, and try again."
BUSY = "{path} is locked by another program, so nothing was done. Try again when that has finished."
DAMAGED = (
    "{path} is damaged or cut short ({error}).\n"
    "If it is being copied, wait. If not, `fightlog audit FILE --salvage NEW` saves all that can be read."
)
_MISSING = "There is no file {path}. Check the name, or begin a fight with `fightlog play`."
_READ_ONLY = "{path} or its folder is read-only, so nothing was written. Work on a copy, or allow writing."
_BY_CODE = {
    sqlite3.SQLITE_NOTADB: NOT_A_FIGHT,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "{path} can't be opened or written. Check that you may use it and its folder.",
    sqlite3.SQLITE_FULL: "The disk is full, so nothing was added to {path}. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk failed or is full, so nothing was added to {path}. Check it and retry.",
}


class AlreadyThere(FileProblem):
    def __init__(self, path: str) -> None:
        super().__init__(f"{encodable(path)} already exists, and is left as it is. Choose another name.")


def problem(message: str, path: str, error: str = "") -> FileProblem:
    text = message.format(path=encodable(path), error=error)
    if message in (NOT_A_FIGHT, EMPTY, GONE, DAMAGED, _MISSING):
        return Unreadable(text, path)
    return (Busy if message == BUSY else FileProblem)(text)


def explained(error: sqlite3.Error | UnicodeDecodeError, path: str) -> FileProblem:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return problem(BUSY, path)
    return problem(_BY_CODE.get(code, DAMAGED), path, ascii(str(error))[1:-1])


def require_file(path: str, *, create: bool) -> None:
    if not path:
        raise FileProblem("The file's name is empty. Give one, such as bridge.fight.")
    if os.path.isdir(path):
        raise problem("{path} is a folder. Name a fight file, such as bridge.fight.", path)
    if os.path.isfile(path):
        return
    if os.path.exists(path):
        raise problem(NOT_A_FIGHT, path)
    if not create:
        raise problem(_MISSING, path)
    folder, name = os.path.split(os.path.abspath(path))
    if not os.path.isdir(folder):
        raise FileProblem(encodable(f"There is no folder {folder} to keep {name} in. Make it first."))
