"""Read the GM's attack and critical tables, telling each one's format from its content."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from events.errors import Refusal
from events.setup.equipment import AttackTable, CriticalTable
from events.text import printable
from fightlog.readers.formats.grid import Grid, IsHeader
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.tables import attack, critical
from fightlog.readers.tables.grids import grids_in
from fightlog.readers.tables.ranges import NoUse, Sheet

LAYOUTS = f"{attack.LAYOUTS} {critical.LAYOUTS}"


class Kind(NamedTuple):
    is_header: IsHeader
    read: Callable[[Sheet, str], AttackTable | CriticalTable]
    layouts: str


ATTACK = Kind(attack.is_header, attack.read_attacks, attack.LAYOUTS)
CRITICAL = Kind(critical.is_header, critical.read_criticals, critical.LAYOUTS)

_KINDS_OF_WEAPON = {"normal", "magic", "magical", "mithril", "holy", "holyarms", "slaying"}


class LoadedTable(NamedTuple):
    table: AttackTable | CriticalTable
    notes: tuple[str, ...]  # what was guessed, ignored or not understood


def read_table(
    kind: Kind, data: bytes, source: str, name: str, sheet: str = "", encoding: str = ""
) -> LoadedTable:
    """The one table of this kind, for the weapon or the type of critical called `name`."""
    source = printable(source)
    grids = grids_in(data, source, kind.is_header, sheet, encoding)
    found = [(grid, start) for grid in grids if (start := _start(grid, kind.is_header)) is not None]
    if not found:
        for row in (row for grid in grids for row in grid.rows[:3]):
            if len(kinds := [cell for cell in row.cells if keyword(cell) in _KINDS_OF_WEAPON]) > 1:
                raise critical.without_severities(source, kinds)
        raise Refusal(f"{source} has no row of headings for this kind of table. {kind.layouts}")
    (grid, start), *rest = [each for each in found if keyword(each[0].sheet) == keyword(name)] or found
    if rest:
        sheets = quoted_list(each.sheet for each, _ in found)
        raise Refusal(f"{source} has tables on {sheets}. Name one sheet, or name no table, to load them all.")
    others = [other.sheet for other in grids if other is not grid]
    return _read(kind, grid, start, name, [f"ignored the sheets {quoted_list(others)}"] if others else [])


def read_every_table(
    data: bytes, source: str, sheet: str = "", encoding: str = ""
) -> Iterator[tuple[Grid, LoadedTable | NoUse | None]]:
    """Each sheet, with its table of either kind if it has one. The tables have no names yet."""
    for grid in grids_in(data, printable(source), _is_any_header, sheet, encoding):
        loaded: LoadedTable | NoUse | None = None
        if (start := _start(grid, _is_any_header)) is not None:
            kind = ATTACK if attack.is_header(grid.rows[start].cells) else CRITICAL
            try:
                loaded = _read(kind, grid, start, "", [])
            except NoUse as refusal:
                loaded = refusal
        yield grid, loaded


def _start(grid: Grid, is_header: IsHeader) -> int | None:
    """Headings may be in two rows, with Roll and Result above the row of A to E."""
    at = grid.header(is_header)
    return at if at is None else at + sum(is_header(row.cells) for row in grid.rows[at + 1 : at + 2])


def _is_any_header(cells: Sequence[str]) -> bool:
    return attack.is_header(cells) or critical.is_header(cells)


def _read(kind: Kind, grid: Grid, start: int, name: str, notes: list[str]) -> LoadedTable:
    return LoadedTable(kind.read(Sheet(grid, start, notes), name), tuple(dict.fromkeys(notes)))
