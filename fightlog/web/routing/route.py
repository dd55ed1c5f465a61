"""A row of the route table, and how it serves a request.

A handler is a plain function, whose annotations are the route's types. There are three kinds:

    def form(fight: Fight, verb: str) -> Form              runs in a worker thread, with the fight held
    def form(seat: Seat, verb: str) -> Form                likewise, with only what that seat may know
    async def odds(request: Request, line: str) -> Odds    takes the fight itself, when it needs it

The other parameters make a Struct, into which a POST's body is decoded, or else the path and the query. For a
seat, `players` is always true. What it returns is sent as JSON, unless it is a Response.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, Literal, NamedTuple, get_type_hints

import msgspec
from msgspec.structs import asdict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from fightlog.web.access import admit_seat, as_seat, is_from_a_seat, shared
from fightlog.web.routing.decoding import decoded

Handler = Callable[..., Any]


@cache
def takes(handler: Handler) -> type[msgspec.Struct]:
    hints, (_, *keys) = (
        get_type_hints(handler, include_extras=True),
        inspect.signature(handler).parameters.values(),
    )
    fields = [
        (key.name, hints[key.name], msgspec.NODEFAULT if key.default is key.empty else key.default)
        for key in keys
    ]
    name = handler.__name__.title().replace("_", "") + "Request"
    return msgspec.defstruct(name, fields, kw_only=True, rename=lambda key: key.removesuffix("_"))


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
        keys = asdict(await decoded(request, takes(handler)))
        if is_from_a_seat(request) and "players" in keys:
            keys["players"] = True
        work, request.state.headers = partial(handler, **keys), {}  # it may add to these
        if inspect.iscoroutinefunction(handler):
            answer = await work(request)
        elif is_from_a_seat(request):  # which is never handed the whole fight
            answer = await as_seat(request, work)
        else:
            answer = await (shared(request).read if self.work == "long" else shared(request).use)(work)
        if self.work == "write":
            shared(request).note_change()
        if isinstance(answer, Response):
            return answer
        return as_json({} if answer is None else answer, headers=request.state.headers)
