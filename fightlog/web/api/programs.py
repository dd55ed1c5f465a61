"""What docs/interface.md promises to programs."""

from collections.abc import AsyncIterator
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from events.errors import FightlogError, Refusal
from fightlog.display import explanation_as_text
from fightlog.fight import Fight
from fightlog.language.forms.model import Advice
from fightlog.results import ActionChoice, Reply, RoundReplay
from fightlog.seats.seat import Seat
from fightlog.web.access import SEEN, as_seat, is_for_players, is_from_a_seat, room_host, shared
from fightlog.web.admission.guard import SEAT_TOKEN
from fightlog.web.admission.links import seat_link
from fightlog.web.errors import FormRefused, failure
from fightlog.web.routing.decoding import Number, number_in
from fightlog.web.slow import Job, while_wanted
from fightlog.web.streams import Message, Stream, message
from projections.board.status import PlayersStatus, Status, WaitingShown
from projections.campaign.fights import FightRecord
from projections.explanations.explanation import Explanation
from projections.forecasts.chances import Forecast
from projections.forecasts.request import USUAL_MARGIN, ForecastRequest
from projections.forecasts.review import Review
from projections.forecasts.whatif import WhatIf
from projections.passages import Passage

Id = Annotated[str, Meta(max_length=64)]
First = Annotated[tuple[str, ...], Meta(max_length=1)]


class Done(Struct):
    number: int
    text: str
    players_text: str
    written: bool
    waiting: bool = False


class Why(Struct):
    text: str
    explanation: Explanation


class SeatGiven(Struct):
    name: str
    token: str
    link: str


class SeatRevoked(Struct):
    name: str


def status(fight: Fight, players: bool = False) -> Status | PlayersStatus:
    return fight.players_status() if players else fight.status()


async def seat_status(request: Request) -> PlayersStatus:
    request.state.headers[SEEN], board = await as_seat(request, lambda seat: (seat.seen(), seat.status()))
    return board


def log(fight: Fight, since: Number = 0, players: bool = False) -> list[Passage]:
    return list(fight.log(since, players=players))


def seat_log(seat: Seat, since: Number = 0) -> list[Passage]:
    return seat.log(since)


async def follow(request: Request, since: Number | None = None, players: bool = False) -> Stream[Passage]:
    """A stream that was cut goes on from the last event that it had."""
    resumed, served = request.headers.get("last-event-id"), shared(request)
    since = number_in("Last-Event-ID", resumed) if resumed else since
    use = served.for_players if players else served.read
    news = await use(lambda fight: fight.history().news(since, players=players))

    def latest(fight: Fight) -> list[Message]:
        if is_from_a_seat(request):
            fight.seating().seat(request.scope[SEAT_TOKEN])  # which may have been revoked
        return [{"id": str(each.entry if each.lines else each.entry - 1), **message(each)} for each in news()]

    async def messages() -> AsyncIterator[Message]:
        try:
            async for _ in served.versions():
                for each in await use(latest):
                    yield each
        except FightlogError as error:
            yield message(failure(error, for_players=players)[0])

    return Stream(messages())


def _done(reply: Reply) -> Done:
    return Done(reply.number, reply.text, reply.players_text, reply.written)


def do(fight: Fight, line: str, seen: int | str | None = None, request: Id = "", first: First = ()) -> Done:
    if isinstance(seen, str) or first:
        raise Refusal("`seen` is an entry's number, and `first` is only for a seat.")
    try:
        return _done(fight.do(line, seen=seen, request=request))
    except Refusal as refusal:  # whoever sends lines is advised in the language
        raise FormRefused(refusal.code, Advice(str(refusal), [])) from None


def seat_do(
    seat: Seat, line: str, seen: int | str | None = None, request: Id = "", first: First = ()
) -> Done:
    done = seat.do(line, first=first, seen=seen, request=request)
    return Done(done.number, done.text, done.text if done.written else "", done.written, done.waiting)


def actions(fight: Fight, name: str, players: bool = False) -> list[ActionChoice]:
    return fight.actions(name, players=players)


def seat_actions(seat: Seat, name: str) -> list[ActionChoice]:
    return seat.actions(name)


def why(fight: Fight, question: str, players: bool = False) -> Why:
    return Why(explanation_as_text(found := fight.history().explain(question, players=players)), found)


def seat_why(seat: Seat, question: str) -> Why:
    return Why(explanation_as_text(found := seat.explain(question)), found)


async def replay(
    request: Request,
    round: Number | None = None,
    fight: str | None = None,
    as_played: bool = False,
    players: bool = False,
) -> RoundReplay:
    return await shared(request).read(
        lambda opened: opened.replay(round, fight=fight, as_played=as_played, players=players)
    )


def fights(fight: Fight, players: bool = False) -> list[FightRecord]:
    if players:
        raise Refusal("The list of fights has no version for the players.")
    return fight.fights()


async def forecast(
    request: Request,
    encounter: str = "",
    at: int | None = None,
    if_: tuple[str, ...] = (),
    runs: int | None = None,
    margin: float | None = None,
    seed: str = "",
    tactics: str = "careful",
    foe_tactics: str = "",
) -> Forecast:
    if is_for_players(request):
        raise Refusal("A forecast has no version for the players.")
    asked = ForecastRequest(encounter, at, if_, runs, seed, tactics, foe_tactics, margin)
    return await while_wanted(request, shared(request).forecast(Job(), asked))


async def review(request: Request, fight: str | None = None, players: bool = False) -> Review:
    work = shared(request).review(Job(), fight, players=players, for_a_seat=is_from_a_seat(request))
    return await while_wanted(request, work)


async def whatif(
    request: Request, if_: tuple[str, ...] = (), fight: str | None = None, margin: float = USUAL_MARGIN
) -> WhatIf:
    if is_for_players(request):
        raise Refusal("`whatif` has no version for the players.")
    job = Job()
    try:
        return await while_wanted(request, shared(request).whatif(job, if_, fight, margin))
    finally:
        job.give_up()


async def give_seat(request: Request, name: str) -> SeatGiven:
    seated, token = await shared(request).use(lambda fight: fight.seating().give(name))
    public = request.app.state.public
    return SeatGiven(
        seated, token, public.seat_link(token) if public else seat_link(room_host(request), token)
    )


def revoke_seat(fight: Fight, name: str) -> SeatRevoked:
    return SeatRevoked(fight.seating().revoke(name))


def waiting(fight: Fight) -> list[WaitingShown]:
    return fight.seating().waiting()


def settle(fight: Fight, id: str, allow: bool) -> Done:
    if allow:
        return _done(fight.seating().allow(id))
    fight.seating().dismiss(id)
    return Done(fight.head().number, "It is dismissed.", "", False)
