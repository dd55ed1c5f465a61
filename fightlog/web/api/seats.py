"""The players' pages, and the GM's settings for their seats. A phone acts through `/api/do`."""

from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.requests import Request

from events.errors import NoSeat
from fightlog.fight import Fight
from fightlog.language.forms.model import Form, VerbChoice
from fightlog.results import Defence
from fightlog.seats.asking import SeatOdds, SeatReplay
from fightlog.seats.seat import Seat
from fightlog.seats.views import Own, Table
from fightlog.web.access import admit_seat, shared
from fightlog.web.api.disputes import WhichChapter
from fightlog.web.api.playing import FormWanted, Line, LineOrForm, Suggestion
from fightlog.web.streams import Stream
from fightlog.web.views import PlayersView, players_view
from projections.explanations.explanation import Explanation


class Phone(Struct):
    table: Table
    own: Own


class DefenceChosen(Struct):
    attack: str
    defence: Defence


class Approval(Struct):
    asks_first: bool


class Link(Struct):
    link: Annotated[str, Meta(max_length=300)]


class QRCode(Struct):
    svg: str


async def table(request: Request) -> Stream[PlayersView]:
    return shared(request).stream(players_view)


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


def defend(seat: Seat, sent: DefenceChosen) -> None:
    seat.defend(sent.attack, sent.defence)


def forgo(seat: Seat) -> None:
    seat.forgo_resisting()


def sheet(seat: Seat) -> Explanation:
    return seat.sheet()


def verbs(seat: Seat) -> list[VerbChoice]:
    return seat.verbs()


def form(seat: Seat, asked: FormWanted) -> Form:
    return seat.form(asked.verb)


def line(seat: Seat, sent: LineOrForm) -> Line:
    return Line(sent.line if isinstance(sent.line, str) else seat.line(sent.line))


def odds(seat: Seat, sent: LineOrForm) -> SeatOdds:
    return seat.odds(line(seat, sent).line)


def completions(seat: Seat, sent: Line) -> list[Suggestion]:
    return [Suggestion(*each) for each in seat.complete(sent.line)]


def playback(seat: Seat, asked: WhichChapter) -> SeatReplay:
    return seat.playback(step=asked.entry, chapter=asked.chapter)


def approval(fight: Fight, sent: Approval) -> None:
    fight.seating().ask_first(sent.asks_first)


async def code(request: Request, sent: Link) -> QRCode:
    return QRCode(segno.make_qr(sent.link).svg_inline(omitsize=True, light="#fff"))
