"""What the interface takes and gives, besides the types that `Fight` returns."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.explanations.explanation import Explanation


class Do(Struct, frozen=True):
    line: str
    seen: int | str | None = None
    request: Annotated[str, Meta(max_length=64)] = ""
    first: Annotated[list[str], Meta(max_length=1)] = []


class Done(Struct, frozen=True):
    number: int
    text: str
    players_text: str
    written: bool
    waiting: bool = False


class Why(Struct, frozen=True):
    text: str
    explanation: Explanation


class SeatWanted(Struct, frozen=True):
    name: str


class SeatGiven(Struct, frozen=True):
    name: str
    token: str
    link: str


class SeatRevoked(Struct, frozen=True):
    name: str


class Verdict(Struct, frozen=True):
    id: str
    allow: bool


class Failure(Struct, frozen=True):
    error: str
    code: str
