"""Rows of text cells: what every kind of spreadsheet comes down to."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from events.errors import Refusal
from fightlog.readers import limits

IsHeader = Callable[[Sequence[str]], bool]
HEADER_WITHIN = 200  # rows from the top


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    source: str  # the file, and the sheet if it has several
    rows: tuple[Row, ...]  # none is empty
    sheet: str = ""

    def header(self, is_header: IsHeader) -> int | None:
        """The index of the first row that passes for a header."""
        return next((at for at, row in enumerate(self.rows[:HEADER_WITHIN]) if is_header(row.cells)), None)


def grid_of(rows: Iterable[tuple[int, Sequence[str]]], source: str, sheet: str = "") -> Grid:
    kept: list[Row] = []
    count = 0
    for number, cells in rows:
        if not any(cells):
            continue
        kept.append(Row(number, tuple(cells[: limits.COLUMNS])))
        count += len(cells) - cells.count("")
        check_extent(source, len(kept), len(cells) if any(cells[limits.COLUMNS :]) else 0, count)
    return Grid(source, tuple(kept), sheet)


def check_extent(source: str, rows: int, columns: int, cells: int) -> None:
    for found, most, what in (
        (rows, limits.ROWS, "rows"),
        (columns, limits.COLUMNS, "columns"),
        (cells, limits.CELLS, "cells"),
    ):
        if found > most:
            raise Refusal(
                f"{source} is past the limit of {most:,} {what}. Save the part that you need by itself."
            )


def overrun(row: Row, header: Row) -> str:
    """What is wrong with a row that is longer than its header: its cells may all have slipped."""
    if not any(row.cells[len(header.cells) :]):
        return ""
    return f"{len(row.cells)} cells for {len(header.cells)} headings. Quote text that has separators"
