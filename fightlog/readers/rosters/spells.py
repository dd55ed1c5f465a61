"""A roster's attack spells, such as `hex crush +10`, and the `weapon` commands that they need."""

import re
from collections.abc import Iterable, Mapping, Sequence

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


def read_spells(items: Iterable[str], sheet: Sheet, notes: list[str]) -> tuple[DefineWeapon, ...]:
    """A spell that names no critical is not an attack, and is only listed in `notes`."""
    spells: dict[str, DefineWeapon] = {}
    ignored = []
    for item in items:
        found = _SPELL.fullmatch(normalise(item)) if len(spells) < limits.SPELLS else None
        if found and BONUS_FIELD.low <= (bonus := int(found[3] or 0)) <= BONUS_FIELD.high:
            name = slug(found[1])
            spells.setdefault(name, DefineWeapon(name, 0, "spell", found[2], bonus, skill=SPELL_SKILL))
        else:
            ignored.append(item)
    if ignored:
        notes.append(f"ignored the spells {quoted_list(ignored)}; an attack is written as in `hex crush +10`")
    if spells and SPELL_SKILL not in (sheet.skills or {}):
        notes.append("it has no Language (Magick), so it casts with a skill of 0")
    return tuple(spells.values())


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
