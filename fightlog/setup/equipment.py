"""The options, weapons, presets, abilities and tables of a fight, for its settings."""

from msgspec import Struct

from core.basics.weapons import weapons
from core.rules.abilities import knowledge
from core.rules.marks import presets
from core.rules.setup.equipment import loaded_tables
from events.combat.abilities import DefineAbility
from events.conditions.marks import DefinePreset
from events.setup.equipment import DefineWeapon, TableKind
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Value
from projections.narration.topics import abilities, marks
from projections.rules_sheet import OptionShown, options_shown, weapon_in_words
from replay.timeline.timeline import Timeline


class Item(Struct, frozen=True):
    name: str
    summary: str
    values: dict[str, Value]  # of the form that defines it


class OwnTable(Struct, frozen=True):
    kind: TableKind
    name: str


class Equipment(Struct, frozen=True):
    weapons: list[Item]
    presets: list[Item]
    tables: list[OwnTable]
    abilities: list[Item]
    options: list[OptionShown]


def equipment(timeline: Timeline) -> Equipment:
    state = timeline.head().state
    return Equipment(
        [
            Item(name, weapon_in_words(each), values_of(DefineWeapon.of(each)))
            for name, each in weapons(state).items()
        ],
        [
            Item(
                each.name,
                marks.in_words(each.keys),
                values_of(DefinePreset(each.name, each.keys)),
            )
            for each in presets.in_play(state).values()
        ],
        [OwnTable(*each) for each in loaded_tables(state)],
        [
            Item(name, abilities.in_words(each, state), values_of(DefineAbility(name, each)))
            for name, each in knowledge.abilities(state).items()
        ],
        options_shown(timeline.rulebook, state),
    )
