"""The weapons, presets and tables of a fight, for its settings, and a table as it would be loaded."""

from msgspec import Struct
from msgspec.structs import asdict

from core import presets
from core.basics.weapons import weapons
from events.conditions.marks import DefinePreset
from events.setup.equipment import AttackTable, Cell, CriticalTable, DefineWeapon, Weapon
from events.text import counted, signed
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Value
from projections.narration.criticals import effects_in_words
from projections.narration.marks import effects_of
from replay.timeline.timeline import Timeline

_ROWS_SHOWN = 8
_ARMOUR_TYPES_SHOWN = (1, 5, 10, 15, 20)


class Item(Struct, frozen=True):
    name: str
    summary: str
    values: dict[str, Value]  # of the form that defines it


class Equipment(Struct, frozen=True):
    weapons: list[Item]
    presets: list[Item]
    tables: list[str]


def equipment(timeline: Timeline) -> Equipment:
    state = timeline.head().state
    return Equipment(
        [Item(name, _summary(each), _values(each)) for name, each in weapons(state).items()],
        [
            Item(
                each.name,
                ", ".join(effects_of(each.keys)) or each.keys.remind or "",
                values_of(DefinePreset(each.name, each.keys)),
            )
            for each in {**presets.built_in(), **state.presets}.values()
        ],
        [
            *(f"The {name}'s attacks" for name in state.attack_tables),
            *(f"The {name} criticals" for name in state.critical_tables),
        ],
    )


def _values(weapon: Weapon) -> dict[str, Value]:
    return values_of(DefineWeapon(**asdict(weapon)))


def _summary(weapon: Weapon) -> str:
    parts = {
        f"{signed(weapon.bonus)} OB": weapon.bonus,
        f"{weapon.load} to load": weapon.load,
        f"fumbles on {weapon.fumble}": weapon.fumble,
    }
    return ", ".join(
        [weapon.attack, counted(weapon.hands, "hand"), weapon.critical, *filter(parts.get, parts)]
    )


def excerpt(table: AttackTable | CriticalTable) -> list[list[str]]:
    """Some rows from all over it, as they were understood. The first has the headings."""
    if isinstance(table, CriticalTable):
        some = table.rows[:: max(1, len(table.rows) // _ROWS_SHOWN)]
        return [["Severity", "Roll", "Effects", "Text"]] + [
            [
                row.severity,
                f"{row.low}–{row.high}",
                ", ".join(effects_in_words(row.effects)) or "none",
                row.effects.text,
            ]
            for row in some
        ]
    types = [number for number in _ARMOUR_TYPES_SHOWN if number <= len(table.rows[0].cells)]
    return [["Total", *(f"AT {number}" for number in types)]] + [
        [f"{row.low}–{row.high}", *(_cell(row.cells[number - 1]) for number in types)]
        for row in table.rows[:: max(1, len(table.rows) // _ROWS_SHOWN)]
    ]


def _cell(cell: Cell) -> str:
    return (
        "fumble" if cell.fumble else f"{cell.hits}{cell.severity}" if cell.hits or cell.severity else "miss"
    )
