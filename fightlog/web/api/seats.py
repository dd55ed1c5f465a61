"""The players' pages, and the GM's settings for their seats. A phone acts through `/api/do`."""

from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.requests import Request

from events.errors import NoSeat
from fightlog.fight import Fight
from fightlog.language.forms.model import Filled
from fightlog.seats.asking import SeatOdds, SeatReplay
from fightlog.seats.seat import Seat
from fightlog.seats.views import Own, Table
from fightlog.web.access import admit_seat, room_host, shared
from fightlog.web.admission.guard import WATCHING_SEAT
from fightlog.web.api.playing import Line
from fightlog.web.routing.decoding import Number
from fightlog.web.streams import Stream
from fightlog.web.views import PlayersView, players_view


class Phone(Struct):
    table: Table
    own: Own


class QRCode(Struct):
    svg: str
    link: str


async def table(request: Request) -> Stream[PlayersView]:
    return shared(request).stream(players_view, while_seated=request.scope.get(WATCHING_SEAT))


def _phones(fight: Fight) -> dict[str, Phone]:
    table, own = fight.seating().phones()
    return {seat: Phone(table, part) for seat, part in own.items()}


async def stream(request: Request) -> Stream[Phone]:
    """A browser's stream can't read an error's status, so a revoked seat is told in the stream."""
    try:
        seat = await admit_seat(request)
    except NoSeat:
        seat = "nobody's"
    return shared(request).stream(_phones, seat)


def as_line(seat: Seat, line: str | Filled) -> Line:
    return Line(line if isinstance(line, str) else seat.line(line))


def odds(seat: Seat, line: str | Filled) -> SeatOdds:
    return seat.odds(as_line(seat, line).line)


def playback(seat: Seat, entry: Number | None = None, chapter: Number | None = None) -> SeatReplay:
    return seat.playback(step=entry, chapter=chapter)


def approval(fight: Fight, asks_first: bool) -> None:
    fight.seating().ask_first(asks_first)


async def code(request: Request, link: Annotated[str, Meta(max_length=400)] = "") -> QRCode:
    """Of a seat's link, or else of the read-only view's."""
    if not link:
        public, token = request.app.state.public, request.app.state.players_token
        link = public.players_link(token) if public else f"http://{room_host(request)}/players"
    return QRCode(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"), link)
