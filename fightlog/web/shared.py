"""The one open fight that all requests share, and the event streams that follow it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from events.errors import FightlogError
from fightlog.fight import Fight

T = TypeVar("T")

# Another program may write to the file, and polling is the only way to notice.
_POLL_SECONDS = 0.2
# live.js reconnects after 12 seconds of silence. Scripts can't see comments, so the heartbeat is an event.
_HEARTBEAT_SECONDS = 5
_RECONNECT_MILLISECONDS = 500


class SharedFight:
    def __init__(self, path: str) -> None:
        self.path = path
        self._fight = Fight.open(path)
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._fight.close()

    async def use(self, work: Callable[[Fight], T]) -> T:
        """Call `work` in a worker thread, once no other request is using the fight."""

        def locked() -> T:
            with self._lock:
                return work(self._fight)

        return await run_in_threadpool(locked)

    def stream(self, view: Callable[[Fight], object]) -> EventSourceResponse:
        """Send the view at once, and again whenever it changes, until the client or the server stops."""
        return EventSourceResponse(
            self._changes(view),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("", event="beat", sep="\n"),
            sep="\n",
        )

    async def _changes(self, view: Callable[[Fight], object]) -> AsyncIterator[dict[str, object]]:
        yield {"retry": _RECONNECT_MILLISECONDS}
        last_head, last_sent = None, None
        while True:
            try:
                head = await self.use(Fight.head)
                current = last_sent if head == last_head else await self.use(view)
            except FightlogError:  # the message is not sent, as it could tell the players a secret
                head, current = None, {"trouble": True}
            if current != last_sent:
                yield {"data": msgspec.json.encode(current).decode()}
            last_head, last_sent = head, current
            await asyncio.sleep(_POLL_SECONDS)
