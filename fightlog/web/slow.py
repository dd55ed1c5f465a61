"""Long work in a thread, which stops when nobody waits for it any more."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

from sse_starlette.sse import AppStatus
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from fightlog.fight import Fight
from fightlog.forecasts.forecaster import Forecaster

T = TypeVar("T")

LOOK_SECONDS = 0.2
_MOST_CORES = 8
_MOST_AT_ONCE = 6  # of the GM's. Any more wait their turn, and hold no thread meanwhile.


class Job:
    """What a request and the thread that works for it know of each other."""

    def __init__(self) -> None:
        self.done = 0.0  # from 0 to 1
        self.so_far: object = None  # the latest estimate of the answer
        self.has_begun = asyncio.Event()  # to give estimates
        self._loop = asyncio.get_running_loop()
        self._is_wanted = True

    def estimate(self, so_far: object) -> None:
        self.require_wanted()
        was, self.so_far = self.so_far, so_far
        if was is None:
            self._loop.call_soon_threadsafe(self.has_begun.set)

    def give_up(self) -> None:
        self._is_wanted = False

    def require_wanted(self) -> None:
        if not self._is_wanted:
            raise ClientDisconnect

    def progress(self, done: int, total: int) -> None:
        self.require_wanted()
        self.done = max(self.done, done / max(total, 1))  # though the total may be a guess, which grows

    async def run(self, work: Callable[[], T], threads: Executor | None = None) -> T:
        """Never in the threads that clicks use. If this is cancelled, `work` ends at its next `progress`."""
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, work)
        finally:
            self.give_up()


class SharedForecaster:
    """The server's one forecaster, and the threads that wait for it."""

    def __init__(self, fight: Fight) -> None:
        cores = min(max((os.cpu_count() or 1) - 1, 1), _MOST_CORES)  # one is left for the clicks
        self._forecaster = fight.forecasts().forecaster(cores, background=True)
        self._for_gm = ThreadPoolExecutor(_MOST_AT_ONCE)
        # The phones all ask for the same review. In single file, only the first has to work it out.
        self._for_seats = ThreadPoolExecutor(1)

    async def run(self, job: Job, work: Callable[[Forecaster], T], *, for_a_seat: bool = False) -> T:
        threads = self._for_seats if for_a_seat else self._for_gm
        return await job.run(partial(work, self._forecaster), threads)

    def close(self) -> None:
        """Twice, since a thread that was still reading the fight may have started the processes again."""
        self._forecaster.close()
        for threads in (self._for_gm, self._for_seats):
            threads.shutdown(cancel_futures=True)
        self._forecaster.close()


async def while_wanted(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Cancel the work if the client leaves, or the server is told to stop."""
    task, leaving = asyncio.create_task(work), asyncio.create_task(_until_gone(request))
    try:
        while True:
            await asyncio.wait([task, leaving], timeout=LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
            if leaving.done():
                raise ClientDisconnect
            if AppStatus.should_exit:  # which also ends the event streams
                raise HTTPException(503, "The server was stopped. Start it again, and retry.")
    finally:
        task.cancel()
        leaving.cancel()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
