"""A Warhammer character as read from a stat block or a Foundry actor, and its conversion to a sheet."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from events.setup.combatants import Armour
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters.model import (
    DETAILS,
    Repairs,
    RosterCombatant,
    add_detail,
    build_sheet,
    check_label,
    printable_name,
    shortened,
)
from fightlog.readers.rosters.spells import read_spells
from fightlog.readers.rosters.talents import labels
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.gear import CarriedWeapon
from fightlog.readers.rosters.vocabulary.skills import Skills

CHARACTERISTICS = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")


@dataclass
class Profile:
    name: str
    characteristics: dict[str, int] = field(default_factory=dict)
    wounds: int | None = None
    hp_lost: int = 0
    skills: Skills = field(default_factory=Skills)
    carried: list[CarriedWeapon] = field(default_factory=list)
    shield_rating: int = 0
    armour_points: int = 0
    shield_damage: int = 0
    armour_damage: int = 0
    damaged: list[str] = field(default_factory=list)  # the names of that gear
    side: str | None = None
    details: list[tuple[str, str]] = field(default_factory=list)  # Fate, attacks and alias, as written
    talents: list[str] = field(default_factory=list)  # and traits
    spells: list[str] = field(default_factory=list)  # and prayers
    ammunition: int = 0
    unapplied: list[str] = field(default_factory=list)  # the owners of effects that changed no figure
    left_out: list[str] = field(default_factory=list)  # what the file has switched off, or not equipped
    notes: list[str] = field(default_factory=list)

    def add_gear(self, name: str, weapons: Collection[str], english: str = "") -> bool:
        """Add the weapons and shield in a name, which `english` may translate. False if it has neither."""
        english = english or name
        rating = gear.shield_rating(english)
        self.shield_rating = max(self.shield_rating, rating)
        is_defined = any(keyword(weapon) == keyword(name) for weapon in weapons)
        parts = [name] if is_defined else gear.pieces(english)
        found = [(part, nearest) for part in parts if (nearest := gear.nearest_weapon(part, weapons))]
        self.carried += [CarriedWeapon(part if found[1:] else name, *nearest) for part, nearest in found]
        return bool(rating or found)


def combatant_from_profile(profile: Profile, where: str) -> RosterCombatant:
    notes = list(profile.notes)
    name = printable_name(profile.name)
    if len(name) > limits.NAME_CHARACTERS:
        notes.append(f"the name is cut to {limits.NAME_CHARACTERS} letters")
    name = check_label(shortened(name), f"{where}: the name")
    carried = sorted(profile.carried, key=_preference)
    given: dict[str, Any] = {
        **{key: score for key, score in profile.characteristics.items() if key not in DETAILS},
        **{attack: _stand_in(profile, attack, carried, notes) for attack in ("melee", "ranged")},
        "wounds": profile.wounds,
        "weapon": _wielded_weapon(carried, notes),
        "shield": _shield(profile.shield_rating - profile.shield_damage),
        "armour": _armour(profile.armour_points - profile.armour_damage),
        "side": profile.side,
    }
    values = {key: value for key, value in given.items() if value is not None}
    scores = [(key, str(score)) for key, score in profile.characteristics.items() if key in DETAILS]
    if profile.ammunition and any(weapon.attack == "ranged" for weapon in carried):
        scores.append(("ammo", str(profile.ammunition)))
    for key, text in (*scores, *profile.details):
        add_detail(values, key, text, notes)
    if missing := [key.upper() for key in ("ws", "s", "t", "ag") if key not in values]:
        notes.append(f"not given, so 30: {', '.join(missing)}")
    notes += profile.skills.put_on(values, carried) + gear.idle_shield(values)
    marks = labels(profile.talents, notes)
    if profile.left_out:
        notes.append(f"left out, as not equipped or switched off: {quoted_list(profile.left_out)}")
    if profile.unapplied:
        notes.append(f"the file's own effects are not applied: {quoted_list(profile.unapplied)}")
    sheet = build_sheet(values, f"{where} ({name})")
    spells, named = read_spells(profile.spells, sheet, notes)
    repairs = None
    if profile.damaged:
        notes.append(f"damage is taken off {quoted_list(profile.damaged)}, unless it is added fresh")
        repairs = Repairs(_armour(profile.armour_points), _shield(profile.shield_rating), notes[-1])
    return RosterCombatant(
        name, sheet, 1, profile.hp_lost, tuple(notes), marks, spells, repairs=repairs, named_spells=named
    )


def _shield(rating: int) -> int | None:
    return rating * gear.SHIELD_BONUS_PER_POINT if rating > 0 else None


def _armour(points: int) -> Armour | None:
    return gear.armour_of(points) if points > 0 else None


def _preference(weapon: CarriedWeapon) -> tuple[bool, ...]:
    """Sort key: equipped before stowed, and then melee weapons, missile weapons, daggers and fists."""
    return (
        weapon.stowed,
        weapon.kind == "unarmed",
        weapon.kind == "dagger",
        weapon.attack == "ranged",
    )


def _wielded_weapon(carried: list[CarriedWeapon], notes: list[str]) -> str | None:
    if not carried:
        notes.append("no weapon is named, so it attacks as with a sword")
        return None
    first = carried[0]
    if keyword(first.name) != keyword(first.kind):
        notes.append(f"the weapon {quote_input(first.name)} is taken as {first.kind}")
    if others := [weapon.name for weapon in carried if weapon.kind not in (first.kind, "unarmed")]:
        notes.append(f"also carries {quoted_list(others)}; `wield` changes weapon")
    return first.kind


def _stand_in(profile: Profile, attack: str, carried: list[CarriedWeapon], notes: list[str]) -> int | None:
    """Melee or Ranged where no general or Basic total is given: the first weapon's group's, or the best."""
    totals = profile.skills.groups(attack)
    if not totals or "" in totals or "basic" in totals:
        return None
    wanted = next((weapon.group for weapon in carried if weapon.attack == attack), "")
    group = wanted if wanted in totals else max(totals, key=totals.__getitem__)
    if group != wanted and (len(totals) > 1 or wanted):
        notes.append(f"{attack.title()} is the total for {quote_input(group)}, {totals[group]}")
    return totals[group]
