"""What the GM screen sends."""

from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request

from events.storage.codec import UNREADABLE
from fightlog.language.writer import quote
from fightlog.readers.files import MEGABYTE, MOST_BYTES
from fightlog.service.dialogue import Question

T = TypeVar("T")

MOST_FOR_A_LINE = MEGABYTE
MOST_FOR_A_FILE = MOST_BYTES * 4 // 3 + MEGABYTE  # it comes as Base64


class Form(Struct, frozen=True):
    """A filled-in form, which is only another way to write a line."""

    verb: str
    words: list[str] = []
    keys: dict[str, str] = {}

    def line(self) -> str:
        pairs = (f"{key}={quote(value)}" for key, value in self.keys.items())
        return " ".join([self.verb, *map(quote, self.words), *pairs])


class Typed(Struct, frozen=True):
    line: str | Form

    @property
    def text(self) -> str:
        return self.line if isinstance(self.line, str) else self.line.line()


class Submission(Typed, frozen=True):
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
    seen: int = 0


async def body_of(request: Request, shape: type[T], limit: int = MOST_FOR_A_LINE) -> T:
    # Another site's page can't send JSON without asking first, and is never told yes.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    too_large = HTTPException(
        413, f"That is larger than the limit of {min(limit, MOST_BYTES) // MEGABYTE} MB."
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
    except UNREADABLE as error:
        raise HTTPException(400, f"That request can't be read: {error}") from None
