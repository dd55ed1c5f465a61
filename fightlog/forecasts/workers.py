"""A pool of processes that ends with this one. They are always spawned, so all systems behave alike."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Workers:
    def __init__(self, count: int, *, background: bool) -> None:
        """Those in the `background` give way to every other program."""
        spawning = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(count, spawning, initializer=_begin, initargs=(background,))

    def submit(self, work: Callable[[], T]) -> Future[T]:
        with _interrupts_held():
            return self._pool.submit(work)

    def close(self) -> None:
        """They are killed, since on a busy machine one that gives way may take very long to finish."""
        for process in list(self._pool._processes.values()):
            process.kill()
        self._pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here inherits this, so Ctrl-C can't catch it in the middle of its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which stops the work
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if background and sys.platform != "win32":
        os.nice(19)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
