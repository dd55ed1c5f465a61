"""Each route of the interface, for the GM and for a seat."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from events.errors import FightlogError, Refusal
from events.text import quote_input
from fightlog.display import explanation_as_text
from fightlog.fight import Fight
from fightlog.web.access import as_seat, is_from_a_seat
from fightlog.web.answers import as_json, change, number_asked, number_given, number_in, reply, shared
from fightlog.web.api.wire import Do, Done, Failure, SeatGiven, SeatRevoked, SeatWanted, Verdict, Why
from fightlog.web.middleware import SEAT_TOKEN
from fightlog.web.requests import body_of
from fightlog.web.shared import as_text, events
from fightlog.web.slow import Job, while_wanted
from projections.explanations.explanation import Explanation
from projections.forecasts.request import ForecastRequest
from projections.forecasts.review import Review

T = TypeVar("T")
SEEN = "Fightlog-Seen"


def _is_set(request: Request, flag: str) -> bool:
    return request.query_params.get(flag, "false").lower() not in ("false", "0", "no", "off")


def _for_players(request: Request) -> bool:
    return is_from_a_seat(request) or _is_set(request, "players")


def _since(request: Request) -> int | None:
    return number_asked(request, "since")


async def _read(request: Request, work: Callable[[Fight], object]) -> Response:
    return as_json(await shared(request).read(work))


async def status(request: Request) -> Response:
    return await reply(request, Fight.players_status if _for_players(request) else Fight.status)


async def seat_status(request: Request) -> Response:
    seen, board = await as_seat(request, lambda seat: (seat.seen(), seat.status()))
    response = as_json(board)
    response.headers[SEEN] = seen
    return response


async def log(request: Request) -> Response:
    since, players = _since(request) or 0, _for_players(request)
    return await _read(request, lambda fight: list(fight.log(since, players=players)))


async def seat_log(request: Request) -> Response:
    since = _since(request) or 0
    return as_json(await as_seat(request, lambda seat: seat.log(since)))


async def follow(request: Request) -> Response:
    """A stream that was cut goes on from the last event that it had."""
    resumed, fight = request.headers.get("last-event-id"), shared(request)
    since = number_given("Last-Event-ID", resumed) if resumed else _since(request)
    players = _for_players(request)
    use: Callable[[Callable[[Fight], T]], Awaitable[T]] = fight.for_players if players else fight.read
    if is_from_a_seat(request):
        await as_seat(request, lambda seat: None)
    news = await use(lambda opened: opened.history().news(since, players=players))

    def latest(opened: Fight) -> list[dict[str, object]]:
        if is_from_a_seat(request):
            opened.seating().seat(request.scope[SEAT_TOKEN])  # which may have been revoked
        return [
            {"id": str(each.entry if each.lines else each.entry - 1), "data": as_text(each)}
            for each in news()
        ]

    async def messages() -> AsyncIterator[dict[str, object]]:
        try:
            async for _ in fight.versions():
                for message in await use(latest):
                    yield message
        except FightlogError as error:
            yield {"event": "failure", "data": as_text(failure(request, error))}

    return events(messages())


def failure(request: Request, error: FightlogError) -> Failure:
    """The players are not told what is wrong with the file, as that could give away a secret."""
    if isinstance(error, Refusal):
        return Failure(str(error), error.code)
    hidden = "The fight's file can't be used just now. Tell the GM."
    return Failure(hidden if _for_players(request) else str(error), "file-problem")


async def do(request: Request) -> Response:
    sent = await body_of(request, Do)
    if isinstance(seen := sent.seen, str) or sent.first:
        raise Refusal("`seen` is an entry's number, and `first` is only for a seat.")

    def carry_out(fight: Fight) -> Done:
        done = fight.do(sent.line, seen=seen, request=sent.request)
        return Done(done.number, done.text, done.players_text, done.written)

    return await change(request, carry_out)


async def seat_do(request: Request) -> Response:
    sent = await body_of(request, Do)
    done = await as_seat(
        request,
        lambda seat: seat.do(sent.line, first=sent.first, seen=sent.seen, request=sent.request),
        acts=True,
    )
    return as_json(
        Done(done.number, done.text, done.text if done.written else "", done.written, done.waiting)
    )


async def actions(request: Request) -> Response:
    name, players = request.path_params["name"], _for_players(request)
    return await reply(request, lambda fight: fight.actions(name, players=players))


async def seat_actions(request: Request) -> Response:
    return as_json(await as_seat(request, lambda seat: seat.actions(request.path_params["name"])))


def _why(explanation: Explanation) -> Why:
    return Why(explanation_as_text(explanation), explanation)


async def why(request: Request) -> Response:
    question, players = request.path_params["question"], _for_players(request)
    return await _read(request, lambda fight: _why(fight.history().explain(question, players=players)))


async def seat_why(request: Request) -> Response:
    return as_json(await as_seat(request, lambda seat: _why(seat.explain(request.path_params["question"]))))


async def replay(request: Request) -> Response:
    if is_from_a_seat(request):
        await as_seat(request, lambda seat: None)
    number = number_in(request.path_params["round"]) if request.path_params else None
    which, as_played = request.query_params.get("fight"), _is_set(request, "as_played")
    players = _for_players(request)
    return await _read(
        request, lambda fight: fight.replay(number, fight=which, as_played=as_played, players=players)
    )


async def fights(request: Request) -> Response:
    if _for_players(request):
        raise Refusal("The list of fights has no version for the players.")
    return await _read(request, Fight.fights)


def _whole_number(key: str, text: str) -> int:
    if not re.fullmatch("-?[0-9]{1,18}", text):
        raise HTTPException(400, f"`{key}` is a whole number, and {quote_input(text)} is not.")
    return int(text)


async def forecast(request: Request) -> Response:
    if _for_players(request):
        raise Refusal("A forecast has no version for the players.")
    query = request.query_params
    given: dict[str, Any] = {
        **{key: query[key] for key in ("encounter", "seed", "tactics", "foe_tactics") if key in query},
        **{key: _whole_number(key, query[key]) for key in ("at", "runs") if key in query},
    }
    asked = ForecastRequest(change=tuple(query.getlist("if")), **given)
    return as_json(await while_wanted(request, shared(request).forecast(Job(), asked)))


async def reviewer(request: Request) -> Callable[[Job], Coroutine[Any, Any, Review]]:
    """What makes the review that was asked for, in the version that its sender may have."""
    if for_a_seat := is_from_a_seat(request):
        await as_seat(request, lambda seat: None)
    which, players = request.query_params.get("fight"), _for_players(request)
    return partial(shared(request).review, which=which, players=players, for_a_seat=for_a_seat)


async def review(request: Request) -> Response:
    reviewed = await reviewer(request)
    return as_json(await while_wanted(request, reviewed(Job())))


async def give_seat(request: Request) -> Response:
    sent = await body_of(request, SeatWanted)
    address = request.url.replace(hostname=request.app.state.address or request.url.hostname)

    def give(fight: Fight) -> SeatGiven:
        name, token = fight.seating().give(sent.name)
        return SeatGiven(name, token, f"http://{address.netloc}/players#seat={token}")

    return await change(request, give)


async def revoke_seat(request: Request) -> Response:
    return await change(
        request, lambda fight: SeatRevoked(fight.seating().revoke(request.path_params["name"]))
    )


async def waiting(request: Request) -> Response:
    return await reply(request, lambda fight: fight.seating().waiting())


async def settle(request: Request) -> Response:
    sent = await body_of(request, Verdict)

    def carry_out(fight: Fight) -> Done:
        if sent.allow:
            done = fight.seating().allow(sent.id)
            return Done(done.number, done.text, done.players_text, done.written)
        fight.seating().dismiss(sent.id)
        return Done(fight.head().number, "It is dismissed.", "", False)

    return await change(request, carry_out)
