"""What every table has: headings, rows that each begin with a range of rolls, and faults."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input
from fightlog.readers.formats.grid import Grid, Row, extra_cells_error
from fightlog.readers.formats.values import keyword, normalise, parse_integer, quoted_list

_ROLL_HEADINGS = {"roll", "rolls", "result", "total", "range", "d100", "dice", "die", "score", "tirada"}
_LOW_HEADINGS = {"from", "low", "lower", "min", "minimum", "rollmin", "minroll", "start"}
_HIGH_HEADINGS = {"to", "high", "upper", "max", "maximum", "rollmax", "maxroll", "end"}
RANGE_HEADINGS = _ROLL_HEADINGS | _LOW_HEADINGS
_UNMODIFIED = re.compile(r"(?<![a-z])(?:um|unmodified)(?![a-z])")
_NUMBER = r"(-?[0-9]{1,4})"
_BETWEEN = re.compile(rf"[(\[]?{_NUMBER}\)? ?(?:-|\.{{2,3}}|to|,(?=.*\])) ?\(?{_NUMBER}[)\]]?")
_FROM = re.compile(rf"{_NUMBER} ?(?:\+|or more|and up|and over)|(?:>=|≥) ?{_NUMBER}|> ?{_NUMBER}")
_UP_TO = re.compile(rf"{_NUMBER} ?(?:or less|and under|and below)|(?:<=|≤|up to) ?{_NUMBER}|< ?{_NUMBER}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d+[-. ]+[a-z]{3}$|[a-z]{3}[- ]\d+$")
_MAX_ERRORS_LISTED = 10


class NoUse(Refusal):
    """A kind of table that the rules never roll on. Among many files, it is passed over."""


class RollRange(NamedTuple):
    low: int
    high: int
    row: Row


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


def format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


class Sheet:
    """A grid from its headings down. It collects every fault, so that the GM can mend them all at once."""

    def __init__(self, grid: Grid, start: int, notes: list[str]) -> None:
        self.source, self.title, self.notes = grid.source, grid.sheet, notes
        self.header = grid.rows[start]
        self.names = {at: cell for at, cell in enumerate(self.header.cells) if cell}
        self._body = [row for row in grid.rows[start + 1 :] if row.filled() != self.header.filled()]
        self._rolls: Sequence[int] = ()
        self._faults: dict[str, None] = {}
        self._note_rows(grid.rows[:start])

    def add(self, problem: str, row: Row | None = None, column: str = "") -> None:
        place = (f"row {row.number}" if row else "") + (f", column {quote_input(column)}" if column else "")
        self._faults[f"{place}: {problem}" if place else problem] = None
        if len(self._faults) > 100:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        found = list(self._faults)
        if len(found) == 1:
            raise Refusal(f"{self.source}, {found[0]}")
        if found:
            listed = found[:_MAX_ERRORS_LISTED] + ["…and more."] * (len(found) > _MAX_ERRORS_LISTED)
            raise Refusal("\n  ".join([f"{self.source} has faults to mend:", *listed]))

    def _note_rows(self, ignored: Sequence[Row]) -> None:
        if words := [row.filled()[0] for row in ignored]:
            self.notes.append(f"ignored the rows that begin {quoted_list(words)}")

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self._body]

    def others(self, taken: Collection[int] = ()) -> dict[int, str]:
        """The headings of the columns besides these and the rolls, which may be printed down both sides."""
        rolls = [self.column(at) for at in self._rolls]
        free = (at for at in self.names if at not in taken and self.column(at) not in rolls)
        return {at: self.names[at] for at in free}

    def require_once(self, headed: Sequence[object], wanted: Sequence[object], what: str) -> None:
        for each in (each for each in wanted if headed.count(each) != 1):
            problem = f"{what} {each} has {'two columns' if each in headed else 'no column'}"
            raise Refusal(f"{self.source}, row {self.header.number}: {problem}. Give each one.")

    def note_columns(self, used: Collection[int], if_empty: str) -> None:
        if empty := [name for at, name in self.names.items() if at in used and not any(self.column(at))]:
            self.notes.append(f"the columns {quoted_list(empty)} are empty, {if_empty}")
        if ignored := self.others(used):
            self.notes.append(f"ignored the headings {quoted_list(ignored.values())}")

    def ranges(self, taken: Collection[int]) -> list[RollRange]:
        """The rows with their ranges, from the columns that are not `taken`. All other rows are then gone."""
        self._rolls = self._roll_columns(taken)
        marks = [at for at, name in self.names.items() if _UNMODIFIED.fullmatch(keyword(name))]
        ranges, ignored = [], []
        for row in self._body:
            text = "..".join(str(parse_integer(end) or end) for end in map(row.cell, self._rolls) if end)
            if problem := extra_cells_error(row, self.header):
                self.add(f"{problem}.", row)
            if _UNMODIFIED.search(normalise(text)) or any(is_yes(row.cell(at)) for at in marks):
                self.notes.append(f"the row {quote_input(text)} is for an unmodified roll, and is not used")
            elif _is_annotation(row, text):
                ignored.append(row)
            elif ends := parse_range(text):
                ranges.append(RollRange(*ends, row))
            elif _DATE.match(normalise(text)):
                self.add(f"{quote_input(text)} is a date. Format the column as text, and type it again.", row)
            else:
                self.add(f"{quote_input(text)} is not a roll or a range. Write it as 57 or 53-56.", row)
        self._note_rows(ignored)
        if not ranges:
            self.raise_if_any()
            raise Refusal(f"{self.source} has headings, but no rows with a roll or a range under them.")
        self._body = [each.row for each in ranges]
        return ranges

    def _roll_columns(self, taken: Collection[int]) -> Sequence[int]:
        """The column that holds the ranges, or the two that hold their ends."""
        width = max(len(row.cells) for row in (self.header, *self._body[:5]))
        free = {at: keyword(self.header.cell(at)) for at in range(width) if at not in taken}
        ends = [[at for at in free if free[at] in names] for names in (_LOW_HEADINGS, _HIGH_HEADINGS)]
        if all(ends):
            return ends[0][0], ends[1][0]
        sample = [row for row in self._body[:200] if len(row.filled()) > 1]
        columns = {at: tuple(row.cell(at) for row in sample) for at in free}
        fitting = {at: [c for c in columns[at] if parse_range(c) or _DATE.match(normalise(c))] for at in free}
        candidates = [at for at in free if len(fitting[at]) * 2 >= len(sample)]
        for likely in ([at for at in candidates if free[at] in _ROLL_HEADINGS], candidates):
            if len({columns[at] for at in likely}) == 1:
                return likely[:1]
        if len(candidates) == 2 and all(parse_integer(columns[at][0]) is not None for at in candidates):
            return candidates
        cause = "several columns could hold the rolls" if candidates else "no column holds the rolls"
        raise Refusal(f"{self.source}, row {self.header.number}: {cause}. Give one of ranges, headed Roll.")

    def check_coverage(self, ranges: Sequence[RollRange], span: tuple[int, int], where: str = "") -> None:
        """That each roll of the span has one row. The ranges must be in ascending order."""
        reached, other = span[0] - 1, ""
        for low, high, row in ranges:
            if low <= reached:
                both = format_range(low, min(high, reached))
                self.add(f"it overlaps {other} at {both}. Give each roll one row.", row)
            elif low > reached + 1:
                gap = format_range(reached + 1, low - 1) + (f", between it and {other}" if other else where)
                self.add(f"there is a gap at {gap}. Add a row or widen one.", row)
            if high > reached:
                reached, other = high, f"row {row.number}"
        if reached < span[1]:
            problem = f"there is a gap at {format_range(reached + 1, span[1])}{where}. Go up to {span[1]}."
            self.add(problem, ranges[-1].row if ranges else None)


def is_yes(text: str) -> bool:
    return normalise(text) in ("true", "yes", "y", "x")


def _is_annotation(row: Row, rolls: str) -> bool:
    """A footnote, a key to the columns, or a row of totals."""
    is_text = len(row.filled()) == 1 or not re.search("[0-9]", "".join(row.cells))
    return keyword(row.filled()[0]) in ("total", "totals", "sum") or (is_text and not parse_range(rolls))
