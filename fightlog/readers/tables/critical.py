"""A critical table's layout: ranges of the d100, with a column for each severity or a severity column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable
from events.text import quote_input
from fightlog.readers.formats.grid import Grid, Row
from fightlog.readers.formats.values import clean_text, keyword, parse_integer, quoted_list
from fightlog.readers.tables import figures
from fightlog.readers.tables.cells import Given, understand
from fightlog.readers.tables.ranges import (
    ROLL_HEADINGS,
    RollRange,
    TableErrors,
    check_gaps_and_overlaps,
    format_range,
    read_ranges,
    roll_columns,
)

FACES = 100
LAYOUTS = (
    "A critical table has the headings Roll and A to E; or Roll, Severity and Effect; or Roll, Severity and "
    "a column for each effect, such as Hits and Stunned; or it is JSON from Foundry's RMSS system. "
    "`fightlog tables --write slash` gives an example."
)
_SEVERITY = re.compile(r"(?:severity|critical|crit|sev)?([a-e])(?:severity|critical|crit)?")
# Windows-1252 has no ∑, so saving a table in it turns 2∑ into 2?.
_LOST_SYMBOL = re.compile(r"(?:^|[\s\d(])\?|\ufffd")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+|=.*")
_SEVERITY_HEADINGS = {"severity", "sev", "grade", "criticalseverity", "crit"}
_EFFECT_HEADINGS = {"effect", "effects", "result", "text", "description", "notation", "outcome", "critical"}
_MOST_DOUBTS_IN_FULL = 30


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
    is_wide = len(severity_columns) >= 3
    figure_columns = [] if is_wide else _figure_columns(header, body)
    rolls = roll_columns(header, body, [*severity_columns, *figure_columns], grid.source)
    ranges = read_ranges(header, body, rolls, errors, notes)
    by_severity = (
        _from_column_per_severity(header, severity_columns, ranges, errors)
        if is_wide
        else _from_severity_column(header, rolls, figure_columns, ranges, errors)
    )
    used = {*rolls, *figure_columns, *(at for cells in by_severity.values() for at in cells.columns)}
    others = [
        cell
        for at, cell in enumerate(header.cells)
        if at not in used and keyword(cell) not in _SEVERITY_HEADINGS
    ]
    if any(others):
        notes.append(f"ignored the headings {quoted_list(filter(None, others))}")
    zero_kills = _zero_kills(header, body, figure_columns, notes)
    rows, empty = [], []
    for severity, (own, columns) in by_severity.items():
        own = _clip_to_d100(_as_bands(sorted(own), notes), notes)
        _check_coverage(own, "" if is_wide else f" at severity {severity}", errors)
        for low, high, row in own[:FACES]:
            effects = _effects(row, header, columns, figure_columns, zero_kills, errors)
            rows.append(CriticalRow(severity, low, high, effects))
            if not any(row.cell(at) for at in (*columns, *figure_columns)):
                empty.append(f"{severity} {format_range(low, high)}")
    errors.raise_if_any()
    if empty:
        notes.append(f"empty cells have no effect: {quoted_list(empty)}")
    if all(replace(row.effects, text="", doubt="") == Effects() for row in rows):
        notes.append(f"no cell has an effect that was understood, so its criticals do no harm. {LAYOUTS}")
    notes += _doubts(rows)
    return CriticalTable(critical, tuple(rows))


def _figure_columns(header: Row, body: Sequence[Row]) -> list[int]:
    """Those that each hold one effect. `Die` may head the rolls, and `Damage` a column of notation."""
    headings = [keyword(cell) for cell in header.cells]
    has_another_roll_column = not (ROLL_HEADINGS - {"die", "result"}).isdisjoint(headings)
    return [
        at
        for at, heading in enumerate(headings)
        if heading in figures.BRANCH_HEADINGS
        or (
            heading in figures.FIGURES
            and (heading != "die" or has_another_roll_column)
            and any(parse_integer(row.cell(at)[:20].partition(" r")[0]) is not None for row in body)
        )
    ]


def _zero_kills(header: Row, body: Sequence[Row], figure_columns: Sequence[int], notes: list[str]) -> bool:
    """Whether 0 rounds to live is death at once. It is, where the table says "no" with −1."""
    columns = [at for at in figure_columns if figures.FIGURES.get(keyword(header.cell(at))) == "dies"]
    values = {parse_integer(row.cell(at)) for at in columns for row in body}
    if 0 in values and -1 not in values:
        notes.append(
            f"0 under {quote_input(header.cell(columns[0]))} is taken for no death, as no row has −1"
        )
    return -1 in values


def _as_bands(ranges: list[RollRange], notes: list[str]) -> list[RollRange]:
    """Rows headed 5, 10 and so on to 100 give each band's top roll. Any headed 1, 6, … would begin at 1."""
    tops = [high for low, high, _ in ranges if low == high]
    if not tops or len(set(tops)) < len(ranges) or tops[0] <= 1 or tops[-1] < FACES:
        return ranges
    notes.append("each roll is taken for the top of its band")
    return [each._replace(low=below + 1) for below, each in zip([0, *tops], ranges, strict=False)]


def _doubts(rows: Sequence[CriticalRow]) -> list[str]:
    found = {
        f"{row.severity} {format_range(row.low, row.high)}{branch}": effects.doubt
        for row in rows
        for branch, effects in (("", row.effects), (", uncovered", row.effects.uncovered))
        if effects and effects.doubt and not (branch and effects.doubt == row.effects.doubt)
    }
    notes = [f"check {cell}: {doubt}" for cell, doubt in found.items()][:_MOST_DOUBTS_IN_FULL]
    rest = list(found)[_MOST_DOUBTS_IN_FULL:]
    return [*notes, f"check also {'; '.join(rest)}"] if rest else notes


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
    header: Row,
    rolls: Sequence[int],
    figure_columns: Sequence[int],
    ranges: list[RollRange],
    errors: TableErrors,
) -> dict[str, _SeverityCells]:
    headings = {at: keyword(cell) for at, cell in enumerate(header.cells) if cell and at not in rolls}
    severities = [at for at, heading in headings.items() if heading in _SEVERITY_HEADINGS]
    others = [at for at in headings if at not in severities]
    is_only_one = len(others) == 1 and not figure_columns
    columns = others if is_only_one else [at for at in others if headings[at] in _EFFECT_HEADINGS]
    if not severities or not (columns or figure_columns):
        raise Refusal(f"{errors.source}, row {header.number}: no heading is that of an effect. {LAYOUTS}")
    # Beside a Severity column, Crit is more likely the critical's type.
    severity_column = min(severities, key=lambda at: headings[at] == "crit")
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
    check_gaps_and_overlaps(sorted(ranges), errors)
    if last.high < FACES:
        errors.add(
            f"there is a gap at {format_range(last.high + 1, FACES)}{where}. Go up to {FACES}.", last.row
        )


def _effects(
    row: Row,
    header: Row,
    columns: Sequence[int],
    figure_columns: Sequence[int],
    zero_kills: bool,
    errors: TableErrors,
) -> Effects:
    # An apostrophe keeps a spreadsheet from taking +5H for a formula.
    texts = [re.sub(r"^'(?=[-+=])", "", clean_text(row.cell(at))) for at in columns]
    try:
        if len(columns) == 1 and (cell := figures.nested(row.cell(columns[0]))) is not None:
            return figures.from_json(cell)
        if error := next(filter(_SPREADSHEET_ERROR.fullmatch, texts), None):
            raise Refusal(
                f"the spreadsheet made {quote_input(error)} of this cell. Type it again with ' in front."
            )
        if any(_LOST_SYMBOL.search(text) for text in texts):
            raise Refusal("a ? stands where ∑, ∏, ∫ or π was. Type it again, and save as UTF-8 or xlsx.")
        if not figure_columns:
            return understand(" ".join(texts), Given())
        cells = [(header.cell(at), row.cell(at)) for at in figure_columns]
        return figures.from_columns(" ".join(texts), cells, zero_kills=zero_kills)
    except Refusal as refusal:
        errors.add(str(refusal), row, header.cell(columns[-1]) if columns else "")
        return Effects()
