"""Tables that give each figure in parts, such as Initial, Advances, Total and Bonus, across or down."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from fightlog.readers.formats.values import keyword
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.blocks.lists import label_of
from fightlog.readers.rosters.vocabulary.figures import PARTS, total_of

_PARTS = {*PARTS, "bonus"}
_HEADINGS = {*_PARTS, "skill", "ap", "level", "damage", "group", "description", "notes"}
_FIGURE = re.compile(r"[+-]?\d+%?|-*")
_BETWEEN_CELLS = re.compile(r"[,;:]? (?=[-+\d])|[,;\t]")


def with_totals(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with only the total of each characteristic or skill, and the points of each armour."""
    for is_in_parts, run in groupby(_down(lines), _is_a_part):
        rows = list(run)
        if is_in_parts and len({len(_cells(row)) for row in rows}) == 1:
            names, *columns = zip(*map(_cells, rows), strict=True)
            totals = (total_of(dict(zip(names, column, strict=True))) or "-" for column in columns)
            rows = [Line(rows[0].number, " ".join(totals))] if PARTS & {*map(keyword, names)} else rows
        yield from rows


def _is_a_part(line: Line) -> bool:
    name, *figures = _cells(line)
    return len(figures) > 4 and keyword(name) in _PARTS and all(map(_FIGURE.fullmatch, figures))


def _down(lines: Iterable[Line]) -> Iterator[Line]:
    headings, has_pipes = list[str](), False
    for line in lines:
        name, *figures = _cells(line)
        row = dict(zip(headings, figures, strict=False))
        is_a_row = bool(line.cells) if has_pipes else len(figures) == len(headings)
        if found := _headings(line):
            headings, has_pipes = found, bool(line.cells)
            line = Line(line.number, name if label_of(name) else "")
        elif line.text and not is_a_row:
            headings = []
        elif points := row.pop("ap", ""):
            line = line._replace(text=f"{name} ({', '.join([f'{points} AP', *row.values()])})")
        # Where the headings repeat, so does the name, and the row holds several figures.
        elif name[:1].isalpha() and len(row) == len(figures) and re.match(r"\+?\d", total := total_of(row)):
            line = line._replace(text=f"{name} {total}")
        yield line


def _headings(line: Line) -> list[str]:
    """Those of the columns after the first, if this is a table's row of headings."""
    words = [keyword(word) for word in line.cells or re.split("[ ,;]+", line.text[:200], maxsplit=8)]
    if line.cells:
        is_heading = _HEADINGS.intersection(words[1:]) and "ws" not in words
        return words[1:] if is_heading and not any(map(str.isdigit, line.text)) else []
    words = words if words[0] in _PARTS else words[1:]  # the first column may have no heading
    return words if len(words) > 1 and _PARTS.issuperset(words) else []


def _cells(line: Line) -> list[str]:
    return list(line.cells) or _BETWEEN_CELLS.split(line.text[:400])
