"""The ranges of rolls that head a table's rows, and the errors found in a table."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input
from fightlog.readers.formats.grid import Row, extra_cells_error
from fightlog.readers.formats.values import keyword, normalise, parse_integer, quoted_list

ROLL_HEADINGS = {"roll", "rolls", "result", "total", "range", "d100", "dice", "die", "score", "attackroll"}
_LOW_HEADINGS = {"from", "low", "lower", "min", "minimum", "rollmin", "minroll"}
_HIGH_HEADINGS = {"to", "high", "upper", "max", "maximum", "rollmax", "maxroll"}
_NUMBER = r"(-?[0-9]{1,4})"
_BETWEEN = re.compile(rf"\(?{_NUMBER}\)? ?(?:-|\.{{2,3}}|to) ?\(?{_NUMBER}\)?")
_FROM = re.compile(rf"{_NUMBER} ?(?:\+|or more|and up|and over)|(?:>=|≥) ?{_NUMBER}|> ?{_NUMBER}")
_UP_TO = re.compile(rf"{_NUMBER} ?(?:or less|and under|and below)|(?:<=|≤|up to) ?{_NUMBER}|< ?{_NUMBER}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d+[-. ]+[a-z]{3}$|[a-z]{3}[- ]\d+$")
_UNMODIFIED = re.compile(r"\bum\b")
_MAX_ERRORS_LISTED = 10


class RollRange(NamedTuple):
    low: int
    high: int
    row: Row


class TableErrors:
    """Collects everything wrong with a table, so that the GM can fix it all at once."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.found: list[str] = []

    def add(self, problem: str, row: Row | None = None, column: str = "") -> None:
        place = (f"row {row.number}" if row else "") + (f", column {quote_input(column)}" if column else "")
        self.found.append(f"{place}: {problem}" if place else problem)
        if len(self.found) > 100:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        found = list(dict.fromkeys(self.found))
        if len(found) == 1:
            raise Refusal(f"{self.source}, {found[0]}")
        if found:
            more = ["…and more."] if len(found) > _MAX_ERRORS_LISTED else []
            raise Refusal(
                "\n  ".join([f"{self.source} has faults to mend:", *found[:_MAX_ERRORS_LISTED], *more])
            )


def parse_range(text: str) -> tuple[int, int] | None:
    """The low and high ends of 57, 53-56, 56-53, 96-00, 150+ or <65. An open end is ±MOST."""
    text = normalise(text).removeprefix("'").strip('="')
    if match := _BETWEEN.fullmatch(text):
        low, high = sorted(100 if end == "00" else int(end) for end in match.groups())
        return low, high
    if match := _FROM.fullmatch(text):
        return int(match[1] or match[2] or int(match[3]) + 1), MOST
    if match := _UP_TO.fullmatch(text):
        return -MOST, int(match[1] or match[2] or int(match[3]) - 1)
    number = 100 if text == "00" else parse_integer(text)
    return None if number is None or abs(number) > MOST else (number, number)


def roll_columns(header: Row, body: Sequence[Row], taken: Iterable[int], source: str) -> tuple[int, ...]:
    """The index of the column that holds the ranges, or the indexes of a From and a To column."""
    width = max(len(row.cells) for row in (header, *body[:5]))
    free = sorted(set(range(width)) - set(taken))
    ends = [
        [at for at in free if keyword(header.cell(at)) in names] for names in (_LOW_HEADINGS, _HIGH_HEADINGS)
    ]
    if all(ends):
        return ends[0][0], ends[1][0]
    sample = [row for row in body[:200] if len(row.filled()) > 1]
    candidates = [
        at for at in free if sum(_may_be_range(row.cell(at)) for row in sample) * 2 >= len(sample) > 0
    ]
    for likely in ([at for at in candidates if keyword(header.cell(at)) in ROLL_HEADINGS], candidates):
        # A wide table may print its ranges down both sides.
        if len({tuple(row.cell(at) for row in sample) for at in likely}) == 1:
            return (likely[0],)
    if not sample:
        raise Refusal(f"{source} has headings, but no rows under them.")
    cause = "several columns could hold the rolls" if candidates else "no column holds the rolls"
    raise Refusal(f"{source}, row {header.number}: {cause}. Give one column of ranges, headed Roll.")


def _may_be_range(text: str) -> bool:
    return bool(parse_range(text) or _DATE.match(normalise(text)))


def read_ranges(
    header: Row, body: Sequence[Row], rolls: Sequence[int], errors: TableErrors, notes: list[str]
) -> list[RollRange]:
    """The rows with their ranges. Footnotes and the like are skipped, with a note."""
    ranges, ignored = [], []
    for row in body:
        text = "..".join(row.cell(at) for at in rolls if row.cell(at))
        if row.filled() == header.filled():
            continue
        if problem := extra_cells_error(row, header):
            errors.add(f"{problem}.", row)
        if ends := parse_range(text):
            ranges.append(RollRange(*ends, row))
        elif _UNMODIFIED.search(normalise(text)):
            notes.append(
                f"ignored the unmodified rolls {quote_input(text)}; "
                "`weapon NAME fumble=N` sets a fumble range"
            )
        elif _DATE.match(normalise(text)):
            errors.add(
                f"{quote_input(text)} is a date. Format the column as text, and type the range again.", row
            )
        elif _is_annotation(row):
            ignored.append(row.filled()[0])
        else:
            errors.add(f"{quote_input(text)} is not a roll or a range. Write it as 57 or 53-56.", row)
    if ignored:
        notes.append(f"ignored the rows that begin {quoted_list(ignored)}")
    return ranges


def _is_annotation(row: Row) -> bool:
    """A footnote, a key to the columns, or a row of totals."""
    has_figures = any(char.isdigit() for cell in row.cells for char in cell)
    return len(row.filled()) == 1 or not has_figures or keyword(row.filled()[0]) in ("total", "totals", "sum")


def check_gaps_and_overlaps(ranges: Sequence[RollRange], errors: TableErrors) -> None:
    """The ranges must be in ascending order."""
    highest = ranges[0]
    for roll_range in ranges[1:]:
        low, high, row = roll_range
        other = highest.row.number
        if low <= highest.high:
            both = format_range(low, min(high, highest.high))
            errors.add(f"it overlaps row {other} at {both}. Give each roll one row.", row)
        elif low > highest.high + 1:
            gap = format_range(highest.high + 1, low - 1)
            errors.add(f"there is a gap at {gap}, between it and row {other}. Add a row or widen one.", row)
        highest = max(highest, roll_range, key=lambda candidate: candidate.high)


def format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
