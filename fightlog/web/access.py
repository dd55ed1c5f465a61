"""Who sent a request, what of the fight it may reach, and how many may come from a seat."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from fightlog.seats.seat import Seat
from fightlog.web.admission.guard import SEAT_TOKEN
from fightlog.web.shared import SharedFight

SEEN = "Fightlog-Seen"  # the header that tells a seat what it may send as `seen`

T = TypeVar("T")

WINDOW_SECONDS = 10
MOST_REQUESTS = 100  # in that time; a form asks for its line at each keystroke
MOST_ACTIONS = 20


class RateLimit:
    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock = most, clock
        self._times: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def count(self, seat: str) -> None:
        times, now = self._times[seat], self._clock()
        if len(times) == self._most and now - times[0] < WINDOW_SECONDS:
            advice = f"That is too many at once. Wait {WINDOW_SECONDS} seconds."
            raise HTTPException(429, advice, {"Retry-After": str(WINDOW_SECONDS)})
        times.append(now)


def shared(request: Request) -> SharedFight:
    fight: SharedFight | None = request.app.state.shared
    if fight is None:
        raise HTTPException(409, "No fight is open yet. The GM chooses one on the first page.")
    return fight


def room_host(request: Request) -> str:
    """With its port: where a phone in the room reaches the server, if it can."""
    return request.url.replace(hostname=request.app.state.address or request.url.hostname).netloc


def is_from_a_seat(request: Request) -> bool:
    return SEAT_TOKEN in request.scope


def is_set(request: Request, flag: str) -> bool:
    return request.query_params.get(flag, "false").lower() not in ("false", "0", "no", "off")


def is_for_players(request: Request) -> bool:
    return is_from_a_seat(request) or is_set(request, "players")


async def as_seat(request: Request, work: Callable[[Seat], T]) -> T:
    token = request.scope[SEAT_TOKEN]
    return await shared(request).for_players(lambda fight: work(fight.seating().seat(token)))


async def admit_seat(request: Request, *, acts: bool = False) -> str:
    """Check its token and count its request. Gives the seat's id."""
    seat = await as_seat(request, lambda seat: seat.id)
    request.app.state.requests.count(seat)
    if acts:
        request.app.state.actions.count(seat)
    return seat
