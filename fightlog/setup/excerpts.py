"""A table as it was understood, in counts and a few rows, so that a misreading shows before it is played."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.notation import write_effects
from core.rules.conditions.settling import has_words_to_read
from events.conditions.effects import Effects
from events.setup.equipment import AttackRow, AttackTable, Cell, CriticalRow, CriticalTable
from events.text import counted, listed, number

_ROWS_SHOWN = 8
_ARMOUR_TYPES_SHOWN = (1, 5, 10, 15, 20)
_KINDS: dict[str, Callable[[Effects], object]] = {
    "hits": lambda effects: effects.hits,
    "stun": lambda effects: effects.stuns,
    "bleeding": lambda effects: effects.bleed,
    "a penalty": lambda effects: effects.injuries or effects.penalties or effects.severed,
    "death": lambda effects: effects.dead or effects.dies,
}


def in_full(table: AttackTable | CriticalTable) -> list[list[str]]:
    """Every row, under a row of headings."""
    if isinstance(table, CriticalTable):
        return _critical_rows(table.rows)
    return _attack_rows(table.rows[::-1], range(1, len(table.rows[0].cells) + 1))


def summary(table: AttackTable | CriticalTable) -> str:
    if isinstance(table, AttackTable):
        return _attack_summary(table)
    counts = [f"{sum(_has(row, kind) for row in table.rows)} with {name}" for name, kind in _KINDS.items()]
    counts.append(f"{sum(map(_does_nothing, table.rows))} with nothing")
    special = {
        "Either/or": sum(_has(row, lambda effects: effects.uncovered) for row in table.rows),
        "Flagged": sum(map(_is_flagged, table.rows)),
        "With words for you to read when they are rolled": sum(
            _has(row, has_words_to_read) for row in table.rows
        ),
    }
    return " ".join(
        [
            f"{counted(len(table.rows), 'cell')}: {listed(counts)}.",
            *(f"{name}: {count}." for name, count in special.items() if count),
        ]
    )


def _attack_summary(table: AttackTable) -> str:
    cells = [cell for row in table.rows for cell in row.cells]
    counts = [
        f"{sum(cell.hits > 0 for cell in cells)} with hits",
        f"{sum(bool(cell.severity) for cell in cells)} with a critical",
        f"{sum(cell.fumble for cell in cells)} with a fumble",
        f"{cells.count(Cell())} with nothing",
    ]
    types = counted(len(table.rows[0].cells), "armour type")
    return f"{counted(len(cells), 'cell')} for {types}: {listed(counts)}."


def _has(row: CriticalRow, kind: Callable[[Effects], object]) -> bool:
    return any(kind(effects) for effects in (row.effects, row.effects.uncovered) if effects)


def _does_nothing(row: CriticalRow) -> bool:
    return not _has(row, lambda effects: write_effects(replace(effects, location="")) != "none")


def _is_flagged(row: CriticalRow) -> bool:
    return _has(row, lambda effects: effects.doubt)


def excerpt(table: AttackTable | CriticalTable) -> list[list[str]]:
    """Some rows from all over it. The first has the headings."""
    if isinstance(table, CriticalTable):
        return _critical_rows(_one_of_each_kind(table))
    types = [each for each in _ARMOUR_TYPES_SHOWN if each <= len(table.rows[0].cells)]
    landing = [row for row in table.rows if any(cell.hits for cell in row.cells)] or list(table.rows)
    return _attack_rows(landing[:: -(len(landing) // _ROWS_SHOWN + 1)], types)


def _critical_rows(rows: Sequence[CriticalRow]) -> list[list[str]]:
    return [["Severity", "Roll", "Effects", "Text"]] + [
        [row.severity, _span(row.low, row.high), _effects(row), row.effects.text] for row in rows
    ]


def _attack_rows(rows: Sequence[AttackRow], types: Sequence[int]) -> list[list[str]]:
    return [["Total", *(f"AT {each}" for each in types)]] + [
        [_span(row.low, row.high), *(_cell(row.cells[each - 1]) for each in types)] for row in rows
    ]


def _one_of_each_kind(table: CriticalTable) -> list[CriticalRow]:
    """The middle cell of each kind that the summary counts."""
    kinds = (*_KINDS.values(), lambda effects: effects.uncovered)
    groups = [[row for row in table.rows if _has(row, kind)] for kind in kinds]
    groups += [list(filter(test, table.rows)) for test in (_does_nothing, _is_flagged)]
    chosen: list[CriticalRow] = []
    for group in groups:
        if others := [row for row in group if row not in chosen]:
            chosen.append(others[len(others) // 2])
    return sorted(chosen, key=table.rows.index)


def _span(low: int, high: int) -> str:
    return number(low) if low == high else f"{number(low)}–{number(high)}"


def _effects(row: CriticalRow) -> str:
    effects, words = row.effects, write_effects(row.effects)
    if effects.uncovered:
        words = f"with {effects.cover}: {words}; without: {write_effects(effects.uncovered)}"
    return f"{words} (flagged)" if _is_flagged(row) else words


def _cell(cell: Cell) -> str:
    if cell.hits or cell.severity:
        return f"{cell.hits}{cell.severity} {cell.critical}".rstrip()
    return "fumble" if cell.fumble else "miss"
