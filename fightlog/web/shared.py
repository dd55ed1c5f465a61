"""The one open fight that all requests share, and the event streams that follow it."""

import asyncio
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import PurePath
from typing import TypeVar

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from events.errors import Busy, FightlogError
from events.text import encodable
from fightlog.fight import NOTICE_SECONDS, WAIT_SECONDS, Fight
from fightlog.results import Head

T = TypeVar("T")

# Another program may write to the file, and polling is the only way to notice.
_POLL_SECONDS = 0.2
# live.js reconnects after 12 seconds of silence. Scripts can't see comments, so the heartbeat is an event.
_HEARTBEAT_SECONDS = 5
_RECONNECT_MILLISECONDS = 500
# A request waits for a locked file in short turns, so that others get theirs and the server can stop.
_TURN_SECONDS = 0.05
_LOCKED = "The fight's file is locked by another program. Waiting for it…"


class SharedFight:
    def __init__(self, path: str) -> None:
        self.path = path
        self.title = encodable(PurePath(path).stem)
        self._fight = Fight.open(path)
        self._lock = threading.Lock()
        self._kept_waiting = 0  # how many requests have waited long enough for the GM to be told

    def close(self) -> None:
        with self._lock:
            self._fight.close()

    async def use(self, work: Callable[[Fight], T]) -> T:
        """Call `work` in a worker thread. If it finds the file locked, it is called again."""
        with suppress(Busy):
            return await self._keep_trying(work, NOTICE_SECONDS)
        if not self._kept_waiting:
            print(_LOCKED, file=sys.stderr)
        self._kept_waiting += 1
        try:
            return await self._keep_trying(work, WAIT_SECONDS - NOTICE_SECONDS)
        finally:
            self._kept_waiting -= 1

    async def _keep_trying(self, work: Callable[[Fight], T], seconds: float) -> T:
        def take_turn() -> T:
            with self._lock, Fight.waiting(_TURN_SECONDS):
                return work(self._fight)

        deadline = time.monotonic() + seconds
        while True:
            try:
                return await run_in_threadpool(take_turn)
            except Busy:
                if time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(_TURN_SECONDS)

    def stream(self, view: Callable[[Fight], object], *, for_gm: bool = False) -> EventSourceResponse:
        """Send the view at once, and again whenever it changes, until the client or the server stops."""
        return EventSourceResponse(
            self._changes(view, for_gm),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("", event="beat", sep="\n"),
            sep="\n",
        )

    async def _changes(
        self, view: Callable[[Fight], object], for_gm: bool
    ) -> AsyncIterator[dict[str, object]]:
        yield {"retry": _RECONNECT_MILLISECONDS}
        head: Head | None
        last_head, last_sent = None, None
        while True:
            try:
                head = await self._keep_trying(Fight.head, NOTICE_SECONDS)
                current = last_sent if head == last_head else await self._keep_trying(view, NOTICE_SECONDS)
                trouble = _LOCKED if for_gm and self._kept_waiting else ""
            except FightlogError as error:
                trouble = _LOCKED if isinstance(error, Busy) else str(error)
            if trouble:  # the players are not told why, as that could give away a secret
                head, current = None, {"trouble": True} | ({"error": trouble} if for_gm else {})
            if current != last_sent:
                yield {"data": msgspec.json.encode(current).decode()}
            last_head, last_sent = head, current
            await asyncio.sleep(_POLL_SECONDS)
