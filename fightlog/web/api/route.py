"""A row of the route table, and how it serves a request.

A handler is a plain function, whose annotations are the route's types. Its first parameter says how it runs:

    def form(fight: Fight, asked: FormWanted) -> Form       in a worker thread, with the fight held
    def seat_form(seat: Seat, asked: FormWanted) -> Form    likewise, with only what that seat may know
    async def odds(request: Request, sent: Aim) -> Odds     it takes the fight itself, when it needs it

The second, if it has one, is the decoded request. What it returns is sent as JSON, unless it is a Response.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, get_type_hints

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from fightlog.web.access import admit_seat, as_seat, is_from_a_seat, shared
from fightlog.web.api.decoding import Nothing, from_address, from_body

Handler = Callable[..., Any]


class Signature(NamedTuple):
    gives: Any
    runs_with: type
    takes: Any = Nothing


@cache
def signature(handler: Handler) -> Signature:
    hints = get_type_hints(handler)
    return Signature(hints.pop("return"), *hints.values())


def as_json(value: object, status: int = 200, headers: Any = None) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


class Route(NamedTuple):
    address: str  # its method and its path
    summary: str
    for_gm: Handler | None
    for_seat: Handler | None = None  # without one, it is closed to seats
    # No command waits for a long read. After a write, the streams look at once.
    work: Literal["short", "long", "write"] = "short"
    is_public: bool = False  # no token is needed or checked

    @property
    def method(self) -> str:
        return self.address.split()[0]

    @property
    def path(self) -> str:
        return self.address.split()[1]

    async def serve(self, request: Request) -> Response:
        if is_from_a_seat(request):
            if not self.is_public:
                await admit_seat(request, acts=self.work == "write")
            if not (handler := self.for_seat):
                raise HTTPException(403, "That is not open to a seat.")
        elif not (handler := self.for_gm):
            raise HTTPException(401, "That needs a seat's token.")
        _, runs_with, takes = signature(handler)
        asked = await from_body(request, takes) if request.method == "POST" else from_address(request, takes)
        request.state.headers = {}  # that the handler adds to its answer

        def work(first: object) -> Any:
            return handler(first) if takes is Nothing else handler(first, asked)

        if runs_with is Request:
            answer = await work(request)
        elif is_from_a_seat(request):  # a seat is never handed the whole fight
            answer = await as_seat(request, work)
        else:
            answer = await (shared(request).read if self.work == "long" else shared(request).use)(work)
        if self.work == "write":
            shared(request).note_change()
        if isinstance(answer, Response):
            return answer
        return as_json(Nothing() if answer is None else answer, headers=request.state.headers)
