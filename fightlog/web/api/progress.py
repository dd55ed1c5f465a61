"""Slow work for the pages. Each is a stream: how far it has come, and then the answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from starlette.requests import Request

from events.errors import FightlogError
from fightlog.language.forms.model import Filled
from fightlog.pages.evaluation import Evaluation, evaluation
from fightlog.queries.history.evenings import Evening
from fightlog.web.access import is_for_players, is_from_a_seat, shared
from fightlog.web.api.downloads import Exported, exported
from fightlog.web.api.playing import as_line
from fightlog.web.errors import Failure, failure
from fightlog.web.slow import LOOK_SECONDS, Job
from fightlog.web.streams import Message, Stream, message
from projections.forecasts.chances import Forecast
from projections.forecasts.margins import percent, points
from projections.forecasts.request import USUAL_MARGIN, ForecastRequest
from projections.forecasts.whatif import WhatIf

T = TypeVar("T")


class Progress(Struct, Generic[T], omit_defaults=True):
    done: float  # from 0 to 1
    answer: T | None = None
    so_far: T | None = None  # an estimate, which is still firming up


class ForecastShown(Struct):
    verdict: str
    wins: str
    margin: str
    death: str
    rounds: int
    falls: list[tuple[str, str]]
    difference: str
    about: str
    notes: list[str]


def with_progress(
    request: Request, work: Callable[[Job], Awaitable[T]], shown: Callable[[Any], T] | None = None
) -> Stream[Progress[T]]:
    """The stream is cancelled when the page leaves or the server stops, and the work with it.

    `shown` puts the job's estimates into the shape of its answer. The first is sent as soon as it is there.
    """
    job, _ = Job(), shared(request)  # which refuses while no fight is open, as a stream could not

    async def outcome() -> Progress[T] | Failure:
        try:
            return Progress(1, await work(job))
        except FightlogError as error:
            return failure(error, for_players=is_for_players(request))[0]

    async def messages() -> AsyncIterator[Message]:
        task, first = asyncio.create_task(outcome()), asyncio.create_task(job.has_begun.wait())
        try:
            while not task.done():
                so_far = shown(job.so_far) if shown and job.so_far else None
                yield message(Progress(round(job.done, 2), so_far=so_far))
                awaited: list[asyncio.Task[Any]] = [task, first] if shown and not so_far else [task]
                await asyncio.wait(awaited, timeout=LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            yield message(task.result())
        finally:
            job.give_up()
            task.cancel()
            first.cancel()

    return Stream(messages())


async def forecast(
    request: Request, encounter: str = "", change: tuple[str, ...] = (), seen: int | None = None
) -> Stream[Progress[ForecastShown]]:
    async def work(job: Job) -> ForecastShown:
        asked = ForecastRequest(encounter, change=change, margin=USUAL_MARGIN)
        return _forecast_shown(await shared(request).forecast(job, asked, seen=seen))

    return with_progress(request, work, _forecast_shown)


def _forecast_shown(made: Forecast) -> ForecastShown:
    return ForecastShown(
        made.verdict,
        percent(made.party_wins),
        points(made.margin),
        percent(made.any_death),
        made.rounds,
        [(each.name, percent(each.dropped)) for each in made.combatants if each.team == "party"],
        made.difference.summary if made.difference else "",
        made.about,
        list(made.notes),
    )


async def whatif(request: Request, change: tuple[str | Filled, ...]) -> Stream[Progress[WhatIf]]:
    async def work(job: Job) -> WhatIf:
        lines = await shared(request).read(lambda fight: [as_line(fight, each).line for each in change])
        return await shared(request).whatif(job, lines)

    return with_progress(request, work, lambda so_far: so_far)


async def review(
    request: Request, fight: str | None = None, players: bool = False
) -> Stream[Progress[Evaluation]]:
    async def work(job: Job) -> Evaluation:
        for_a_seat = is_from_a_seat(request)
        return evaluation(await shared(request).review(job, fight, players=players, for_a_seat=for_a_seat))

    return with_progress(request, work)


async def export(
    request: Request,
    format: str,
    players: bool = False,
    review: bool = False,
    fight: str | None = None,
    tonight: bool = False,
) -> Stream[Progress[Exported]]:
    part = Evening() if tonight else fight
    return with_progress(
        request, lambda job: exported(request, job, format, part, players=players, review=review)
    )
