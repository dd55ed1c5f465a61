"""Find a stat block's characteristics: in rows, a cell to a line, or each heading before its figure."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers.formats.values import normalise, parse_integer
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.sheets.headings import field_of
from fightlog.readers.rosters.vocabulary import translations

SECOND_EDITION = {"a", "sb", "tb", "mag", "ip", "fp"}

_HEADINGS = {
    language: {word: name.lower() for word, name in translations.names("headings", language).items()}
    for language in translations.LANGUAGES
}
_EVERY_HEADING = {word for headings in _HEADINGS.values() for word in headings}
_WORD = re.compile(r"[^\s|,;:]+")
_FIGURE = re.compile(r"-+|[0-9]{1,4}[*%†]{0,2}")
_LIKE_A_FIGURE = re.compile(r"-+|\(?[+-]?[0-9].*")
_FEWEST = 5  # headings that make a stat block
_Row = tuple[int, list[str]]  # a line's index, and its words


@dataclass
class Table:
    """Headings and figures, in groups that should each have as many of the one as of the other."""

    language: str
    start: int  # line indexes
    end: int
    groups: list[tuple[list[str], list[tuple[int, str]]]] = field(default_factory=list)
    bracketed: list[str] = field(default_factory=list)  # as the (4) of 3 (4)
    is_paired: bool = False  # some line has both headings and figures

    @property
    def names(self) -> list[str]:
        return [name for names, _ in self.groups for name in names]

    @property
    def wants_figures(self) -> bool:
        return any(len(figures) < len(names) for names, figures in self.groups[-1:])


def find_tables(lines: Sequence[Line]) -> Iterator[Table]:
    rows = [(at, words) for at, line in enumerate(lines) if (words := _words(line.text))]
    first = 0
    while first < len(rows):
        if rows[first][1][0] not in _EVERY_HEADING:
            first += 1
            continue
        tables = (_table(rows, first, *each) for each in _HEADINGS.items() if rows[first][1][0] in each[1])
        found = (each for each in tables if "ws" in each[0].names and len(each[0].names) >= _FEWEST)
        table, first = next(found, (None, first + 1))
        if table:
            yield table


def read_scores(table: Table, lines: Sequence[Line], source: str) -> dict[str, int | None]:
    """Each characteristic, with None for a dash."""
    scores: dict[str, int | None] = {}
    for names, figures in table.groups:
        for at, word in figures:
            if not _FIGURE.fullmatch(word):
                raise Refusal(
                    f"{source}, line {lines[at].number}: {quote_input(word)} is not a figure. "
                    "Write a number or a dash."
                )
        new = set(names) - scores.keys()
        if not len(figures) == len(names) == len(new):
            at = figures[0][0] if figures else min(table.end, len(lines) - 1)
            raise Refusal(
                f"{source}, line {lines[at].number}: there are {len(figures)} figures for {len(new)} "
                "characteristics. Give one for each, with a dash for none."
            )
        if not table.is_paired:
            _check_columns(lines[table.start : figures[0][0] + 1], source)
        scores |= {
            name: parse_integer(word.rstrip("*%†")) for name, (_, word) in zip(names, figures, strict=True)
        }
    return scores


def _check_columns(lines: Sequence[Line], source: str) -> None:
    """The last line has figures. They are taken in order, so a blank cell would move those after it."""
    *_, headings, figures = (line for line in lines if _words(line.text))
    for heading, cell in zip(headings.cells, figures.cells, strict=False):
        if _words(heading) and not cell:
            raise Refusal(
                f"{source}, line {figures.number}: there is no figure under {quote_input(heading)}. "
                "Give one in each cell, with a dash for none."
            )


def stray_headings(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    """Each word that spoils a row of headings over figures, unless the row is a spreadsheet's."""
    for (line, words), (_, below) in pairwise((line, _words(line.text)) for line in lines if line.text):
        is_likely = below and not _EVERY_HEADING.isdisjoint(words) and _is_figures(below)
        for headings in _HEADINGS.values() if is_likely else ():
            strays = [word for word in words if word not in headings and not _is_figures([word])]
            if len(headings.keys() & words) > max(_FEWEST, 2 * len(strays)):
                yield from ((line, word) for word in strays if "name" not in map(field_of, strays))


def _words(text: str) -> list[str]:
    """None of a line such as `Secondary Profile`, which may stand in the middle of a table."""
    if not text or translations.lookup(text, "lists") == "Profile":
        return []
    return [word.removesuffix(".") for word in _WORD.findall(normalise(text[:400])) if word != "%"]


def _table(rows: list[_Row], first: int, language: str, headings: Mapping[str, str]) -> tuple[Table, int]:
    """The table that begins at a row, and the first row after it."""
    table, row = Table(language, rows[first][0], rows[first][0]), first
    while row < len(rows) and _goes_on(table, rows[row][1], headings):
        at, words = rows[row]
        table.is_paired |= words[0] in headings and not all(word in headings for word in words)
        for word in words:
            if word in headings and words[0] in headings:
                if not table.groups or table.groups[-1][1]:
                    table.groups.append(([], []))
                table.groups[-1][0].append(headings[word])
            elif word.startswith("(") and word.endswith(")"):
                table.bracketed.append(word)
            else:
                table.groups[-1][1].append((at, word))
        table.end, row = at + 1, row + 1
    return table, row


def _goes_on(table: Table, words: list[str], headings: Mapping[str, str]) -> bool:
    if words[0] not in headings:
        return table.wants_figures and bool(_FIGURE.fullmatch(words[0]) or _is_figures(words))
    name, names = headings[words[0]], table.names
    # A lone A before a table, or after a whole one, is somebody's name.
    is_a_name = (
        name in SECOND_EDITION and len(words) == 1 and (not names or ("w" in names and "a" not in names))
    )
    return (
        name not in names and not is_a_name and _is_figures([word for word in words if word not in headings])
    )


def _is_figures(words: list[str]) -> bool:
    return all(map(_LIKE_A_FIGURE.fullmatch, words))
