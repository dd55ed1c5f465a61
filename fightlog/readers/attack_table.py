"""An attack table: a row for each total or range, and a column for each armour type."""

import re
from collections.abc import Sequence

from events.errors import Refusal
from events.setup.equipment import AttackRow, AttackTable, Cell
from events.syntax import MOST
from events.text import quote_input
from fightlog.readers.bands import Band, Faults, bands_of, roll_columns, seams
from fightlog.readers.grid import Grid, Row
from fightlog.readers.values import folded, is_nothing, listed, whole

MOST_TYPES = 20
_ARMOUR_TYPE = re.compile(r"(?:at|armou?r(?: type)?|type)?[ _.-]*([0-9]{1,2})(?:\.0)?")
_CELL = re.compile(r"([0-9]{1,4}) ?([a-j]) ?([a-z])?\.?")
_TYPES = {
    "s": "slash",
    "p": "puncture",
    "k": "crush",
    "g": "grapple",
    "u": "unbalance",
    "t": "tiny",
    "i": "impact",
    "h": "heat",
    "c": "cold",
    "e": "electricity",
}


def is_header(cells: Sequence[str]) -> bool:
    """Mostly armour types, in a run: a row of results has repeats, or a total before them."""
    types = list(_armour_types(cells).values())
    filled = len(cells) - cells.count("")
    if len(types) < 2 or len(types) * 2 < filled or not all(1 <= number <= MOST_TYPES for number in types):
        return False
    return len(set(types)) >= max(2, len(types) - 1, max(types) * 3 // 4)


def _armour_types(cells: Sequence[str]) -> dict[int, int]:
    """By column."""
    matches = ((at, _ARMOUR_TYPE.fullmatch(folded(cell[:40]))) for at, cell in enumerate(cells))
    return {at: int(match[1]) for at, match in matches if match}


def read_attack_grid(grid: Grid, start: int, weapon: str, notes: list[str]) -> AttackTable:
    header, body = grid.rows[start], grid.rows[start + 1 :]
    columns = _columns(header, grid.source, notes)
    rolls = roll_columns(header, body, columns, grid.source)
    if others := [cell for at, cell in enumerate(header.cells) if cell and at not in (*columns, *rolls)]:
        notes.append(f"ignored the headings {listed(others)}")
    faults = Faults(grid.source)
    bands = sorted(bands_of(header, body, rolls, faults, notes))
    if not bands:
        faults.add("no row has a total or a range.")
        faults.refuse()
    for row, fault in seams(bands):
        faults.add(fault, row)
    if short := [str(band.row.number) for band in bands if len(band.row.cells) <= max(columns)]:
        notes.append(f"rows {listed(short)} are short of cells, which count as misses")
    if blank := [header.cell(at) for at in columns if not any(band.row.cell(at) for band in bands)]:
        notes.append(f"the columns {listed(blank)} are empty, so every attack on them misses")
    rows = tuple(_row(band, header, columns, faults) for band in bands)
    faults.refuse()
    return AttackTable(weapon, rows)


def _columns(header: Row, source: str, notes: list[str]) -> list[int]:
    """Where each armour type is, from 1."""
    types = _armour_types(header.cells)
    numbers = list(types.values())
    for number in range(1, max(numbers) + 1):
        if numbers.count(number) != 1:
            fault = "has two columns" if number in numbers else "has no column"
            raise Refusal(f"{source}, row {header.number}: armour type {number} {fault}. Give each type one.")
    if len(numbers) not in (10, MOST_TYPES):
        notes.append(f"it has {len(numbers)} armour types, where 10 or 20 are usual")
    return sorted(types, key=types.__getitem__)


def _row(band: Band, header: Row, columns: Sequence[int], faults: Faults) -> AttackRow:
    cells = []
    for at in columns:
        cell = _cell(band.row.cell(at))
        if cell is None:
            fault = f"{quote_input(band.row.cell(at))} is not a result. Write it as 12CS, 9A, 7, - or F."
            faults.add(fault, band.row, header.cell(at))
        cells.append(cell or Cell())
    # A total over the top row is capped at it, so "150+" needs no more than 150.
    return AttackRow(band.low, band.low if band.high == MOST else band.high, tuple(cells))


def _cell(text: str) -> Cell | None:
    word = folded(text)
    if is_nothing(word) and word != "n/a":
        return Cell()
    if word.rstrip(".") == "f":
        return Cell(fumble=True)
    if match := _CELL.fullmatch(word):
        known = match[3] is None or match[3] in _TYPES
        return Cell(int(match[1]), match[2].upper(), _TYPES.get(match[3], "")) if known else None
    # 12E5 is more likely a slip for 12ES than a number.
    hits = None if re.fullmatch(r"\d+e\d+", word) else whole(word)
    return Cell(hits) if hits is not None and 0 <= hits <= MOST else None
