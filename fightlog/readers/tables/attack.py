"""An attack table: a row for each total or range, and a column for each armour type."""

import re
from collections import Counter
from collections.abc import Sequence

from events.setup.equipment import AttackRow, AttackTable, Cell
from events.syntax import MOST
from events.text import counted, quote_input
from fightlog.readers.formats.values import is_blank, normalise, parse_integer, quoted_list
from fightlog.readers.tables.ranges import NoUse, Sheet

MAX_ARMOUR_TYPES = 20
LAYOUTS = "An attack table has a column of totals, and one for each armour type: 20 to 1, or at1 to at10."
# Each language has its own two letters for "armour type", such as TA and RK.
_ARMOUR_TYPE = re.compile(
    r"(?:[a-z]{2}|armou?r(?:.?type)?|armadura|armure|r.stung|type)?[ _.-]*([0-9]{1,2})(?:\.0)?"
)
_CELL = re.compile(r"([0-9]{1,4}) ?([a-j]) ?([a-z])?\.?")
# Z is a severity below A, and X stands where a table has no result. Neither gives a critical.
_NO_CRITICAL = re.compile(r"(?P<hits>[0-9]{1,4}) ?(?P<letter>[zx]) ?[spkgutihce]?\.?|x")
_NO_CRITICAL_NOTES = {
    "z": "severity Z is below A, so it gives its hits and no critical",
    "x": "X after hits gives those hits and no critical",
    "": "X is taken for a miss",
}
_BY_INITIAL = ("slash", "puncture", "grapple", "unbalance", "tiny", "impact", "heat", "cold", "electricity")
TYPES = {name[0]: name for name in _BY_INITIAL} | {"k": "crush"}


def is_header(cells: Sequence[str]) -> bool:
    """Whether most cells are armour types that count from 1 with few gaps or repeats, unlike results."""
    types = list(armour_types(cells).values())
    filled = len(cells) - cells.count("")
    if len(types) < max(2, filled / 2) or not all(1 <= number <= MAX_ARMOUR_TYPES for number in types):
        return False
    return len(set(types)) >= max(2, len(types) - 1, max(types) * 3 // 4)


def armour_types(cells: Sequence[str]) -> dict[int, int]:
    """The armour type that each heading names, by column index."""
    matches = ((at, _ARMOUR_TYPE.fullmatch(normalise(cell[:40]))) for at, cell in enumerate(cells))
    return {at: int(match[1]) for at, match in matches if match}


def read_attacks(sheet: Sheet, weapon: str) -> AttackTable:
    columns, notes = _columns(sheet), sheet.notes
    ranges = sorted(sheet.ranges(columns))
    texts = Counter(text for at in columns for text in sheet.column(at))
    cells = {text: _cell(text) for text in texts}
    if sum(texts[text] for text in texts if not cells[text]) * 2 > texts.total():
        strange = quoted_list((text for text in texts if not cells[text]), 3)
        raise NoUse(f"{sheet.source} is no attack table: it has {strange}, and not results such as 12CS.")
    sheet.check_coverage(ranges, (ranges[0].low, ranges[-1].high))
    sheet.note_columns(columns, "so every attack on them misses")
    if short := [str(row.number) for *_, row in ranges if len(row.cells) <= max(columns)]:
        notes.append(f"rows {quoted_list(short)} are short of cells, which count as misses")
    rows = []
    for low, high, row in ranges:
        for at in (at for at in columns if not cells[row.cell(at)]):
            problem = f"{quote_input(row.cell(at))} is not a result. Write it as 12CS, 9A, 7, - or F."
            sheet.add(problem, row, sheet.names[at])
        top = low if high == MOST else high  # a total over the top row is capped, so 150+ needs only 150
        rows.append(AttackRow(low, top, tuple(cells[row.cell(at)] or Cell() for at in columns)))
    sheet.raise_if_any()
    matches = (_NO_CRITICAL.fullmatch(normalise(text)) for text in texts.elements())
    for letter, count in Counter(match["letter"] or "" for match in matches if match).items():
        notes.append(f"{_NO_CRITICAL_NOTES[letter]} ({counted(count, 'cell')})")
    return AttackTable(weapon, tuple(rows))


def _columns(sheet: Sheet) -> list[int]:
    """The column index of each armour type, in order from type 1."""
    types = armour_types(sheet.header.cells)
    numbers = list(types.values())
    sheet.require_once(numbers, range(1, max(numbers) + 1), "armour type")
    if len(numbers) not in (10, MAX_ARMOUR_TYPES):
        sheet.notes.append(f"it has {len(numbers)} armour types, where 10 or 20 are usual")
    return sorted(types, key=types.__getitem__)


def _cell(text: str) -> Cell | None:
    word = normalise(text)
    if is_blank(word) and word != "n/a":
        return Cell()
    if word.rstrip(".") == "f":
        return Cell(fumble=True)
    if match := _NO_CRITICAL.fullmatch(word):
        return Cell(int(match["hits"] or 0))
    if match := _CELL.fullmatch(word):
        known = match[3] is None or match[3] in TYPES
        return Cell(int(match[1]), match[2].upper(), TYPES.get(match[3], "")) if known else None
    # 12E5 is more likely a slip for 12ES than a number.
    hits = None if re.fullmatch(r"\d+e\d+", word) else parse_integer(word)
    return Cell(hits) if hits is not None and 0 <= hits <= MOST else None
