"""A critical table. Every layout is first brought to one list of entries, and then their cells are read."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable
from events.text import quote_input
from fightlog.readers.formats.values import keyword, parse_integer, quoted_list
from fightlog.readers.tables.figures import FIGURES, KNOWN, LOCATIONS, PROSE, Field, read_fields
from fightlog.readers.tables.ranges import RANGE_HEADINGS, NoUse, RollRange, Sheet, format_range

FACES = 100
LAYOUTS = (
    "A critical table has the headings Roll and A to E; or Roll, Severity and Effect; or Roll, Severity and "
    "a column for each effect, such as Hits and Stunned; or it is JSON from Foundry's RMSS system."
)
_SEVERITY = re.compile(r"(?:severity|critical|crit|sev)?([a-jz])(?:severity|critical|crit)?")
_IN_A_NAME = re.compile(
    r"^[A-E](?=[-_]| (?i:\w+ crit))|(?:(?<![A-Z])[A-E]|(?<![^\W_])[a-e])(?=(?i:[\W_]|crit\w*|table)*+$)"
)
_SEVERITY_HEADINGS = {"severity", "sev", "grade", "criticalseverity", "crit"}
_LABELS = {"id", "type", "table", "damagetype", "criticaltype", *_SEVERITY_HEADINGS}
_MOST_DOUBTS_IN_FULL = 30

# A range, a severity, and the cell: the columns of that range's row that hold it, each with a field's name.
Entry = tuple[RollRange, str, dict[int, str]]


def is_header(cells: Sequence[str]) -> bool:
    words = [keyword(cell) for cell in cells if cell]
    if len({severity_of(word) for word in words}.intersection(SEVERITIES)) >= 3:
        return True
    if any(char.isdigit() for word in words if word != "d100" for char in word):
        return False
    results = {word for word in words if word in PROSE or word in FIGURES}
    has_both = any(results - {word} for word in words if word in RANGE_HEADINGS)
    return has_both or (len(words) >= 3 and not _SEVERITY_HEADINGS.isdisjoint(words))


def severity_of(text: str) -> str:
    match = _SEVERITY.fullmatch(keyword(text))
    return match[1].upper() if match else ""


def split_severity(name: str) -> tuple[str, str]:
    """The rest of a name such as "slash-C", and the severity in it."""
    *_, last = None, *_IN_A_NAME.finditer(name)
    return (name[: last.start()] + name[last.end() :], last[0].upper()) if last else (name, "")


def read_criticals(sheet: Sheet, critical: str) -> CriticalTable:
    """A file for one severity gives a table that lacks the others."""
    columns = {at: severity_of(name) for at, name in sheet.names.items() if severity_of(name) in SEVERITIES}
    is_wide = len(columns) >= 3
    entries = list(_side_by_side(sheet, columns) if is_wide else _one_to_a_row(sheet))
    zero_kills, given, rows = _zero_kills(sheet), {severity for _, severity, _ in entries}, []
    for severity in sorted(given) if len(given) == 1 else SEVERITIES:
        cells = {rolls.row: cell for rolls, own, cell in entries if own == severity}
        ranges = _on_a_d100(sorted(rolls for rolls, own, _ in entries if own == severity), sheet.notes)
        sheet.check_coverage(ranges, (1, FACES), "" if is_wide else f" at severity {severity}")
        for low, high, row in ranges[:FACES]:
            fields = [Field(name, row.cell(at)) for at, name in cells[row].items()]
            try:
                rows.append(CriticalRow(severity, low, high, read_fields(fields, zero_kills)))
            except Refusal as refusal:
                sheet.add(str(refusal), row, severity if is_wide else "")
    sheet.raise_if_any()
    sheet.notes += _remarks(rows)
    return CriticalTable(critical, tuple(rows))


def _side_by_side(sheet: Sheet, columns: dict[int, str]) -> Iterator[Entry]:
    """A column for each severity. What the others say is shown with each, and only a location is applied."""
    sheet.require_once(list(columns.values()), SEVERITIES, "severity")
    ranges = sheet.ranges(columns)
    others = {at: name for at, name in _telling(sheet, columns).items() if not severity_of(name)}
    shared = {at: name if keyword(name) in LOCATIONS else f"{name} column" for at, name in others.items()}
    sheet.note_columns([*columns, *shared], "so those criticals do nothing")
    return ((rolls, severity, {at: "text"} | shared) for rolls in ranges for at, severity in columns.items())


def _one_to_a_row(sheet: Sheet) -> Iterator[Entry]:
    """With the severity in a column, or else in the name of the sheet or the file."""
    words = {at: keyword(name) for at, name in sheet.names.items()}
    figures = FIGURES.keys() - ({"die"} if RANGE_HEADINGS & {*words.values()} <= {"die", "result"} else set())
    ranges = sheet.ranges([at for at in words if words[at] in figures])
    graded = _severity_column(sheet)
    columns = _with_prose(sheet, _telling(sheet, [graded]))
    sheet.note_columns([graded, *columns], "so they add nothing")
    named = "" if graded >= 0 else _named_severity(sheet)
    for rolls in ranges:
        if (severity := named or severity_of(rolls.row.cell(graded))) in SEVERITIES:
            yield rolls, severity, columns
        elif severity:
            sheet.notes.append(f"ignored severity {severity}, since the rules roll only on A to E")
        else:
            problem = f"{quote_input(rolls.row.cell(graded))} is not a severity. Write A, B, C, D or E."
            sheet.add(problem, rolls.row, sheet.names[graded])


def _severity_column(sheet: Sheet) -> int:
    """Or −1. It is told by what it holds, since Crit may as well head the critical's type."""
    headed = [at for at, name in sheet.others().items() if keyword(name) in _SEVERITY_HEADINGS]
    for at in (*headed, *sheet.others()):
        found = [own for own in map(severity_of, sheet.column(at)) if own in SEVERITIES]
        if len(found) * 2 > len(sheet.column(at)) and (at in headed or len(set(found)) > 2):
            return at
    if headed and len(kinds := dict.fromkeys(sheet.column(headed[0]))) > 1:
        raise without_severities(sheet.source, kinds)
    return -1


def without_severities(source: str, kinds: Collection[str]) -> NoUse:
    return NoUse(
        f"{source} has results for {quoted_list(kinds, 6)}, and not for the severities A to E. "
        "Fightlog's rules roll a critical by its severity, so they have no use for such a table."
    )


def _named_severity(sheet: Sheet) -> str:
    names = (sheet.title, PurePath(sheet.source.partition(", sheet ")[0]).stem)
    for name in (name for name in names if split_severity(name)[1]):
        sheet.notes.append(f"{quote_input(name)} is taken for severity {split_severity(name)[1]}")
        return split_severity(name)[1]
    raise NoUse(f"{sheet.source} has no severities, and no name such as slash-C to give it one. {LAYOUTS}")


def _telling(sheet: Sheet, taken: Collection[int]) -> dict[int, str]:
    """The other columns, but for labels, and those that have the same word or two all the way down."""
    others = {at: name for at, name in sheet.others(taken).items() if keyword(name) not in _LABELS}
    varied = (at for at in others if len(set(sheet.column(at))) > 1 or sheet.column(at)[0].count(" ") > 1)
    return {
        at: others[at] for at in sorted({*varied, *(at for at in others if keyword(others[at]) in KNOWN)})
    }


def _with_prose(sheet: Sheet, columns: dict[int, str]) -> dict[int, str]:
    """Where no heading is known for that of the prose, it is in the column with the most words."""
    free = [at for at, name in columns.items() if keyword(name) not in KNOWN - {"damage"}]
    letters = {at: sum(map(str.isalpha, "".join(sheet.column(at)))) for at in free}
    if any(letters.values()) and PROSE.isdisjoint(map(keyword, columns.values())):
        return columns | {max(free, key=letters.__getitem__): "text"}
    if KNOWN.isdisjoint(map(keyword, columns.values())):
        raise Refusal(f"{sheet.source} has no heading that is an effect's. {LAYOUTS}")
    return columns


def _zero_kills(sheet: Sheet) -> bool:
    """Whether 0 rounds to live is death at once. It is, where the table says "no" with −1."""
    columns = {at: name for at, name in sheet.others().items() if FIGURES.get(keyword(name)) == "dies"}
    names = {parse_integer(text): name for at, name in columns.items() for text in sheet.column(at)}
    if 0 in names and -1 not in names:
        sheet.notes.append(f"0 under {quote_input(names[0])} is taken for no death, as no row has −1")
    return -1 in names


def _on_a_d100(ranges: list[RollRange], notes: list[str]) -> list[RollRange]:
    """Rows headed 5, 10 and so on to 100 give each band's top roll. Any headed 1, 6, … would begin at 1."""
    tops = [high for low, high, _ in ranges if low == high]
    if tops and len(set(tops)) == len(ranges) and tops[0] > 1 and tops[-1] >= FACES:
        notes.append("each roll is taken for the top of its band")
        ranges = [each._replace(low=below + 1) for below, each in zip([0, *tops], ranges, strict=False)]
    if beyond := [str(row.number) for low, high, row in ranges if high < 1 or low > FACES]:
        notes.append(f"ignored rows {quoted_list(beyond)}, which a plain d100 can't reach")
    clipped = (RollRange(max(low, 1), min(high, FACES), row) for low, high, row in ranges)
    return [each for each in clipped if each.low <= each.high]


def _remarks(rows: Sequence[CriticalRow]) -> Iterator[str]:
    cells = {f"{row.severity} {format_range(row.low, row.high)}": row.effects for row in rows}
    if empty := [name for name, effects in cells.items() if replace(effects, location="") == Effects()]:
        yield f"these cells have no words and no effect: {quoted_list(empty)}"
    if all(replace(effects, text="", doubt="", location="") == Effects() for effects in cells.values()):
        yield f"no cell has an effect that was understood, so each is left to you. {LAYOUTS}"
    doubts = {
        f"{name}{branch}": effects.doubt
        for name, cell in cells.items()
        for branch, effects in (("", cell), (", uncovered", cell.uncovered))
        if effects and effects.doubt and not (branch and effects.doubt == cell.doubt)
    }
    yield from [f"check {name}: {doubt}" for name, doubt in doubts.items()][:_MOST_DOUBTS_IN_FULL]
    if rest := list(doubts)[_MOST_DOUBTS_IN_FULL:]:
        yield f"check also {'; '.join(rest)}"
