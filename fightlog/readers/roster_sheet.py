"""A roster in a spreadsheet: a row a combatant, or a column if the headings run down the side."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.fields import distinct, field_of, recruit_of
from fightlog.readers.grid import HEADER_WITHIN, Grid, Row, grid_of, overrun
from fightlog.readers.recruits import Recruit, Roster, check_count
from fightlog.readers.values import key, listed

_SUMMARIES = {"total", "totals", "sum", "subtotal", "grandtotal", "average", "mean"}


def is_header(cells: Sequence[str]) -> bool:
    fields = {field_of(cell) for cell in cells if cell}
    return "name" in fields and bool(fields & {"wounds", "hp"})


def read_sheets(grids: Sequence[Grid], source: str, weapons: Collection[str]) -> Roster:
    placed: list[tuple[str, Recruit]] = []
    notes: list[str] = []
    found = False
    for grid in grids:
        if (upright := _upright(grid)) is None:
            notes.append(
                f"ignored the sheet {quote_input(grid.sheet)}, which has no Name and Wounds headings"
            )
            continue
        found = True
        for where, pairs in _records(*upright, notes):
            placed.append((where, recruit_of(pairs, where, weapons)))
            check_count(len(placed), source)
    if not found:
        raise _no_header(grids, source)
    return Roster(source, "spreadsheet", distinct(placed), tuple(dict.fromkeys(notes)))


def _upright(grid: Grid) -> tuple[Grid, str] | None:
    """The grid with its headings across the top, and the word for one combatant's place in the file."""
    if grid.header(is_header) is not None:
        return grid, "row"
    if len(grid.rows) <= limits.COLUMNS:
        turned = grid_of(
            enumerate(zip_longest(*(row.cells for row in grid.rows), fillvalue=""), 1), grid.source
        )
        if turned.header(is_header) == 0:
            return turned, "column"
    return None


def _records(grid: Grid, place: str, notes: list[str]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    header: Row | None = None
    ignored: list[str] = []
    for row in grid.rows:
        if is_header(row.cells):  # a sheet may hold several lists, each with its own headings
            header = _named(row)
            if unknown := [cell for cell in header.filled() if not field_of(cell)]:
                notes.append(f"ignored the headings {listed(unknown)}")
        elif header is None or not _is_combatant(row, header):
            ignored.append(row.filled()[0])
        else:
            where = f"{grid.source}, {place} {row.number}"
            if fault := overrun(row, header):
                raise Refusal(f"{where}: {fault}.")
            yield where, list(zip(header.cells, row.cells, strict=False))
    if ignored:
        notes.append(f"ignored the {place}s that begin {listed(ignored)}")


def _named(header: Row) -> Row:
    """Beside a Name column, one called Character or NPC is about something else."""
    if not any(key(cell) == "name" for cell in header.cells):
        return header
    others = [cell for cell in header.cells if field_of(cell) == "name" and key(cell) != "name"]
    return header._replace(cells=tuple(f"{cell} column" if cell in others else cell for cell in header.cells))


def _is_combatant(row: Row, header: Row) -> bool:
    """Not a subtitle, a footnote, a row of units or a row of totals."""
    if len(row.filled()) == 1:
        return False
    known = [
        (field_of(heading), cell) for heading, cell in zip(header.cells, row.cells, strict=False) if cell
    ]
    name = next((cell for field, cell in known if field == "name"), "")
    if key(name or row.filled()[0]) in _SUMMARIES:
        return False
    if name and not name.startswith(("(", "[")):
        return True
    return any(char.isdigit() for field, cell in known if field for char in cell)


def _no_header(grids: Sequence[Grid], source: str) -> Refusal:
    for grid in grids:
        for row in grid.rows[:HEADER_WITHIN]:
            fields = {field_of(cell) for cell in row.filled()} - {None}
            if len(fields) >= 2:
                missing = "Wounds or HP" if "name" in fields else "Name"
                return Refusal(
                    f"{grid.source}, row {row.number}: the headings have no {missing}. Add that column."
                )
    return Refusal(
        f"{source} is not a roster. Give a spreadsheet with Name and Wounds (or HP) headings, TOML or JSON "
        "with those keys, WFRP stat blocks or Foundry actors."
    )
