"""Event streams, and the work that they share."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from sse_starlette import EventSourceResponse, ServerSentEvent

from fightlog.results import Notice
from fightlog.web.errors import Failure

T = TypeVar("T")
Message = dict[str, object]
Stamp = tuple[str, str]  # of the log and of the seats

# stream.js reconnects after 12 seconds of silence. Scripts can't see comments, so the heartbeat is an event.
_HEARTBEAT_SECONDS = 5


class Version(Struct):
    """What a poll of the file finds."""

    head: str
    seats: str
    notices: list[Notice]


class Stream(EventSourceResponse, Generic[T]):
    """Each event holds a T, except that one named `failure` holds a Failure."""

    def __init__(self, messages: AsyncIterator[Message]) -> None:
        beat = ServerSentEvent("", event="beat", sep="\n")
        super().__init__(messages, ping=_HEARTBEAT_SECONDS, ping_message_factory=lambda: beat, sep="\n")


def message(value: object) -> Message:
    data: Message = {"data": msgspec.json.encode(value).decode()}
    return {"event": "failure", **data} if isinstance(value, Failure) else data


class Once(Generic[T]):
    """Work that many wait for, and that is done once for them all."""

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


class Feed:
    """One view, worked out once for all the streams that show it."""

    def __init__(self, draw: Callable[[], Awaitable[tuple[Stamp, Any]]]) -> None:
        self._draw = draw
        self._stamp: Stamp | None = None
        self._view: Any = None
        self._drawing: Once[None] = Once()
        self._wanted: Stamp | None = None  # what that drawing was begun for

    async def view(self, stamp: Stamp) -> Any:
        """At this stamp, or at a later one."""
        while stamp != self._stamp:
            if not self._drawing.is_under_way:
                self._wanted = stamp
            is_new_enough = self._wanted == stamp  # one begun for another stamp may be older than this
            await self._drawing.share(self._redraw)
            if is_new_enough:
                break
        return self._view

    async def _redraw(self) -> None:
        self._stamp, self._view = await self._draw()
