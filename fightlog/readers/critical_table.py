"""A critical table: ranges of the d100, with a column for each severity or with a severity column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.notation import read_cell
from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable
from events.text import quote_input
from fightlog.readers.bands import Band, Faults, bands_of, roll_columns, seams, written
from fightlog.readers.grid import Grid, Row
from fightlog.readers.values import key, listed, plain

FACES = 100
_SEVERITY = re.compile(r"(?:severity|critical|crit|sev)?([a-e])(?:severity|critical|crit)?")
# What is left of 2∑ in a file that was saved as Windows-1252.
_LOST_SYMBOL = re.compile(r"(?:^|[\s\d(])\?|\ufffd")
_SEVERITY_HEADINGS = {"severity", "sev", "grade", "criticalseverity"}
_EFFECT_HEADINGS = {"effect", "effects", "result", "text", "description", "notation", "outcome", "critical"}


class _Share(NamedTuple):
    """One severity's rows, and the columns that hold its results."""

    bands: list[Band]
    columns: list[int]


def is_header(cells: Sequence[str]) -> bool:
    if len(cells) - cells.count("") >= 3 and any(key(cell) in _SEVERITY_HEADINGS for cell in cells):
        return not any(char.isdigit() for cell in cells if key(cell) != "d100" for char in cell)
    return len(set(_severity_columns(cells).values())) >= 3


def _severity(text: str) -> str:
    match = _SEVERITY.fullmatch(key(text))
    return match[1].upper() if match else ""


def _severity_columns(cells: Sequence[str]) -> dict[int, str]:
    return {at: severity for at, cell in enumerate(cells) if (severity := _severity(cell))}


def read_critical_grid(grid: Grid, start: int, critical: str, notes: list[str]) -> CriticalTable:
    header, body = grid.rows[start], grid.rows[start + 1 :]
    faults = Faults(grid.source)
    wide = _severity_columns(header.cells)
    rolls = roll_columns(header, body, wide, grid.source)
    bands = _on_the_die(bands_of(header, body, rolls, faults, notes), notes)
    shares = _across(header, wide, bands, faults) if len(wide) >= 3 else _down(header, rolls, bands, faults)
    used = {*rolls, *(at for share in shares.values() for at in share.columns)}
    others = [
        cell for at, cell in enumerate(header.cells) if at not in used and key(cell) not in _SEVERITY_HEADINGS
    ]
    if any(others):
        notes.append(f"ignored the headings {listed(filter(None, others))}")
    rows, empty = [], []
    for severity, (own, columns) in shares.items():
        _check_cover(own, "" if len(wide) >= 3 else f" at severity {severity}", faults)
        for band in sorted(own):
            rows.append(
                CriticalRow(severity, band.low, band.high, _effects(band.row, header, columns, faults))
            )
            if not any(band.row.cell(at) for at in columns):
                empty.append(f"{severity} {written(band.low, band.high)}")
    faults.refuse()
    if empty:
        notes.append(f"empty cells have no effect: {listed(empty)}")
    return CriticalTable(critical, tuple(rows))


def _on_the_die(bands: list[Band], notes: list[str]) -> list[Band]:
    if beyond := [str(band.row.number) for band in bands if band.high < 1 or band.low > FACES]:
        notes.append(f"ignored rows {listed(beyond)}, which a plain d100 can't reach")
    reached = (band for band in bands if band.high >= 1 and band.low <= FACES)
    return [Band(max(band.low, 1), min(band.high, FACES), band.row) for band in reached]


def _across(header: Row, wide: dict[int, str], bands: list[Band], faults: Faults) -> dict[str, _Share]:
    shares = {}
    for severity in SEVERITIES:
        columns = [at for at, own in wide.items() if own == severity]
        if len(columns) != 1:
            faults.add(
                f"severity {severity} has {'two columns' if columns else 'no column'}. Give A to E one each.",
                header,
            )
        shares[severity] = _Share(bands, columns)
    return shares


def _down(header: Row, rolls: Sequence[int], bands: list[Band], faults: Faults) -> dict[str, _Share]:
    headings = {at: key(cell) for at, cell in enumerate(header.cells) if cell and at not in rolls}
    graded = next((at for at, heading in headings.items() if heading in _SEVERITY_HEADINGS), None)
    others = [at for at in headings if at != graded]
    columns = others if len(others) == 1 else [at for at in others if headings[at] in _EFFECT_HEADINGS]
    if graded is None or not columns:
        raise Refusal(f"{faults.source}, row {header.number}: head the columns Roll, Severity and Effect.")
    shares = {severity: _Share([], columns) for severity in SEVERITIES}
    for band in bands:
        if severity := _severity(band.row.cell(graded)):
            shares[severity].bands.append(band)
        else:
            fault = f"{quote_input(band.row.cell(graded))} is not a severity. Write A, B, C, D or E."
            faults.add(fault, band.row, header.cell(graded))
    return shares


def _check_cover(bands: list[Band], where: str, faults: Faults) -> None:
    if not bands:
        faults.add(f"there are no rows{where}. Cover 1 to {FACES}.")
        return
    first, last = min(bands), max(bands, key=lambda band: band.high)
    if first.low > 1:
        faults.add(f"there is a gap at {written(1, first.low - 1)}{where}. Begin at 1.", first.row)
    for row, fault in seams(sorted(bands)):
        faults.add(fault, row)
    if last.high < FACES:
        faults.add(f"there is a gap at {written(last.high + 1, FACES)}{where}. Go up to {FACES}.", last.row)


def _effects(row: Row, header: Row, columns: Sequence[int], faults: Faults) -> Effects:
    # An apostrophe keeps a spreadsheet from taking +5H for a formula.
    texts = [re.sub(r"^'(?=[-+=])", "", plain(row.cell(at))) for at in columns]
    try:
        if error := next((text for text in texts if re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+|=.*", text)), None):
            raise Refusal(
                f"the spreadsheet made {quote_input(error)} of this cell. Type it again with ' in front."
            )
        if any(_LOST_SYMBOL.search(text) for text in texts):
            raise Refusal("a ? stands where ∑, ∏, ∫ or π was. Type it again, and save as UTF-8 or xlsx.")
        return read_cell(" ".join(texts))
    except Refusal as refusal:
        faults.add(str(refusal), row, header.cell(columns[-1]))
        return Effects()
