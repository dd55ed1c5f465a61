"""The one open fight that all requests share, and the event streams that follow it."""

import asyncio
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

import msgspec
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from events.errors import Busy, FightlogError, Stale
from events.text import encodable
from fightlog.fight import NOTICE_SECONDS, WAIT_SECONDS, Fight, Head, patience
from fightlog.web.forecaster import SharedForecaster
from fightlog.web.once import Once
from fightlog.web.slow import Job
from projections.forecasts.chances import Forecast
from projections.forecasts.request import ForecastRequest
from projections.forecasts.review import Review

if TYPE_CHECKING:
    from fightlog.fight import Forecaster
    from fightlog.results import Progress

T = TypeVar("T")
View = Callable[[Fight], object]
Version = tuple[Head, str, int]  # of the log and of the seats, and how many notices the file has

# Another program may write to the file, and polling is the only way to notice.
_POLL_SECONDS = 0.2
# stream.js reconnects after 12 seconds of silence. Scripts can't see comments, so the heartbeat is an event.
_HEARTBEAT_SECONDS = 5
_RECONNECT_MILLISECONDS = 500
# A request waits for a locked file in short turns, so that others get theirs and the server can stop.
_TURN_SECONDS = 0.05
_LOCKED = "The fight's file is locked by another program. Waiting for it…"


REVOKED = '{"revoked":true}'


class Pages(dict[str, str]):
    """A view that is different JSON for each seat."""


class _Turns:
    """An open fight, with which worker threads take turns."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._fight.close()

    def _take_turn(self, work: Callable[[Fight], T]) -> T:
        with self._lock, patience(_TURN_SECONDS), self._fight.held():
            return work(self._fight)

    def for_job(self, job: Job, work: Callable[[Fight], T]) -> T:
        """Like `keep_trying`, in the job's own thread."""
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            job.require_wanted()
            try:
                return self._take_turn(work)
            except Busy:
                if time.monotonic() >= deadline:
                    raise
            time.sleep(_TURN_SECONDS)

    async def keep_trying(self, work: Callable[[Fight], T], seconds: float) -> T:
        deadline = time.monotonic() + seconds
        while True:
            try:
                return await run_in_threadpool(self._take_turn, work)
            except Busy:
                if time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(_TURN_SECONDS)


class _Feed:
    """One view as JSON, worked out once for all the streams that show it."""

    def __init__(self, turns: _Turns, view: View) -> None:
        self._turns = turns
        self._view = view
        self._head: Version | None = None
        self._page: str | Pages = ""
        self._drawing: Once[None] = Once()
        self._wanted: Version | None = None  # what that drawing was begun for

    async def page(self, head: Version) -> str | Pages:
        """The view at this head, or at a later one."""
        while head != self._head:
            if not self._drawing.is_under_way:
                self._wanted = head
            is_new_enough = self._wanted == head  # one begun for another head may be older than this
            await self._drawing.share(self._draw)
            if is_new_enough:
                break
        return self._page

    async def _draw(self) -> None:
        self._head, self._page = await self._turns.keep_trying(self._drawn, NOTICE_SECONDS)

    def _drawn(self, fight: Fight) -> tuple[Version, str | Pages]:
        if (head := _version(fight)) == self._head:
            return head, self._page
        return head, page if isinstance(page := self._view(fight), Pages) else as_text(page)


def _version(fight: Fight) -> Version:
    return fight.head(), fight.seating().stamp(), len(fight.copies().watch.notices())


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def events(messages: AsyncIterator[dict[str, object]]) -> EventSourceResponse:
    return EventSourceResponse(
        messages,
        ping=_HEARTBEAT_SECONDS,
        ping_message_factory=lambda: ServerSentEvent("", event="beat", sep="\n"),
        sep="\n",
    )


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
        self._feeds: WeakValueDictionary[tuple[View, bool], _Feed] = WeakValueDictionary()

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

        def read(fight: Fight) -> "Callable[[Forecaster, Progress], Forecast]":
            if seen is not None and seen != fight.head().number:
                raise Stale("The fight has moved on.")
            return fight.forecasts().forecasting(asked)

        return await self.forecaster.run(
            job, lambda forecaster: self._reader.for_job(job, read)(forecaster, job.progress)
        )

    async def review(self, job: Job, which: str | None, *, players: bool, for_a_seat: bool) -> Review:
        def work(forecaster: "Forecaster") -> Review:
            reviewing = self._reader.for_job(
                job, lambda fight: fight.forecasts().reviewing(which, players=players)
            )
            return reviewing(forecaster, job.progress)

        return await self.forecaster.run(job, work, for_a_seat=for_a_seat)

    def stream(self, view: View, *, for_gm: bool = False, seat: str = "") -> EventSourceResponse:
        """Send the view at once, and again whenever it changes, until the client or the server stops.

        Streams that are given the same function share its work.
        """
        return events(self._changes(view, for_gm, seat))

    async def versions(self) -> AsyncIterator[Version]:
        """The fight's at once, and again whenever it has changed."""
        yield (last := await self._head())
        while True:
            with suppress(Busy):
                if (version := await self._next_poll()) != last:
                    yield (last := version)

    async def _changes(self, view: View, for_gm: bool, seat: str) -> AsyncIterator[dict[str, object]]:
        yield {"retry": _RECONNECT_MILLISECONDS}
        feed = self._feeds.setdefault((view, for_gm), _Feed(self._gm if for_gm else self._players, view))
        look, last_sent = self._head, None
        while True:
            try:
                page = await feed.page(await look())
                current = page.get(seat, REVOKED) if isinstance(page, Pages) else page
                trouble = _LOCKED if for_gm and self._kept_waiting else ""
            except FightlogError as error:
                trouble = _LOCKED if isinstance(error, Busy) else str(error)
            if trouble:  # the players are not told why, as that could give away a secret
                current = as_text({"trouble": True} | ({"error": trouble} if for_gm else {}))
            if current != last_sent:
                yield {"data": current}
            if current == REVOKED:
                return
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
