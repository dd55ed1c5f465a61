"""What the GM screen sends."""

from typing import TypeVar

import msgspec
from msgspec import Struct, field
from starlette.exceptions import HTTPException
from starlette.requests import Request

from fightlog.language.writer import quote
from fightlog.readers.limits import FILE_BYTES, MEGABYTE
from fightlog.results import Question

T = TypeVar("T")

LINE_LIMIT = MEGABYTE
UPLOAD_LIMIT = FILE_BYTES * 4 // 3 + MEGABYTE  # it comes as Base64


class Form(Struct, frozen=True):
    """A filled-in form, which is only another way to write a line."""

    verb: str
    arguments: list[str] = field(default_factory=list, name="words")
    keys: dict[str, str] = {}
    without: list[str] = []  # the keys to take away

    def line(self) -> str:
        pairs = (f"{key}={quote(value)}" for key, value in self.keys.items())
        return " ".join(
            [self.verb, *map(quote, self.arguments), *pairs, *(f"-{key}" for key in self.without)]
        )


class LineRequest(Struct, frozen=True):
    line: str | Form

    @property
    def text(self) -> str:
        return self.line if isinstance(self.line, str) else self.line.line()


class Submission(LineRequest, frozen=True):
    seen: int
    request: str


class Answer(Struct, frozen=True):
    question: Question
    text: str
    request: str


class RosterUpload(Struct, frozen=True):
    source: str  # a file's name, or a built-in roster's if there is no data
    data: bytes | None = None
    counts: dict[str, int] | None = None  # how many of each to add; without it, only a preview
    side: str = ""
    hidden: bool = False
    talents: bool = False
    seen: int = 0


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
