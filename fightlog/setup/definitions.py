"""The GM's own presets, weapons, tables and abilities, as the commands that give them to another fight."""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from core import critical_tables, presets
from core.basics.weapons import BUILT_IN, weapons
from core.engine.state import State
from core.modules.gritty.traits import SetTraits, given_traits
from core.rules.abilities import knowledge
from events.combat.abilities import DefineAbility
from events.conditions.marks import DefinePreset
from events.setup.encounters import Prepared
from events.setup.equipment import AttackTable, DefineWeapon, LoadTable
from events.text import slug

Definition = DefinePreset | DefineWeapon | LoadTable | SetTraits | DefineAbility
Key = tuple[str, str]  # its kind, in words, and its name


def key_of(definition: Definition) -> Key:
    match definition:
        case DefinePreset():
            return "preset", slug(definition.mark)
        case DefineWeapon() | DefineAbility():
            return definition.verb(), definition.name.lower()
        case SetTraits():
            return "list of traits for", definition.weapon
    if isinstance(table := definition.table, AttackTable):
        return "attack table for", table.weapon
    return "critical table", table.critical if table else ""


def is_everyones(key: Key) -> bool:
    """Whether it changes one of our presets, abilities, weapons or tables, which anyone may use."""
    kind, name = key
    ours: dict[str, Container[str]] = {
        "preset": presets.built_in(automatic=True),
        "ability": presets.abilities(),
        "critical table": critical_tables.BUILT_IN,
    }
    return name in ours.get(kind, BUILT_IN)


def own(state: State) -> dict[Key, Definition]:
    """Each comes after those that it names."""
    every: list[Definition] = [
        *_presets_behind(state, state.presets),
        *map(DefineWeapon.of, state.weapons.values()),
        *map(LoadTable, state.critical_tables.values()),
        *map(LoadTable, state.attack_tables.values()),
        *(SetTraits(weapon, traits) for weapon, traits in given_traits(state).items()),
        *(DefineAbility(name, replace(each, name="")) for name, each in state.abilities.items()),
    ]
    return {key_of(each): each for each in every}


def used_by(state: State, member: Prepared, known: dict[Key, Definition]) -> list[Definition]:
    """Of the state's `own`. A table for a built-in weapon or critical is everyone's, and not this one's."""
    listed = knowledge.known(state, member.sheet)
    abilities = [state.abilities[each.name] for each in listed if each.name in state.abilities]
    named = {member.sheet.weapon, *(each.name for each in listed), *(each.attack for each in abilities)}
    arms = [each for each in weapons(state).values() if each.name in named]
    marks = member.carried.marks if member.carried else ()
    inflicted = [each.inflicts for each in arms] + [each.inflicts for each in marks]
    inflicted += [each.gives for each in abilities]
    tables = [("critical table", each.critical) for each in arms]
    tables += [(kind, each.name) for each in arms for kind in ("attack table for", "list of traits for")]
    wanted = {
        *map(key_of, _presets_behind(state, inflicted)),
        *(("weapon", each.name) for each in arms),
        *(key for key in tables if not is_everyones(key)),
        *(("ability", each.name) for each in abilities),
    }
    return [each for key, each in known.items() if key in wanted]


def _presets_behind(state: State, names: Iterable[str | None]) -> Iterator[DefinePreset]:
    """The table's own, each after any that it inflicts."""
    for name in names:
        chain = {}
        while (key := slug(name or "")) in state.presets and key not in chain:
            chain[key] = preset = state.presets[key]
            name = preset.keys.inflicts
        yield from (DefinePreset(each.name, each.keys) for each in reversed(chain.values()))
