"""The ranges that head a table's rows, and the faults found in a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input
from fightlog.readers.grid import Row, overrun
from fightlog.readers.values import folded, key, listed, whole

_ROLL_HEADINGS = {"roll", "rolls", "result", "total", "range", "d100", "dice", "die", "score", "attackroll"}
_LOW_HEADINGS = {"from", "low", "min", "minimum", "rollmin", "minroll"}
_HIGH_HEADINGS = {"to", "high", "max", "maximum", "rollmax", "maxroll"}
_N = r"(-?[0-9]{1,4})"
_BETWEEN = re.compile(rf"\(?{_N}\)? ?(?:-|\.{{2,3}}|to) ?\(?{_N}\)?")
_FROM = re.compile(rf"{_N} ?(?:\+|or more|and up|and over)|(?:>=|≥) ?{_N}|> ?{_N}")
_UP_TO = re.compile(rf"{_N} ?(?:or less|and under|and below)|(?:<=|≤|up to) ?{_N}|< ?{_N}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d+[-. ]+[a-z]{3}$|[a-z]{3}[- ]\d+$")
_UNMODIFIED = re.compile(r"\bum\b")
_FAULTS_SHOWN = 10


class Band(NamedTuple):
    low: int
    high: int
    row: Row


class Faults:
    """Everything wrong with a table, so that one round of editing mends it."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.found: list[str] = []

    def add(self, fault: str, row: Row | None = None, column: str = "") -> None:
        place = (f"row {row.number}" if row else "") + (f", column {quote_input(column)}" if column else "")
        self.found.append(f"{place}: {fault}" if place else fault)
        if len(self.found) > 100:
            self.refuse()

    def refuse(self) -> None:
        found = list(dict.fromkeys(self.found))
        if len(found) == 1:
            raise Refusal(f"{self.source}, {found[0]}")
        if found:
            more = ["…and more."] if len(found) > _FAULTS_SHOWN else []
            raise Refusal("\n  ".join([f"{self.source} has faults to mend:", *found[:_FAULTS_SHOWN], *more]))


def span(text: str) -> tuple[int, int] | None:
    """The totals of 57, 53-56, 56-53, 96-00, 150+ or <65. An open end is the most that can be typed."""
    text = folded(text).removeprefix("'").strip('="')
    if match := _BETWEEN.fullmatch(text):
        low, high = sorted(100 if end == "00" else int(end) for end in match.groups())
        return low, high
    if match := _FROM.fullmatch(text):
        return int(match[1] or match[2] or int(match[3]) + 1), MOST
    if match := _UP_TO.fullmatch(text):
        return -MOST, int(match[1] or match[2] or int(match[3]) - 1)
    number = 100 if text == "00" else whole(text)
    return None if number is None or abs(number) > MOST else (number, number)


def roll_columns(header: Row, body: Sequence[Row], taken: Iterable[int], source: str) -> tuple[int, ...]:
    """The column of the ranges, or the two of their ends."""
    width = max(len(row.cells) for row in (header, *body[:5]))
    free = sorted(set(range(width)) - set(taken))
    ends = [[at for at in free if key(header.cell(at)) in names] for names in (_LOW_HEADINGS, _HIGH_HEADINGS)]
    if all(ends):
        return ends[0][0], ends[1][0]
    sample = [row for row in body[:200] if len(row.filled()) > 1]
    ranged = [at for at in free if sum(_may_be_range(row.cell(at)) for row in sample) * 2 >= len(sample) > 0]
    for likely in ([at for at in ranged if key(header.cell(at)) in _ROLL_HEADINGS], ranged):
        # A wide table may print its ranges down both sides.
        if len({tuple(row.cell(at) for row in sample) for at in likely}) == 1:
            return (likely[0],)
    if not sample:
        raise Refusal(f"{source} has headings, but no rows under them.")
    cause = "several columns could hold the rolls" if ranged else "no column holds the rolls"
    raise Refusal(f"{source}, row {header.number}: {cause}. Give one column of ranges, headed Roll.")


def _may_be_range(text: str) -> bool:
    return bool(span(text) or _DATE.match(folded(text)))


def bands_of(
    header: Row, body: Sequence[Row], rolls: Sequence[int], faults: Faults, notes: list[str]
) -> list[Band]:
    """The rows with their ranges. What is plainly no row of the table is noted and passed over."""
    bands, ignored = [], []
    for row in body:
        text = "..".join(row.cell(at) for at in rolls if row.cell(at))
        if row.filled() == header.filled():
            continue
        if fault := overrun(row, header):
            faults.add(f"{fault}.", row)
        if ends := span(text):
            bands.append(Band(*ends, row))
        elif _UNMODIFIED.search(folded(text)):
            notes.append(
                f"ignored the unmodified rolls {quote_input(text)}; `weapon NAME fumble=N` sets a fumble range"
            )
        elif _DATE.match(folded(text)):
            faults.add(
                f"{quote_input(text)} is a date. Format the column as text, and type the range again.", row
            )
        elif _is_aside(row):
            ignored.append(row.filled()[0])
        else:
            faults.add(f"{quote_input(text)} is not a roll or a range. Write it as 57 or 53-56.", row)
    if ignored:
        notes.append(f"ignored the rows that begin {listed(ignored)}")
    return bands


def _is_aside(row: Row) -> bool:
    """A footnote, a key to the columns, or a row of totals."""
    has_figures = any(char.isdigit() for cell in row.cells for char in cell)
    return len(row.filled()) == 1 or not has_figures or key(row.filled()[0]) in ("total", "totals", "sum")


def seams(bands: Sequence[Band]) -> Iterator[tuple[Row, str]]:
    """The gaps and overlaps among bands in ascending order."""
    reach = bands[0]
    for band in bands[1:]:
        if band.low <= reach.high:
            both = written(band.low, min(band.high, reach.high))
            yield band.row, f"it overlaps row {reach.row.number} at {both}. Give each roll one row."
        elif band.low > reach.high + 1:
            gap = written(reach.high + 1, band.low - 1)
            yield (
                band.row,
                f"there is a gap at {gap}, between it and row {reach.row.number}. Add a row or widen one.",
            )
        reach = max(reach, band, key=lambda candidate: candidate.high)


def written(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
