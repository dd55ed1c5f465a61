"""Waiting for a file that another program has locked.

SQLite could do the waiting, but it would say nothing meanwhile, and Ctrl-C could not stop it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from events.errors import Busy

WAIT_SECONDS = 30
NOTICE_SECONDS = 1  # programs that share a file often wait for less, and that is not worth a word
_RETRY_SECONDS = 0.005

Notify = Callable[[str], None]

_patience: ContextVar[tuple[float, Notify | None]] = ContextVar("patience", default=(WAIT_SECONDS, None))


@contextmanager
def patience(seconds: float = WAIT_SECONDS, notify: Notify | None = None) -> Iterator[None]:
    """Inside the block, wait so long for a locked fight. After a second, `notify` gets a sentence to show."""
    before = _patience.set((seconds, notify))
    try:
        yield
    finally:
        _patience.reset(before)


def until_unlocked(attempt: Callable[[], None], name: str) -> None:
    (seconds, notify), began = _patience.get(), time.monotonic()
    while True:
        try:
            return attempt()
        except Busy:
            waited = time.monotonic() - began
            if waited >= seconds:
                raise
        if notify and waited >= NOTICE_SECONDS:
            notify(f"{name} is locked by another program. Waiting for up to {seconds:g} seconds…")
            notify = None
        time.sleep(_RETRY_SECONDS)
