"""Read the GM's attack and critical tables, telling each one's format from its content."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from events.errors import Refusal
from events.setup.equipment import AttackTable, CriticalTable
from events.text import printable, quote_input, suggestion
from fightlog.readers.formats import documents
from fightlog.readers.formats.delimited import read_delimited
from fightlog.readers.formats.files import check_size
from fightlog.readers.formats.grid import Grid, IsHeader, build_grid, check_dimensions
from fightlog.readers.formats.text import as_utf8, decode
from fightlog.readers.formats.values import cell_text, keyword, quoted_list, strip_code_fences
from fightlog.readers.formats.workbook import is_workbook, read_workbook
from fightlog.readers.tables import attack, critical

LAYOUTS = f"{attack.LAYOUTS} {critical.LAYOUTS}"
# ∑, ∏, π or ∫ as an old Mac saves them. In Windows-1252 the same bytes are ·, ¸, ¹ and º.
_MAC_SHORTHAND = re.compile(rb"[0-9][\xb7-\xba]|[ (][\xb8-\xba]")


class Kind(NamedTuple):
    is_header: IsHeader
    read: Callable[[Grid, int, str, list[str]], AttackTable | CriticalTable]
    layouts: str


ATTACK = Kind(attack.is_header, attack.read_attack_grid, attack.LAYOUTS)
CRITICAL = Kind(critical.is_header, critical.read_critical_grid, critical.LAYOUTS)


class LoadedTable(NamedTuple):
    table: AttackTable | CriticalTable
    notes: tuple[str, ...]  # what was guessed, ignored or not understood


def read_table(
    kind: Kind, data: bytes, source: str, name: str, sheet: str = "", encoding: str = ""
) -> LoadedTable:
    """The one table of this kind, for the weapon or the type of critical called `name`."""
    source = printable(source)
    grids = _grids(data, source, kind.is_header, sheet, encoding)
    found = [(grid, start) for grid in grids if (start := grid.header(kind.is_header)) is not None]
    if not found:
        raise Refusal(f"{source} has no row of headings for this kind of table. {kind.layouts}")
    named = [(grid, start) for grid, start in found if keyword(grid.sheet) == keyword(name)] or found
    if len(named) > 1:
        raise Refusal(
            f"{source} has tables on {quoted_list(grid.sheet for grid, _ in named)}. "
            "Choose one with --sheet, or name no table, to load them all."
        )
    grid, start = named[0]
    others = [other.sheet for other in grids if other is not grid]
    return _read(kind, grid, start, name, [f"ignored the sheets {quoted_list(others)}"] if others else [])


def read_every_table(
    data: bytes, source: str, sheet: str = "", encoding: str = ""
) -> Iterator[tuple[Grid, LoadedTable | None]]:
    """Each sheet, with its table of either kind if it has one. The tables have no names yet."""
    for grid in _grids(data, printable(source), _is_any_header, sheet, encoding):
        if (start := grid.header(_is_any_header)) is None:
            yield grid, None
        else:
            kind = CRITICAL if critical.is_header(grid.rows[start].cells) else ATTACK
            yield grid, _read(kind, grid, start, "", [])


def _is_any_header(cells: Sequence[str]) -> bool:
    return attack.is_header(cells) or critical.is_header(cells)


def _read(kind: Kind, grid: Grid, start: int, name: str, notes: list[str]) -> LoadedTable:
    if above := [row.filled()[0] for row in grid.rows[:start]]:
        notes.append(f"ignored the rows that begin {quoted_list(above)}")
    table = kind.read(grid, start, name, notes)
    return LoadedTable(table, tuple(dict.fromkeys(notes)))


def _sheet(grids: Sequence[Grid], sheet: str, source: str) -> list[Grid]:
    if named := [grid for grid in grids if grid.sheet.casefold() == sheet.casefold()]:
        return named
    advice = (
        suggestion(sheet, [printable(grid.sheet) for grid in grids if grid.sheet]) or "Leave out --sheet."
    )
    raise Refusal(f"{source} has no sheet {quote_input(sheet)}. {advice}")


def _grids(data: bytes, source: str, is_header: IsHeader, sheet: str, encoding: str) -> list[Grid]:
    check_size(data, source)
    if is_workbook(data, source):
        grids = read_workbook(data, source)
    elif documents.is_json(text := _text(as_utf8(data, source, encoding), source)):
        grids = _json_grids(documents.read_json(text, source), source, "")
    else:
        grids = [read_delimited(text, source, is_header)]
    return _sheet(grids, sheet, source) if sheet else grids


def _text(data: bytes, source: str) -> str:
    text = strip_code_fences(decode(data, source))
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if _MAC_SHORTHAND.search(data) and not re.search("[∑∏π∫]", text):
        raise Refusal(
            f"{source} seems to have ∑, ∏, ∫ or π as an old Mac saves them. Give --encoding mac-roman, "
            "or --encoding windows-1252 if it is from Windows; or save it as UTF-8."
        )
    return text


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
            return [_json_cell(item.get(heading)) for heading in headings]
        return [_json_cell(cell) for cell in (item if isinstance(item, list) else [item])]

    return build_grid([(0, headings), *enumerate(map(cells, items), 1)], source, name)


def _json_cell(value: Any) -> str:
    """An object stays JSON, for `figures.nested` to read."""
    return json.dumps(value) if isinstance(value, dict) else cell_text(value)
