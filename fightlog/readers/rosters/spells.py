"""A roster's spells: what each sheet knows, and the `weapon` commands for one like `hex crush +10`."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec.structs import replace

from core.basics.skills import SPELL_SKILL
from events.setup.combatants import Sheet
from events.setup.equipment import DefineWeapon, Weapon
from events.text import quote_input, slug
from fightlog.readers import limits
from fightlog.readers.formats.values import normalise, quoted_list
from fightlog.readers.rosters.model import BONUS_FIELD, RosterCombatant

_NAME = rf"[^\W\d_][\w' -]{{0,{limits.NAME_CHARACTERS - 1}}}"
_SPELL = re.compile(rf"({_NAME}):? \(?(slash|puncture|crush)(?: ?([+-]?\d{{1,4}}))?\)?")


def read_spells(
    items: Iterable[str], sheet: Sheet, notes: list[str]
) -> tuple[tuple[DefineWeapon, ...], tuple[str, ...]]:
    """The attacks that are spelt out, and the names of the rest."""
    spells: dict[str, DefineWeapon] = {}
    named = []
    for item in items:
        found = _SPELL.fullmatch(normalise(item)) if len(spells) < limits.SPELLS else None
        if found and BONUS_FIELD.low <= (bonus := int(found[3] or 0)) <= BONUS_FIELD.high:
            name = slug(found[1])
            spells.setdefault(name, DefineWeapon(name, 0, "spell", found[2], bonus, skill=SPELL_SKILL))
        else:
            named.append(item)
    if spells and SPELL_SKILL not in (sheet.skills or {}):
        notes.append("it has no Language (Magick), so it casts with a skill of 0")
    return tuple(spells.values()), tuple(named)


def with_knowledge(combatant: RosterCombatant, defined: Container[str]) -> RosterCombatant:
    """Its sheet lists its attack spells, and those of its other spells and prayers that the fight has."""
    if combatant.prepared:
        return combatant
    knows, ignored = [spell.name for spell in combatant.spells], []
    for written in combatant.named_spells:
        spellings = (written.lower(), slug(written), slug(written.partition("(")[0]))
        if name := next(filter(defined.__contains__, spellings), ""):
            knows.append(name)
        else:
            ignored.append(written)
    advice = "define them as abilities first, or list an attack spell as in 'hex crush +10'"
    notes = (f"ignored the spells {quoted_list(ignored)}; {advice}",) if ignored else ()
    sheet = replace(combatant.sheet, knows=tuple(dict.fromkeys(knows)) or None)
    return replace(combatant, sheet=sheet, notes=combatant.notes + notes)


def missing_spells(
    combatants: Sequence[RosterCombatant], weapons: Mapping[str, Weapon]
) -> tuple[list[RosterCombatant], list[DefineWeapon]]:
    """The combatants, with a note wherever a spell's name is taken, and the spells to be defined."""
    known = {name: (weapon.attack, weapon.critical, weapon.bonus) for name, weapon in weapons.items()}
    noted, missing = [], []
    for combatant in combatants:
        notes = list(combatant.notes)
        for spell in combatant.spells:
            figures = (spell.attack or "spell", spell.critical or "", spell.bonus or 0)
            if spell.name not in known:
                known[spell.name] = figures
                missing.append(spell)
            elif known[spell.name] != figures:
                notes.append(f"{quote_input(spell.name)} is already defined otherwise, and stays so")
        noted.append(replace(combatant, notes=tuple(notes)))
    return noted, missing
