"""A roster in a spreadsheet: a row for each combatant, or a column each if the headings run down the side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.formats.grid import HEADER_SEARCH_ROWS, Grid, Row, build_grid, extra_cells_error
from fightlog.readers.formats.values import is_rule, keyword
from fightlog.readers.rosters.model import Notes, Reading, Roster
from fightlog.readers.rosters.sheets.fields import Record, read_records
from fightlog.readers.rosters.sheets.headings import field_of, is_extra
from fightlog.readers.rosters.vocabulary.figures import PARTS

_SUMMARIES = {"total", "totals", "sum", "subtotal", "grandtotal", "average", "mean"}


def is_header(cells: Sequence[str]) -> bool:
    fields = {field_of(cell) for cell in cells if cell}
    return "name" in fields and bool(fields & {"wounds", "hp"} or fields >= {"s", "t", "wp"})


def is_sheet(top: Grid) -> bool:
    """Whether the characteristics in a text that begins so are a spreadsheet's, and not stat blocks."""
    side = {field_of(row.filled()[0]): row for row in top.rows}
    # Under `Name, Value, Bonus`, the columns are no combatants.
    is_turned = {"name", "ws"} <= side.keys() and PARTS.isdisjoint(map(keyword, side["name"].cells))
    is_upright = any({"name", "ws"} <= {*map(field_of, row.cells)} for row in top.rows)
    return is_turned or is_upright or top.header(is_header) == 0


def read_sheets(grids: Sequence[Grid], reading: Reading) -> Roster:
    sheets, notes = {grid.sheet: _with_header_on_top(grid) for grid in grids}, Notes()
    if not any(sheets.values()):
        raise _no_header(grids, reading.source)
    unused = (name for name, sheet in sheets.items() if not sheet)
    notes.about("ignored the sheets with no Name and Wounds headings: {}", unused)
    records = (record for sheet in sheets.values() if sheet for record in _records(*sheet, notes))
    return Roster(reading.source, "spreadsheet", read_records(records, reading), tuple(dict.fromkeys(notes)))


def _with_header_on_top(grid: Grid) -> tuple[Grid, str] | None:
    """The grid with its headings across the top, and whether the file has a "row" or "column" for each."""
    if grid.header(is_header) is not None:
        return grid, "row"
    columns = zip_longest(*(row.cells for row in grid.rows), fillvalue="")
    turned = build_grid(enumerate(columns, 1) if len(grid.rows) <= limits.COLUMNS else (), grid.source)
    return (turned, "column") if turned.header(is_header) == 0 else None


def _records(grid: Grid, place: str, notes: Notes) -> Iterator[Record]:
    header: Row | None = None
    ignored: list[str] = []
    for row in grid.rows:
        if is_header(row.cells):  # a sheet may hold several lists, each with its own headings
            header = _with_one_name_column(row)
            notes.about("ignored the headings {}", (cell for cell in header.filled() if not field_of(cell)))
        elif header is None or not _is_combatant(row, header):
            ignored.append(row.filled()[0])
        else:
            where = f"{grid.source}, {place} {row.number}"
            if problem := extra_cells_error(row, header):
                raise Refusal(f"{where}: {problem}.")
            yield where, list(zip(header.cells, row.cells, strict=False))
    notes.about(f"ignored the {place}s that begin {{}}", ignored)


def _with_one_name_column(header: Row) -> Row:
    """If there is a Name column, rename any Character or NPC column so that it isn't read as the name."""
    if not any(keyword(cell) == "name" for cell in header.cells):
        return header
    others = [cell for cell in header.cells if field_of(cell) == "name" and keyword(cell) != "name"]
    return header._replace(cells=tuple(f"{cell} column" if cell in others else cell for cell in header.cells))


def _is_combatant(row: Row, header: Row) -> bool:
    """Not a subtitle, a footnote, a ruled line, a row of units or a row of totals."""
    if len(row.filled()) == 1 or is_rule("|".join(row.cells)):
        return False
    known = [
        (field_of(heading), cell) for heading, cell in zip(header.cells, row.cells, strict=False) if cell
    ]
    name = next((cell for field, cell in known if field == "name"), "")
    if keyword(name or row.filled()[0]) in _SUMMARIES:
        return False
    if name and not name.startswith(("(", "[")):
        return True
    return any(char.isdigit() for field, cell in known if not is_extra(field) for char in cell)


def _no_header(grids: Sequence[Grid], source: str) -> Refusal:
    for grid in grids:
        for row in grid.rows[:HEADER_SEARCH_ROWS]:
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
