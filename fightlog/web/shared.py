"""The one open fight that all requests share, and the event streams that follow it."""

import asyncio
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from events.errors import Busy, FightlogError, NoSeat, Stale
from events.text import encodable
from fightlog.fight import NOTICE_SECONDS, WAIT_SECONDS, Fight, held, patience
from fightlog.web.errors import Failure, failure
from fightlog.web.slow import Job, SharedForecaster
from fightlog.web.streams import Feed, Message, Once, Stamp, Stream, Version, message
from projections.forecasts.chances import Forecast
from projections.forecasts.request import USUAL_MARGIN, ForecastRequest
from projections.forecasts.review import Review
from projections.forecasts.whatif import WhatIf

T = TypeVar("T")

# Another program may write to the file, and polling is the only way to notice.
_POLL_SECONDS = 0.2
_RECONNECT_MILLISECONDS = 500
# A request waits for a locked file in short turns, so that others get theirs and the server can stop.
_TURN_SECONDS = 0.05
_LOCKED = "The fight's file is locked by another program. Waiting for it…"
_REVOKED = Failure("This seat has been revoked or replaced.", NoSeat.code)


class _Turns:
    """An open fight, with which worker threads take turns."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._fight.close()

    def _take_turn(self, work: Callable[[Fight], T]) -> T:
        with self._lock, patience(_TURN_SECONDS), held(self._fight):
            return work(self._fight)

    async def keep_trying(self, work: Callable[[Fight], T], seconds: float) -> T:
        deadline = time.monotonic() + seconds
        while True:
            try:
                return await run_in_threadpool(self._take_turn, work)
            except Busy:
                if time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(_TURN_SECONDS)


def _stamp(fight: Fight) -> Stamp:
    return fight.head().hash, fight.seating().stamp()


def _version(fight: Fight) -> Version:
    return Version(*_stamp(fight), fight.copies().watch.notices())


class SharedFight:
    def __init__(self, path: str) -> None:
        self.path = path
        self.title = encodable(PurePath(path).stem)
        self._gm = _Turns(fight := Fight.open(path))
        self._players = _Turns(Fight.open(path))  # their own, so that no click waits for their view
        self._reader = _Turns(Fight.open(path))  # and likewise for what reads a whole fight
        fight.copies().watch.begin_check()
        self.forecaster = SharedForecaster(fight)
        self._kept_waiting = 0  # how many requests have waited long enough for the GM to be told
        self._polling: Once[Version] = Once()
        self._written = asyncio.Event()
        self._quiet_until = 0.0
        # A feed lasts as long as a stream holds it.
        self._feeds: WeakValueDictionary[object, Feed] = WeakValueDictionary()

    def close(self) -> None:
        self.forecaster.close()
        self._gm.close()
        self._players.close()
        self._reader.close()

    async def use(self, work: Callable[[Fight], T]) -> T:
        """Call `work` in a worker thread. If it finds the file locked, it is called again."""
        with suppress(Busy):
            return await self._gm.keep_trying(work, NOTICE_SECONDS)
        if not self._kept_waiting:
            print(_LOCKED, file=sys.stderr)
        self._kept_waiting += 1
        try:
            return await self._gm.keep_trying(work, WAIT_SECONDS - NOTICE_SECONDS)
        finally:
            self._kept_waiting -= 1

    async def for_players(self, work: Callable[[Fight], T]) -> T:
        """Like `use`, for a seat. The GM never waits for it, except while it writes."""
        return await self._players.keep_trying(work, WAIT_SECONDS)

    def note_change(self) -> None:
        """Have the streams look now, and not at their next poll."""
        self._written.set()

    async def read(self, work: Callable[[Fight], T]) -> T:
        """Like `use`, for long work that writes nothing. No command waits for it."""
        return await self._reader.keep_trying(work, WAIT_SECONDS)

    async def forecast(self, job: Job, asked: ForecastRequest, *, seen: int | None = None) -> Forecast:
        """The fight is held only while it is read. With `seen`, that must still be the latest entry."""

        work, latest = await self.read(
            lambda fight: (fight.forecasts().forecasting(asked), fight.head().number)
        )
        if seen not in (None, latest):
            raise Stale("The fight has moved on.")
        return await self.forecaster.run(job, lambda forecaster: work(forecaster, job.progress, job.estimate))

    async def review(self, job: Job, which: str | None, *, players: bool, for_a_seat: bool) -> Review:
        work = await self.read(lambda fight: fight.forecasts().reviewing(which, players=players))
        return await self.forecaster.run(job, lambda each: work(each, job.progress), for_a_seat=for_a_seat)

    async def whatif(
        self, job: Job, lines: Sequence[str], which: str | None = None, margin: float = USUAL_MARGIN
    ) -> WhatIf:
        work = await self.read(lambda fight: fight.forecasts().supposing(lines, which, margin, job.progress))
        return await self.forecaster.run(job, lambda forecaster: work(forecaster, job.progress, job.estimate))

    def gm_stream(self) -> Stream[Version]:
        async def show(version: Version) -> Version:
            if self._kept_waiting:
                raise Busy
            return version

        return Stream(self._changes(show, for_players=False))

    def stream(
        self, view: Callable[[Fight], T | dict[str, T]], seat: str = "", while_seated: str | None = None
    ) -> Stream[T]:
        """A view for the players, or a seat's part of one. Streams of the same function share its work.

        Given a seat's token as `while_seated`, it ends when that is revoked.
        """

        def draw(fight: Fight) -> tuple[Stamp, object]:
            return _stamp(fight), view(fight)

        feed = self._feeds.setdefault(view, Feed(lambda: self._players.keep_trying(draw, NOTICE_SECONDS)))

        async def show(version: Version) -> object:
            shown = await feed.view((version.head, version.seats))
            if while_seated:
                try:
                    await self.for_players(lambda fight: fight.seating().seat(while_seated))
                except NoSeat:
                    return _REVOKED
            return shown.get(seat, _REVOKED) if seat else shown

        return Stream(self._changes(show, for_players=True))

    async def versions(self) -> AsyncIterator[Version]:
        """The fight's at once, and again whenever it has changed."""
        yield (last := await self._head())
        while True:
            with suppress(Busy):
                if (version := await self._next_poll()) != last:
                    yield (last := version)

    async def _changes(
        self, show: Callable[[Version], Awaitable[object]], *, for_players: bool
    ) -> AsyncIterator[Message]:
        """What is shown at once, and again whenever it changes, until the client or the server stops."""
        yield {"retry": _RECONNECT_MILLISECONDS}
        look, last_sent = self._head, None
        while last_sent is not _REVOKED:
            try:
                current = await show(await look())
            except FightlogError as error:
                cause = Busy(_LOCKED) if isinstance(error, Busy) else error
                current, _ = failure(cause, for_players=for_players)
            if current is not last_sent and current != last_sent:
                yield message(current)
            look, last_sent = self._next_poll, current

    async def _head(self) -> Version:
        return await self._gm.keep_trying(_version, NOTICE_SECONDS)

    async def _next_poll(self) -> Version:
        """A click is sent on at once, but a run of them no more often than the file is polled."""

        async def poll() -> Version:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await asyncio.sleep(self._quiet_until - time.monotonic())
                    await self._written.wait()
            if self._written.is_set():
                self._written.clear()
                self._quiet_until = time.monotonic() + _POLL_SECONDS
            return await self._head()

        return await self._polling.share(poll)
