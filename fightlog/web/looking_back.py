"""The routes for disputes: one entry laid open, the replay, and the corrections in force."""

from starlette.requests import Request
from starlette.responses import Response

from fightlog.web import views
from fightlog.web.answers import as_json, number_asked, number_in, reply, shared


async def entry(request: Request) -> Response:
    number = number_in(request.path_params["number"])
    return await reply(request, lambda fight: views.entry_view(fight, number))


async def parried(request: Request) -> Response:
    """Without an amount, how much could have been given up; with one, the lines that would do it."""
    number, amount = number_in(request.path_params["number"]), number_asked(request, "amount")
    if amount is None:
        return await reply(request, lambda fight: {"limit": fight.screen().parry_limit(number)})
    return await reply(request, lambda fight: {"lines": fight.screen().had_parried(number, amount)})


async def hearing(request: Request) -> Response:
    number = number_in(request.path_params["number"])
    return as_json(await shared(request).read(lambda fight: fight.screen().hearing(number)))


async def playback(request: Request) -> Response:
    entry, chapter = number_asked(request, "entry"), number_asked(request, "chapter")
    return as_json(
        await shared(request).read(lambda fight: fight.history().playback(entry=entry, chapter=chapter))
    )


async def disputes(request: Request) -> Response:
    return as_json(await shared(request).read(lambda fight: fight.screen().disputes()))
