"""A seat's requests: which routes are open to them, who sent them, and how many may come."""

import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from fightlog.fight import Fight
from fightlog.web.answers import shared
from fightlog.web.middleware import SEAT_TOKEN

if TYPE_CHECKING:
    from fightlog.fight import Seat

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

WINDOW_SECONDS = 10
MOST_REQUESTS = 100  # in that time; a form asks for its line at each keystroke
MOST_ACTIONS = 20


def is_from_a_seat(request: Request) -> bool:
    return SEAT_TOKEN in request.scope


def by_sender(for_gm: Handler | None, for_seat: Handler | None) -> Handler:
    """Every route goes through this, so one is closed to seats until it is given a handler for them."""

    async def handle(request: Request) -> Response:
        if is_from_a_seat(request) and not for_seat:
            await as_seat(request, lambda seat: None)
            raise HTTPException(403, "That is not open to a seat.")
        if not (handler := for_seat if is_from_a_seat(request) else for_gm):
            raise HTTPException(401, "That needs a seat's token.")
        return await handler(request)

    return handle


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


async def as_seat(request: Request, work: "Callable[[Seat], T]", *, acts: bool = False) -> T:
    state, is_counted = request.app.state, False

    def with_seat(fight: Fight) -> T:
        nonlocal is_counted  # it is called again if the file is locked
        seat = fight.seating().seat(request.scope[SEAT_TOKEN])
        if not is_counted:
            is_counted = True
            state.requests.count(seat.id)
            if acts:
                state.actions.count(seat.id)
        return work(seat)

    outcome = await shared(request).for_players(with_seat)
    if acts:
        shared(request).note_change()
    return outcome
