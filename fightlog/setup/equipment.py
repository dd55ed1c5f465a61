"""The weapons, presets and tables of a fight, for its settings."""

from msgspec import Struct
from msgspec.structs import asdict

from core import presets
from core.basics.weapons import weapons
from events.conditions.marks import DefinePreset
from events.setup.equipment import DefineWeapon, Weapon
from events.text import counted, signed
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Value
from projections.narration.topics.marks import effects_of
from replay.timeline.timeline import Timeline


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
