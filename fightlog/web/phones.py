"""The routes that only a seat's own page uses. It acts through the interface for programs."""

from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import Response

from events.errors import NoSeat
from fightlog.fight import Fight
from fightlog.web.access import as_seat
from fightlog.web.answers import as_json, number_asked, shared
from fightlog.web.requests import DefenceChosen, LineRequest, body_of
from fightlog.web.shared import REVOKED, Pages, as_text, events


def views(fight: Fight) -> Pages:
    """What all the phones share is worked out and encoded once."""
    table, own = fight.seating().phones()
    common = as_text(table)
    return Pages({seat: f'{{"table":{common},"own":{as_text(part)}}}' for seat, part in own.items()})


async def stream(request: Request) -> Response:
    """A browser's stream can't read an error's status, so a revoked seat is told in the stream."""

    async def revoked() -> AsyncIterator[dict[str, object]]:
        yield {"data": REVOKED}

    try:
        return shared(request).stream(views, seat=await as_seat(request, lambda seat: seat.id))
    except NoSeat:
        return events(revoked())


async def defend(request: Request) -> Response:
    sent = await body_of(request, DefenceChosen)
    await as_seat(request, lambda seat: seat.defend(sent.attack, sent.defence), acts=True)
    return as_json({})


async def forgo(request: Request) -> Response:
    await body_of(request, dict)
    await as_seat(request, lambda seat: seat.forgo_resisting(), acts=True)
    return as_json({})


async def sheet(request: Request) -> Response:
    return as_json(await as_seat(request, lambda seat: seat.sheet()))


async def verbs(request: Request) -> Response:
    return as_json(await as_seat(request, lambda seat: seat.verbs()))


async def form(request: Request) -> Response:
    return as_json(await as_seat(request, lambda seat: seat.form(request.path_params["verb"])))


async def line(request: Request) -> Response:
    sent = (await body_of(request, LineRequest)).line
    return as_json(
        await as_seat(request, lambda seat: {"line": sent if isinstance(sent, str) else seat.line(sent)})
    )


async def odds(request: Request) -> Response:
    sent = (await body_of(request, LineRequest)).line
    return as_json(
        await as_seat(request, lambda seat: seat.odds(sent if isinstance(sent, str) else seat.line(sent)))
    )


async def completions(request: Request) -> Response:
    text = str((await body_of(request, LineRequest)).line)
    return as_json(await as_seat(request, lambda seat: [each._asdict() for each in seat.complete(text)]))


async def playback(request: Request) -> Response:
    step, chapter = number_asked(request, "entry"), number_asked(request, "chapter")
    return as_json(await as_seat(request, lambda seat: seat.playback(step=step, chapter=chapter)))
