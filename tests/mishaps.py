"""What other programs do to a fight's file."""

import sqlite3
import time
from contextlib import closing, contextmanager


@contextmanager
def locked(path, how="EXCLUSIVE"):
    """IMMEDIATE keeps out writers, and EXCLUSIVE readers too."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {how}")
        yield


@contextmanager
def half_copied(path, kept=0.5):
    """A copy over the file that has got so far. With None, it has only deleted the file."""
    whole = path.read_bytes()
    if kept is None:
        path.unlink()
    else:
        path.write_bytes(whole[: int(len(whole) * kept)])
    yield
    path.write_bytes(whole)


def eventually(holds):
    """The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()
