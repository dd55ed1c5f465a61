"""An attack table: a row for each total or range, and a column for each armour type."""

import re
from collections import Counter
from collections.abc import Sequence

from events.errors import Refusal
from events.setup.equipment import AttackRow, AttackTable, Cell
from events.syntax import MOST
from events.text import counted, quote_input
from fightlog.readers.formats.grid import Grid, Row
from fightlog.readers.formats.values import is_blank, normalise, parse_integer, quoted_list
from fightlog.readers.tables.ranges import (
    RollRange,
    TableErrors,
    check_gaps_and_overlaps,
    read_ranges,
    roll_columns,
)

MAX_ARMOUR_TYPES = 20
LAYOUTS = (
    "An attack table has a column of totals, and one for each armour type, headed 20 to 1 or at1 to at10."
)
_ARMOUR_TYPE = re.compile(r"(?:at|armou?r(?: type)?|type)?[ _.-]*([0-9]{1,2})(?:\.0)?")
_CELL = re.compile(r"([0-9]{1,4}) ?([a-j]) ?([a-z])?\.?")
# Z is a severity below A, and X stands where a table has no result. Neither gives a critical.
_NO_CRITICAL = re.compile(r"(?P<hits>[0-9]{1,4}) ?(?P<letter>[zx]) ?[spkgutihce]?\.?|x")
_NO_CRITICAL_NOTES = {
    "z": "severity Z is below A, so it gives its hits and no critical",
    "x": "X after hits gives those hits and no critical",
    "": "X is taken for a miss",
}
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
    """Whether most cells are armour types that count from 1 with few gaps or repeats, unlike results."""
    types = list(_armour_types(cells).values())
    filled = len(cells) - cells.count("")
    if (
        len(types) < 2
        or len(types) * 2 < filled
        or not all(1 <= number <= MAX_ARMOUR_TYPES for number in types)
    ):
        return False
    return len(set(types)) >= max(2, len(types) - 1, max(types) * 3 // 4)


def _armour_types(cells: Sequence[str]) -> dict[int, int]:
    """The armour type that each heading names, by column index."""
    matches = ((at, _ARMOUR_TYPE.fullmatch(normalise(cell[:40]))) for at, cell in enumerate(cells))
    return {at: int(match[1]) for at, match in matches if match}


def read_attack_grid(grid: Grid, start: int, weapon: str, notes: list[str]) -> AttackTable:
    header, body = grid.rows[start], grid.rows[start + 1 :]
    columns = _columns(header, grid.source, notes)
    rolls = roll_columns(header, body, columns, grid.source)
    if others := [cell for at, cell in enumerate(header.cells) if cell and at not in (*columns, *rolls)]:
        notes.append(f"ignored the headings {quoted_list(others)}")
    errors = TableErrors(grid.source)
    ranges = sorted(read_ranges(header, body, rolls, errors, notes))
    if not ranges:
        errors.add("no row has a total or a range.")
        errors.raise_if_any()
    check_gaps_and_overlaps(ranges, errors)
    if short := [
        str(roll_range.row.number) for roll_range in ranges if len(roll_range.row.cells) <= max(columns)
    ]:
        notes.append(f"rows {quoted_list(short)} are short of cells, which count as misses")
    if blank := [
        header.cell(at) for at in columns if not any(roll_range.row.cell(at) for roll_range in ranges)
    ]:
        notes.append(f"the columns {quoted_list(blank)} are empty, so every attack on them misses")
    rows = tuple(_row(roll_range, header, columns, errors) for roll_range in ranges)
    errors.raise_if_any()
    matches = (_NO_CRITICAL.fullmatch(normalise(each.row.cell(at))) for each in ranges for at in columns)
    for letter, count in Counter(match["letter"] or "" for match in matches if match).items():
        notes.append(f"{_NO_CRITICAL_NOTES[letter]} ({counted(count, 'cell')})")
    return AttackTable(weapon, rows)


def _columns(header: Row, source: str, notes: list[str]) -> list[int]:
    """The column index of each armour type, in order from type 1."""
    types = _armour_types(header.cells)
    numbers = list(types.values())
    for number in range(1, max(numbers) + 1):
        if numbers.count(number) != 1:
            problem = "has two columns" if number in numbers else "has no column"
            raise Refusal(
                f"{source}, row {header.number}: armour type {number} {problem}. Give each type one."
            )
    if len(numbers) not in (10, MAX_ARMOUR_TYPES):
        notes.append(f"it has {len(numbers)} armour types, where 10 or 20 are usual")
    return sorted(types, key=types.__getitem__)


def _row(roll_range: RollRange, header: Row, columns: Sequence[int], errors: TableErrors) -> AttackRow:
    cells = []
    for at in columns:
        cell = _cell(roll_range.row.cell(at))
        if cell is None:
            problem = (
                f"{quote_input(roll_range.row.cell(at))} is not a result. Write it as 12CS, 9A, 7, - or F."
            )
            errors.add(problem, roll_range.row, header.cell(at))
        cells.append(cell or Cell())
    # A total over the top row is capped at it, so "150+" needs no more than 150.
    return AttackRow(
        roll_range.low, roll_range.low if roll_range.high == MOST else roll_range.high, tuple(cells)
    )


def _cell(text: str) -> Cell | None:
    word = normalise(text)
    if is_blank(word) and word != "n/a":
        return Cell()
    if word.rstrip(".") == "f":
        return Cell(fumble=True)
    if match := _NO_CRITICAL.fullmatch(word):
        return Cell(int(match["hits"] or 0))
    if match := _CELL.fullmatch(word):
        known = match[3] is None or match[3] in _TYPES
        return Cell(int(match[1]), match[2].upper(), _TYPES.get(match[3], "")) if known else None
    # 12E5 is more likely a slip for 12ES than a number.
    hits = None if re.fullmatch(r"\d+e\d+", word) else parse_integer(word)
    return Cell(hits) if hits is not None and 0 <= hits <= MOST else None
