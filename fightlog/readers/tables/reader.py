"""Read one of the GM's attack or critical tables, telling its format from its content."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from events.errors import Refusal
from events.setup.equipment import AttackTable, CriticalTable
from events.text import printable, quote_input, suggestion
from fightlog.readers.formats import documents
from fightlog.readers.formats.delimited import read_delimited
from fightlog.readers.formats.files import check_size
from fightlog.readers.formats.grid import Grid, IsHeader, build_grid, check_dimensions
from fightlog.readers.formats.text import decode
from fightlog.readers.formats.values import cell_text, keyword, quoted_list, strip_code_fences
from fightlog.readers.formats.workbook import is_workbook, read_workbook
from fightlog.readers.tables import attack, critical

T = TypeVar("T", covariant=True)


class LoadedTable(NamedTuple, Generic[T]):
    table: T
    notes: tuple[str, ...]  # what was guessed or ignored


def read_attack_table(data: bytes, source: str, weapon: str, sheet: str = "") -> LoadedTable[AttackTable]:
    notes: list[str] = []
    headings = "armour types, such as 20 to 1 or at1 to at10"
    grid, start = _find(data, source, attack.is_header, headings, sheet, weapon, notes)
    return LoadedTable(attack.read_attack_grid(grid, start, weapon, notes), tuple(notes))


def read_critical_table(
    data: bytes, source: str, critical_type: str, sheet: str = ""
) -> LoadedTable[CriticalTable]:
    notes: list[str] = []
    headings = "Roll and A to E, or Roll, Severity and Effect"
    grid, start = _find(data, source, critical.is_header, headings, sheet, critical_type, notes)
    return LoadedTable(critical.read_critical_grid(grid, start, critical_type, notes), tuple(notes))


def _find(
    data: bytes, source: str, is_header: IsHeader, headings: str, sheet: str, name: str, notes: list[str]
) -> tuple[Grid, int]:
    """The grid that holds the table, and the index of its header."""
    source = printable(source)
    grids = _grids(data, source, is_header)
    asked = _sheet(grids, sheet, source) if sheet else grids
    found = [(grid, start) for grid in asked if (start := grid.header(is_header)) is not None]
    if not found:
        raise Refusal(f"{source} has no row of headings for this kind of table. It needs {headings}.")
    named = [(grid, start) for grid, start in found if keyword(grid.sheet) == keyword(name)] or found
    if len(named) > 1:
        raise Refusal(
            f"{source} has tables on {quoted_list(grid.sheet for grid, _ in named)}. Choose one with --sheet."
        )
    grid, start = named[0]
    if others := [other.sheet for other in asked if other is not grid]:
        notes.append(f"ignored the sheets {quoted_list(others)}")
    if start:
        notes.append(
            f"ignored the rows that begin {quoted_list(row.filled()[0] for row in grid.rows[:start])}"
        )
    return grid, start


def _sheet(grids: Sequence[Grid], sheet: str, source: str) -> list[Grid]:
    if named := [grid for grid in grids if grid.sheet.casefold() == sheet.casefold()]:
        return named
    advice = (
        suggestion(sheet, [printable(grid.sheet) for grid in grids if grid.sheet]) or "Leave out --sheet."
    )
    raise Refusal(f"{source} has no sheet {quote_input(sheet)}. {advice}")


def _grids(data: bytes, source: str, is_header: IsHeader) -> list[Grid]:
    check_size(data, source)
    if is_workbook(data, source):
        return read_workbook(data, source)
    text = strip_code_fences(decode(data, source))
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if documents.is_json(text):
        return _json_grids(documents.read_json(text, source), source, "")
    return [read_delimited(text, source, is_header)]


def _json_grids(value: Any, source: str, name: str) -> list[Grid]:
    """Every list of rows in a document, named for its key. An object keyed by ranges counts as one too."""
    if isinstance(value, list):
        return [_json_grid(value, source, name)]
    if not isinstance(value, dict):
        return []
    if len(value) > 1 and all(
        isinstance(row, dict) and any(map(str.isdigit, roll)) for roll, row in value.items()
    ):
        return [_json_grid([{"Roll": roll, **row} for roll, row in value.items()], source, name)]
    return [
        grid
        for heading, inner in value.items()
        for grid in _json_grids(inner, source, name if name and heading == "rows" else heading)
    ]


def _json_grid(items: list[Any], source: str, name: str) -> Grid:
    headings = list(dict.fromkeys(heading for item in items if isinstance(item, dict) for heading in item))
    check_dimensions(source, len(items), len(headings), len(items) * len(headings))

    def cells(item: Any) -> list[str]:
        if isinstance(item, dict):
            return [cell_text(item.get(heading)) for heading in headings]
        return [cell_text(cell) for cell in (item if isinstance(item, list) else [item])]

    return build_grid([(0, headings), *enumerate(map(cells, items), 1)], source, name)
