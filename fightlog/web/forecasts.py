"""The pages' routes for forecasts and reviews. Each is a stream: how far it has come, and then the answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response

from events.errors import FightlogError
from fightlog.pages.evaluation import evaluation
from fightlog.web import views
from fightlog.web.answers import shared
from fightlog.web.api import handlers
from fightlog.web.downloads import exported
from fightlog.web.requests import ForecastWanted, body_of
from fightlog.web.shared import as_text, events
from fightlog.web.slow import LOOK_SECONDS, Job
from projections.forecasts.request import ForecastRequest


def _with_progress(request: Request, work: Callable[[Job], Awaitable[object]]) -> Response:
    """The stream is cancelled when the page leaves or the server stops, and the work with it."""
    job = Job()

    async def outcome() -> object:
        try:
            return {"answer": await work(job)}
        except FightlogError as error:
            return handlers.failure(request, error)

    async def messages() -> AsyncIterator[dict[str, object]]:
        task = asyncio.create_task(outcome())
        try:
            while not task.done():
                yield {"data": as_text({"done": round(job.done, 2)})}
                await asyncio.wait([task], timeout=LOOK_SECONDS)
            yield {"data": as_text(task.result())}
        finally:
            task.cancel()

    return events(messages())


async def forecast(request: Request) -> Response:
    sent, served = await body_of(request, ForecastWanted), shared(request)

    async def work(job: Job) -> object:
        asked = ForecastRequest(sent.encounter, change=sent.change)
        return views.forecast_view(await served.forecast(job, asked, seen=sent.seen))

    return _with_progress(request, work)


async def review(request: Request) -> Response:
    reviewed = await handlers.reviewer(request)

    async def work(job: Job) -> object:
        return evaluation(await reviewed(job))

    return _with_progress(request, work)


async def reviewed_export(request: Request) -> Response:
    shared(request)  # which refuses while no fight is open, as a stream could not
    return _with_progress(request, lambda job: exported(request, job, review=True))
