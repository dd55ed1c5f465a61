"""The journal that a writer leaves if it dies in the middle of a commit.

SQLite plays it back into whatever file then has that name. If a backup or another computer's copy has been
put there since, that would damage it. A file that is whole without the journal has no need of it.
"""

import os
import sqlite3
from contextlib import closing, suppress

from events.storage.codec import chain
from events.storage.files.drafts import alone_in, set_aside
from events.storage.files.stamps import stamp_of


def keep_out_a_stale_journal(path: str, uri: str) -> None:
    journal = f"{path}-journal"
    with suppress(OSError), alone_in(os.path.dirname(path)):
        found = stamp_of(journal)
        if _is_abandoned(uri) and _is_whole(uri, os.path.getsize(path)) and stamp_of(journal) == found:
            set_aside(path, [journal])


def _is_abandoned(uri: str) -> bool:
    """A reader that may not write is refused just when SQLite would play the journal back."""
    try:
        with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_whole(uri: str, size: int) -> bool:
    try:
        with closing(sqlite3.connect(f"{uri}?immutable=1", uri=True)) as connection:
            pages, page_size, verdict = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "page_size", "integrity_check(1)")
            )
            if (pages * page_size, verdict) != (size, "ok"):
                return False
            previous = b""
            for body, digest in connection.execute("SELECT body, hash FROM entries ORDER BY number"):
                if (previous := chain(previous, body)) != digest:
                    return False
    except (sqlite3.Error, TypeError, UnicodeDecodeError):
        return False
    return bool(previous)
