"""What all handlers share: the open fight, and JSON in and out."""

import re
from collections.abc import Callable

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from events.errors import Refusal
from events.text import quote_input
from fightlog.fight import Fight
from fightlog.web.shared import SharedFight

_MOST_DIGITS = 20  # of an entry's number; Python refuses to read thousands


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def shared(request: Request) -> SharedFight:
    fight: SharedFight | None = request.app.state.shared
    if fight is None:
        raise HTTPException(409, "No fight is open yet. The GM chooses one on the first page.")
    return fight


async def reply(request: Request, work: Callable[[Fight], object]) -> Response:
    outcome = await shared(request).use(work)
    return as_json({} if outcome is None else outcome)


async def change(request: Request, work: Callable[[Fight], object]) -> Response:
    """Like `reply`, for work that may write."""
    response = await reply(request, work)
    shared(request).note_change()
    return response


def number_in(text: str) -> int:
    if not re.fullmatch("[0-9]+", text):
        raise HTTPException(404)
    if len(text) > _MOST_DIGITS:
        raise Refusal(f"There is no entry {quote_input(text)}.")
    return int(text)


def number_given(key: str, text: str) -> int:
    """In a query or a header. A path without its number is no address, but here the request is at fault."""
    if not re.fullmatch("[0-9]+", text):
        raise HTTPException(400, f"`{key}` is a whole number from 0 up, and {quote_input(text)} is not.")
    return number_in(text)


def number_asked(request: Request, key: str) -> int | None:
    return number_given(key, request.query_params[key]) if key in request.query_params else None
