"""What the pages send."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request

from events.syntax import MOST
from fightlog.language.forms.model import Filled
from fightlog.readers.limits import FILE_BYTES, MEGABYTE
from fightlog.results import Defence, Question

T = TypeVar("T")

LINE_LIMIT = MEGABYTE
UPLOAD_LIMIT = FILE_BYTES * 4 // 3 + MEGABYTE  # it comes as Base64


class LineRequest(Struct, frozen=True):
    line: str | Filled


class OddsRequest(LineRequest, frozen=True):
    parry: Annotated[int, Meta(ge=0, le=MOST)] = 0


class Submission(LineRequest, frozen=True):
    seen: int
    request: str
    first: list[str | Filled] = []  # lines that go before it, all or nothing


class Answer(Struct, frozen=True):
    question: Question
    text: str | dict[str, Defence]
    every_die: bool = True  # or else the engine rolls those that a line has no key for


class ForecastWanted(Struct, frozen=True):
    encounter: str = ""
    change: tuple[str, ...] = ()
    seen: int | None = None


class DefenceChosen(Struct, frozen=True):
    attack: str
    defence: Defence


class WaitingChosen(Struct, frozen=True):
    id: str


class Approval(Struct, frozen=True):
    asks_first: bool


class Link(Struct, frozen=True):
    link: Annotated[str, Meta(max_length=300)]


class Seen(Struct, frozen=True):
    seen: int


class RosterUpload(Struct, frozen=True):
    source: str  # a file's name, or a built-in roster's if there is no data
    data: bytes | None = None
    counts: dict[str, int] | None = None  # how many of each to add; without it, only a preview
    side: str = ""
    hidden: bool = False
    talents: bool = False
    encounter: str = ""
    seen: int = 0


class TableUpload(Struct, frozen=True):
    source: str
    data: bytes
    weapon: str = ""
    critical: str = ""
    sheet: str = ""
    seen: int | None = None
    encoding: str = ""


class FileChoice(Struct, frozen=True):
    name: str
    is_new: bool = False


async def body_of(request: Request, shape: type[T], limit: int = LINE_LIMIT) -> T:
    # A browser sends JSON across sites only after a CORS preflight, which this server never grants.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    too_large = HTTPException(
        413, f"That is larger than the limit of {min(limit, FILE_BYTES) // MEGABYTE} MB."
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:18]) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"That request can't be read: {error}") from None
