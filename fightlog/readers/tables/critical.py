"""A critical table: ranges of the d100, with a column for each severity or with a severity column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.notation import read_cell
from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable
from events.text import quote_input
from fightlog.readers.formats.grid import Grid, Row
from fightlog.readers.formats.values import clean_text, keyword, quoted_list
from fightlog.readers.tables.ranges import (
    RollRange,
    TableErrors,
    format_range,
    gaps_and_overlaps,
    read_ranges,
    roll_columns,
)

FACES = 100
_SEVERITY = re.compile(r"(?:severity|critical|crit|sev)?([a-e])(?:severity|critical|crit)?")
# Windows-1252 has no ∑, so saving a table in it turns 2∑ into 2?.
_LOST_SYMBOL = re.compile(r"(?:^|[\s\d(])\?|\ufffd")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+|=.*")
_SEVERITY_HEADINGS = {"severity", "sev", "grade", "criticalseverity"}
_EFFECT_HEADINGS = {"effect", "effects", "result", "text", "description", "notation", "outcome", "critical"}


class _SeverityCells(NamedTuple):
    """One severity's rows, and the columns that hold its results."""

    ranges: list[RollRange]
    columns: list[int]


def is_header(cells: Sequence[str]) -> bool:
    if len(cells) - cells.count("") >= 3 and any(keyword(cell) in _SEVERITY_HEADINGS for cell in cells):
        return not any(char.isdigit() for cell in cells if keyword(cell) != "d100" for char in cell)
    return len(set(_severity_columns(cells).values())) >= 3


def _severity(text: str) -> str:
    match = _SEVERITY.fullmatch(keyword(text))
    return match[1].upper() if match else ""


def _severity_columns(cells: Sequence[str]) -> dict[int, str]:
    return {at: severity for at, cell in enumerate(cells) if (severity := _severity(cell))}


def read_critical_grid(grid: Grid, start: int, critical: str, notes: list[str]) -> CriticalTable:
    header, body = grid.rows[start], grid.rows[start + 1 :]
    errors = TableErrors(grid.source)
    severity_columns = _severity_columns(header.cells)
    rolls = roll_columns(header, body, severity_columns, grid.source)
    ranges = _clip_to_d100(read_ranges(header, body, rolls, errors, notes), notes)
    by_severity = (
        _from_column_per_severity(header, severity_columns, ranges, errors)
        if len(severity_columns) >= 3
        else _from_severity_column(header, rolls, ranges, errors)
    )
    used = {*rolls, *(at for cells in by_severity.values() for at in cells.columns)}
    others = [
        cell
        for at, cell in enumerate(header.cells)
        if at not in used and keyword(cell) not in _SEVERITY_HEADINGS
    ]
    if any(others):
        notes.append(f"ignored the headings {quoted_list(filter(None, others))}")
    rows, empty = [], []
    for severity, (own, columns) in by_severity.items():
        _check_coverage(own, "" if len(severity_columns) >= 3 else f" at severity {severity}", errors)
        for low, high, row in sorted(own):
            rows.append(CriticalRow(severity, low, high, _effects(row, header, columns, errors)))
            if not any(row.cell(at) for at in columns):
                empty.append(f"{severity} {format_range(low, high)}")
    errors.raise_if_any()
    if empty:
        notes.append(f"empty cells have no effect: {quoted_list(empty)}")
    return CriticalTable(critical, tuple(rows))


def _clip_to_d100(ranges: list[RollRange], notes: list[str]) -> list[RollRange]:
    if beyond := [str(row.number) for low, high, row in ranges if high < 1 or low > FACES]:
        notes.append(f"ignored rows {quoted_list(beyond)}, which a plain d100 can't reach")
    return [
        RollRange(max(low, 1), min(high, FACES), row)
        for low, high, row in ranges
        if high >= 1 and low <= FACES
    ]


def _from_column_per_severity(
    header: Row, severity_columns: dict[int, str], ranges: list[RollRange], errors: TableErrors
) -> dict[str, _SeverityCells]:
    by_severity = {}
    for severity in SEVERITIES:
        columns = [at for at, own in severity_columns.items() if own == severity]
        if len(columns) != 1:
            errors.add(
                f"severity {severity} has {'two columns' if columns else 'no column'}. Give A to E one each.",
                header,
            )
        by_severity[severity] = _SeverityCells(ranges, columns)
    return by_severity


def _from_severity_column(
    header: Row, rolls: Sequence[int], ranges: list[RollRange], errors: TableErrors
) -> dict[str, _SeverityCells]:
    headings = {at: keyword(cell) for at, cell in enumerate(header.cells) if cell and at not in rolls}
    severity_column = next((at for at, heading in headings.items() if heading in _SEVERITY_HEADINGS), None)
    others = [at for at in headings if at != severity_column]
    columns = others if len(others) == 1 else [at for at in others if headings[at] in _EFFECT_HEADINGS]
    if severity_column is None or not columns:
        raise Refusal(f"{errors.source}, row {header.number}: head the columns Roll, Severity and Effect.")
    by_severity = {severity: _SeverityCells([], columns) for severity in SEVERITIES}
    for roll_range in ranges:
        text = roll_range.row.cell(severity_column)
        if severity := _severity(text):
            by_severity[severity].ranges.append(roll_range)
        else:
            problem = f"{quote_input(text)} is not a severity. Write A, B, C, D or E."
            errors.add(problem, roll_range.row, header.cell(severity_column))
    return by_severity


def _check_coverage(ranges: list[RollRange], where: str, errors: TableErrors) -> None:
    if not ranges:
        errors.add(f"there are no rows{where}. Cover 1 to {FACES}.")
        return
    first, last = min(ranges), max(ranges, key=lambda roll_range: roll_range.high)
    if first.low > 1:
        errors.add(f"there is a gap at {format_range(1, first.low - 1)}{where}. Begin at 1.", first.row)
    for row, problem in gaps_and_overlaps(sorted(ranges)):
        errors.add(problem, row)
    if last.high < FACES:
        errors.add(
            f"there is a gap at {format_range(last.high + 1, FACES)}{where}. Go up to {FACES}.", last.row
        )


def _effects(row: Row, header: Row, columns: Sequence[int], errors: TableErrors) -> Effects:
    # An apostrophe keeps a spreadsheet from taking +5H for a formula.
    texts = [re.sub(r"^'(?=[-+=])", "", clean_text(row.cell(at))) for at in columns]
    try:
        if error := next(filter(_SPREADSHEET_ERROR.fullmatch, texts), None):
            raise Refusal(
                f"the spreadsheet made {quote_input(error)} of this cell. Type it again with ' in front."
            )
        if any(_LOST_SYMBOL.search(text) for text in texts):
            raise Refusal("a ? stands where ∑, ∏, ∫ or π was. Type it again, and save as UTF-8 or xlsx.")
        return read_cell(" ".join(texts))
    except Refusal as refusal:
        errors.add(str(refusal), row, header.cell(columns[-1]))
        return Effects()
