"""Long work in a thread, which stops when nobody waits for it any more."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from contextvars import copy_context
from typing import Any, TypeVar

from sse_starlette.sse import AppStatus
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

T = TypeVar("T")

LOOK_SECONDS = 0.2


class Job:
    """What a request and the thread that works for it know of each other."""

    def __init__(self) -> None:
        self.done = 0.0  # from 0 to 1
        self._is_wanted = True

    def require_wanted(self) -> None:
        if not self._is_wanted:
            raise ClientDisconnect

    def progress(self, done: int, total: int) -> None:
        self.require_wanted()
        self.done = done / max(total, 1)

    async def run(self, work: Callable[[], T], threads: Executor | None = None) -> T:
        """Never in the threads that clicks use. If this is cancelled, `work` ends at its next `progress`."""
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, work)
        finally:
            self._is_wanted = False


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
