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
    is_total: bool = False

    @property
    def source(self) -> str:
        return entries_named(self.entries, most=len(self.entries)) if self.entries else ""


class Section(Struct, frozen=True):
    title: str
    rows: list[Row] = []
    remarks: list[str] = []
    is_aside: bool = False  # it played no part in the outcome


class Explanation(Struct, frozen=True):
    heading: str
    notes: list[str]
    sections: list[Section]


def total_row(value: str, label: str) -> Row:
    return Row(f"= {value}", label, is_total=True)


def term_rows(rulebook: Rulebook, terms: Iterable[Term], sources: Iterable[tuple[int, ...]]) -> list[Row]:
    return [
        Row(signed(term.value), rulebook.label(term), entries, rulebook.rule_behind(term))
        for term, entries in zip(terms, sources, strict=True)
    ]
