"""The one fight that the server's requests take turns with, and streams that follow it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from events.errors import FightlogError
from fightlog.fight import Fight

T = TypeVar("T")

# Another program may write to the file, and only looking shows that.
_LOOK_SECONDS = 0.2
_BEAT_EVERY = 25  # looks


class Table:
    def __init__(self, path: str) -> None:
        self.path = path
        self.closing = False
        self._fight = Fight.open(path)
        self._turn = threading.Lock()

    def close(self) -> None:
        with self._turn:
            self._fight.close()

    async def use(self, work: Callable[[Fight], T]) -> T:
        def in_turn() -> T:
            with self._turn:
                return work(self._fight)

        return await run_in_threadpool(in_turn)

    def stream(self, view: Callable[[Fight], object]) -> StreamingResponse:
        """Server-sent events: the view at once, and again whenever it changes."""
        return StreamingResponse(self._follow(view), media_type="text/event-stream")

    async def _follow(self, view: Callable[[Fight], object]) -> AsyncIterator[bytes]:
        yield b"retry: 500\n\n"
        head, shown, looks = None, None, 0
        while not self.closing:
            try:
                latest = await self.use(lambda fight: fight.timeline.store.head())
                current = shown if latest == head else await self.use(view)
            except FightlogError:  # its words could tell the players too much
                latest, current = None, {"trouble": True}
            if current != shown:
                yield b"data: " + msgspec.json.encode(current) + b"\n\n"
            elif looks % _BEAT_EVERY == 0:
                yield b"event: beat\ndata:\n\n"
            head, shown, looks = latest, current, looks + 1
            await asyncio.sleep(_LOOK_SECONDS)
