"""Entries in one word: `55-62`, `55,57`, `last`, and `p120` for the players' passage."""

import re
from collections.abc import Iterable
from typing import Self

from events.base import Command
from events.errors import Refusal
from events.text import quote_input
from fightlog.language.grammar import Scene
from fightlog.language.limits import MOST_ENTRIES
from fightlog.language.tokens import DASHES

LAST = "last"
_PART = re.compile(r"(p?)([0-9]{1,9})(?:-(p?)([0-9]{1,9}))?")


class Selection(int):
    """It stands in a correction where one entry would, until the line is expanded. It is never stored."""

    typed: str
    numbers: tuple[int, ...]
    listed: frozenset[int]  # those of them that were given one by one

    def __new__(cls, typed: str, numbers: Iterable[int], listed: Iterable[int] = ()) -> Self:
        numbers = tuple(sorted(set(numbers)))
        selection = super().__new__(cls, numbers[0])
        selection.typed, selection.numbers, selection.listed = typed, numbers, frozenset(listed)
        return selection


class Change(Command, tag="change", frozen=True):
    """What follows a selection in `fix`. It is read afresh against each entry."""

    words: str


def _plain(text: str) -> str:
    return text.translate(DASHES).lower()


def is_a_selection(text: str) -> bool:
    return _plain(text) == LAST or all(_PART.fullmatch(part) for part in _plain(text).split(","))


def is_of_passages(text: str) -> bool:
    return is_a_selection(text) and all(part.startswith("p") for part in _plain(text).split(","))


def selected(text: str, scene: Scene) -> int:
    """One entry, or else a Selection."""
    typed = _plain(text)
    if not is_a_selection(typed):
        raise Refusal(
            f"{quote_input(text)} is not an entry. Give its number, or several as in 55-62, 55,57 or last."
        )
    numbers, listed = list[int](), list[int]()
    for part in typed.split(","):
        found = scene.last_line() if part == LAST else _numbers(part, scene)
        numbers += found
        listed += found if part != LAST and "-" not in part else ()
        _require_few(len(numbers), text)
    return Selection(typed, numbers, listed) if len(set(numbers)) > 1 else numbers[0]


def entry_named(text: str, scene: Scene) -> int:
    """For where only one will do."""
    found = _PART.fullmatch(_plain(text))
    if not found or found[4]:
        raise Refusal(
            f"{quote_input(text)} is not one entry. Give its number, or the players' passage as in p12."
        )
    return scene.entry_of(int(found[2])) if found[1] else int(found[2])


def _numbers(part: str, scene: Scene) -> list[int]:
    found = _PART.fullmatch(part)
    assert found
    is_of_passages, first, last = bool(found[1]), int(found[2]), int(found[4] or found[2])
    if found[3] and not is_of_passages:
        raise Refusal(f"{quote_input(part)} runs from an entry to a passage. Give both ends the same way.")
    if last < first:
        raise Refusal(f"{quote_input(part)} runs backwards. Type {found[1]}{last}-{found[1]}{first}.")
    number_of = scene.entry_of if is_of_passages else scene.require_entry
    number_of(last)
    _require_few(last - first + 1, part)
    return [number_of(each) for each in range(first, last + 1)]


def _require_few(count: int, typed: str) -> None:
    if count > MOST_ENTRIES:
        raise Refusal(f"A selection has at most {MOST_ENTRIES} entries, and {quote_input(typed)} has more.")
