"""What every roster comes down to: named sheets, and notes on how they were read."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.errors import Refusal
from events.setup.combatants import Add, Sheet
from events.syntax import Syntax
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.values import tidy

HP_A_WOUND = 5


class Recruit(Struct, frozen=True):
    name: str
    sheet: Sheet
    count: int = 1
    lost: int = 0  # hit points
    notes: tuple[str, ...] = ()  # what was guessed or ignored


class Roster(Struct, frozen=True):
    source: str
    kind: str  # the format, in words
    recruits: tuple[Recruit, ...]
    notes: tuple[str, ...] = ()


def _words(struct: type[Struct]) -> dict[str, Syntax]:
    hints = get_type_hints(struct, include_extras=True)
    return {
        field.encode_name: word
        for field in msgspec.structs.fields(struct)
        for word in get_args(hints[field.name])
        if isinstance(word, Syntax)
    }


SHEET_WORDS = _words(Sheet)
COUNT = _words(Add)["count"]


def in_range(number: int, word: Syntax, what: str) -> int:
    if not word.low <= number <= word.high:
        raise Refusal(f"{what} is {number:,}, but must be from {word.low:,} to {word.high:,}.")
    return number


def sheet_of(values: Mapping[str, Any], where: str) -> Sheet:
    """A sheet from values keyed as `add` stores them, held to the same ranges."""
    if "wounds" not in values and "hp" not in values:
        raise Refusal(f"{where}: neither Wounds nor hit points are given. Give one of them.")
    for name, value in values.items():
        if SHEET_WORDS[name].kind == "number":
            in_range(value, SHEET_WORDS[name], f"{where}: {name.replace('_', '-')}")
    return msgspec.convert(values, Sheet)


def label(text: str, what: str) -> str:
    """A name or a side, printable and short enough."""
    text = printable(text)
    if not text:
        raise Refusal(f"{what} is missing. Give one.")
    if len(text) > limits.NAME_LETTERS:
        raise Refusal(
            f"{what} {quote_input(text)} is longer than the limit of {limits.NAME_LETTERS} letters. Shorten it."
        )
    return text


def printable(text: str) -> str:
    return " ".join("".join(filter(str.isprintable, tidy(text))).split())


def check_count(recruits: int, source: str) -> None:
    if recruits > limits.RECRUITS:
        raise Refusal(f"{source} is past the limit of {limits.RECRUITS:,} combatants. Split it.")


def numbered_apart(recruits: Iterable[Recruit]) -> tuple[Recruit, ...]:
    """Tell namesakes apart, for formats in which they are usual and that nobody edits by hand."""
    apart: dict[str, Recruit] = {}
    for recruit in recruits:
        name, number = recruit.name, 1
        while name.casefold() in apart:
            number += 1
            name = f"{recruit.name[: limits.NAME_LETTERS - 5].rstrip()} {number}"
        if number > 1:
            recruit = replace(recruit, name=name, notes=(*recruit.notes, "numbered, as its name is taken"))
        apart[name.casefold()] = recruit
    return tuple(apart.values())
