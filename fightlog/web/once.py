"""Work that many wait for, and that is done once for them all."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    def __init__(self) -> None:
        self._task: asyncio.Task[T] | None = None

    @property
    def is_under_way(self) -> bool:
        return self._task is not None and not self._task.done()

    async def share(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Join the work that is under way, or else begin it. It goes on if a caller is cancelled."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(work())
            # If all the callers have left, asyncio would log a failure as one that nobody saw.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._task)
