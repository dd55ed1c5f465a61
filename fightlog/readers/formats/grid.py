"""Rows of text cells, the common form into which every kind of spreadsheet is read."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fightlog.readers import limits

IsHeader = Callable[[Sequence[str]], bool]
HEADER_SEARCH_ROWS = 200  # rows from the top


class Row(NamedTuple):
    number: int  # in the file, for messages
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    source: str  # the file, and the sheet if it has several
    rows: tuple[Row, ...]  # empty rows are left out
    sheet: str = ""

    def header(self, is_header: IsHeader) -> int | None:
        """The index of the first row that passes for a header."""
        return next(
            (at for at, row in enumerate(self.rows[:HEADER_SEARCH_ROWS]) if is_header(row.cells)), None
        )


def build_grid(rows: Iterable[tuple[int, Sequence[str]]], source: str, sheet: str = "") -> Grid:
    kept: list[Row] = []
    count = 0
    for number, cells in rows:
        if not any(cells):
            continue
        kept.append(Row(number, tuple(cells[: limits.COLUMNS])))
        count += len(cells) - cells.count("")
        check_dimensions(source, len(kept), len(cells) if any(cells[limits.COLUMNS :]) else 0, count)
    return Grid(source, tuple(kept), sheet)


def check_dimensions(source: str, rows: int, columns: int, cells: int) -> None:
    limits.check(source, rows, limits.ROWS, "rows")
    limits.check(source, columns, limits.COLUMNS, "columns")
    limits.check(source, cells, limits.CELLS, "cells")


def extra_cells_error(row: Row, header: Row) -> str:
    """A message if the row has more cells than the header, as its values may be in the wrong columns."""
    if not any(row.cells[len(header.cells) :]):
        return ""
    return f"{len(row.cells)} cells for {len(header.cells)} headings. Quote text that has separators"
