"""The shape of an answer to `why`, for a terminal or a page."""

from collections.abc import Iterable

from msgspec import Struct

from core.engine.book import Rulebook
from events.dice import Term
from events.text import entries_named, signed


class Row(Struct, frozen=True):
    value: str
    label: str
    entries: tuple[int, ...] = ()  # where it came from
    rule: str = ""

    @property
    def source(self) -> str:
        return entries_named(self.entries, most=len(self.entries)) if self.entries else ""


class Section(Struct, frozen=True):
    title: str
    rows: list[Row] = []
    remarks: list[str] = []


class Explanation(Struct, frozen=True):
    heading: str
    notes: list[str]
    sections: list[Section]


def term_rows(rulebook: Rulebook, terms: Iterable[Term], sources: Iterable[tuple[int, ...]]) -> list[Row]:
    return [
        Row(signed(term.value), rulebook.label(term), entries, rulebook.rule_behind(term))
        for term, entries in zip(terms, sources, strict=True)
    ]
