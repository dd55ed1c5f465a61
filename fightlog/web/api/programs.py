"""What docs/interface.md promises to programs."""

from collections.abc import AsyncIterator
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import asdict
from starlette.requests import Request

from events.errors import FightlogError, Refusal
from fightlog.display import explanation_as_text
from fightlog.fight import Fight
from fightlog.results import ActionChoice, Reply, RoundReplay
from fightlog.seats.seat import Seat
from fightlog.web.access import as_seat, is_for_players, is_from_a_seat, shared
from fightlog.web.api.decoding import Number, number_in
from fightlog.web.errors import failure
from fightlog.web.middleware import SEAT_TOKEN
from fightlog.web.slow import Job, while_wanted
from fightlog.web.streams import Message, Stream, message
from projections.board.status import PlayersStatus, Status, WaitingShown
from projections.campaign.fights import FightRecord
from projections.explanations.explanation import Explanation
from projections.forecasts.chances import Forecast
from projections.forecasts.request import USUAL_RUNS, ForecastRequest
from projections.forecasts.review import Review
from projections.passages import Passage

SEEN = "Fightlog-Seen"


class Viewpoint(Struct, kw_only=True):
    players: bool = False


class Since(Viewpoint):
    since: Number | None = None


class Whose(Viewpoint):
    name: str


class WhyWanted(Viewpoint):
    question: str


class WhichFight(Viewpoint, kw_only=True):
    fight: str | None = None


class WhichReplay(WhichFight, kw_only=True):
    as_played: bool = False


class WhichRound(WhichReplay):
    round: Number


class ForecastKeys(Struct):
    encounter: str = ""
    at: int | None = None
    change: tuple[str, ...] = field(default=(), name="if")
    runs: int = USUAL_RUNS
    seed: str = ""
    tactics: str = "careful"
    foe_tactics: str = ""


class Do(Struct):
    line: str
    seen: int | str | None = None
    request: Annotated[str, Meta(max_length=64)] = ""
    first: Annotated[list[str], Meta(max_length=1)] = []


class Done(Struct):
    number: int
    text: str
    players_text: str
    written: bool
    waiting: bool = False


class Why(Struct):
    text: str
    explanation: Explanation


class SeatWanted(Struct):
    name: str


class SeatGiven(Struct):
    name: str
    token: str
    link: str


class SeatRevoked(Struct):
    name: str


class Verdict(Struct):
    id: str
    allow: bool


def status(fight: Fight, asked: Viewpoint) -> Status | PlayersStatus:
    return fight.players_status() if asked.players else fight.status()


async def seat_status(request: Request) -> PlayersStatus:
    request.state.headers[SEEN], board = await as_seat(request, lambda seat: (seat.seen(), seat.status()))
    return board


def log(fight: Fight, asked: Since) -> list[Passage]:
    return list(fight.log(asked.since or 0, players=asked.players))


def seat_log(seat: Seat, asked: Since) -> list[Passage]:
    return seat.log(asked.since or 0)


async def follow(request: Request, asked: Since) -> Stream[Passage]:
    """A stream that was cut goes on from the last event that it had."""
    resumed, served, players = request.headers.get("last-event-id"), shared(request), is_for_players(request)
    since = number_in("Last-Event-ID", resumed) if resumed else asked.since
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


def do(fight: Fight, sent: Do) -> Done:
    if isinstance(sent.seen, str) or sent.first:
        raise Refusal("`seen` is an entry's number, and `first` is only for a seat.")
    return _done(fight.do(sent.line, seen=sent.seen, request=sent.request))


def seat_do(seat: Seat, sent: Do) -> Done:
    done = seat.do(sent.line, first=sent.first, seen=sent.seen, request=sent.request)
    return Done(done.number, done.text, done.text if done.written else "", done.written, done.waiting)


def actions(fight: Fight, asked: Whose) -> list[ActionChoice]:
    return fight.actions(asked.name, players=asked.players)


def seat_actions(seat: Seat, asked: Whose) -> list[ActionChoice]:
    return seat.actions(asked.name)


def why(fight: Fight, asked: WhyWanted) -> Why:
    return Why(
        explanation_as_text(found := fight.history().explain(asked.question, players=asked.players)), found
    )


def seat_why(seat: Seat, asked: WhyWanted) -> Why:
    return Why(explanation_as_text(found := seat.explain(asked.question)), found)


async def replay(request: Request, asked: WhichReplay) -> RoundReplay:
    number, players = asked.round if isinstance(asked, WhichRound) else None, is_for_players(request)
    return await shared(request).read(
        lambda fight: fight.replay(number, fight=asked.fight, as_played=asked.as_played, players=players)
    )


async def replay_round(request: Request, asked: WhichRound) -> RoundReplay:
    return await replay(request, asked)


def fights(fight: Fight, asked: Viewpoint) -> list[FightRecord]:
    if asked.players:
        raise Refusal("The list of fights has no version for the players.")
    return fight.fights()


async def forecast(request: Request, asked: ForecastKeys) -> Forecast:
    if is_for_players(request):
        raise Refusal("A forecast has no version for the players.")
    return await while_wanted(request, shared(request).forecast(Job(), ForecastRequest(**asdict(asked))))


async def reviewed(request: Request, asked: WhichFight, job: Job) -> Review:
    """In the version that its sender may have."""
    players, for_a_seat = is_for_players(request), is_from_a_seat(request)
    return await shared(request).review(job, asked.fight, players=players, for_a_seat=for_a_seat)


async def review(request: Request, asked: WhichFight) -> Review:
    return await while_wanted(request, reviewed(request, asked, Job()))


async def give_seat(request: Request, sent: SeatWanted) -> SeatGiven:
    address = request.url.replace(hostname=request.app.state.address or request.url.hostname)
    name, token = await shared(request).use(lambda fight: fight.seating().give(sent.name))
    return SeatGiven(name, token, f"http://{address.netloc}/players#seat={token}")


def revoke_seat(fight: Fight, asked: SeatWanted) -> SeatRevoked:
    return SeatRevoked(fight.seating().revoke(asked.name))


def waiting(fight: Fight) -> list[WaitingShown]:
    return fight.seating().waiting()


def settle(fight: Fight, sent: Verdict) -> Done:
    if sent.allow:
        return _done(fight.seating().allow(sent.id))
    fight.seating().dismiss(sent.id)
    return Done(fight.head().number, "It is dismissed.", "", False)
