"""A Warhammer character as read from a stat block or a Foundry actor, and its conversion to a sheet."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.basics.conversion import HP_PER_WOUND
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters import gear
from fightlog.readers.rosters.model import (
    SHEET_FIELDS,
    RosterCombatant,
    build_sheet,
    check_label,
    printable_name,
)

# The skills that a fight uses: for each, its field on the sheet and the characteristic that it is based on.
SKILLS = {
    "dodge": ("dodge", "ag"),
    "endurance": ("endurance", "t"),
    "heal": ("medicine", "int"),
    "melee": ("melee", "ws"),
    "ranged": ("ranged", "bs"),
}


class CarriedWeapon(NamedTuple):
    name: str  # as the file has it
    kind: str  # the nearest of Fightlog's weapons
    group: str  # its Warhammer skill group
    stowed: bool = False


@dataclass
class Profile:
    name: str
    characteristics: dict[str, int] = field(default_factory=dict)
    wounds: int | None = None
    wounds_lost: int = 0
    skills: dict[tuple[str, str], int] = field(default_factory=dict)  # by skill and group
    carried: list[CarriedWeapon] = field(default_factory=list)
    shield_rating: int = 0
    armour_points: int = 0
    side: str | None = None
    unapplied: list[str] = field(default_factory=list)  # talents and traits that changed no figure
    notes: list[str] = field(default_factory=list)

    def add_skill(self, skill: str, group: str, total: int) -> None:
        known = keyword(skill), keyword(group)
        self.skills[known] = max(total, self.skills.get(known, total))

    def add_gear(self, name: str, weapons: Collection[str]) -> bool:
        """Add a weapon or a shield known only by its name. False if it is neither."""
        rating = gear.shield_rating(name)
        self.shield_rating = max(self.shield_rating, rating)
        if nearest := gear.nearest_weapon(name, weapons):
            self.carried.append(CarriedWeapon(name, *nearest))
        return bool(rating or nearest)


def combatant_from_profile(profile: Profile, where: str) -> RosterCombatant:
    notes = list(profile.notes)
    name = check_label(_shortened(profile.name, notes), f"{where}: the name")
    carried = sorted(profile.carried, key=_preference)
    values: dict[str, Any] = {
        **{name: score for name, score in profile.characteristics.items() if name in SHEET_FIELDS},
        **{SKILLS[skill][0]: total for (skill, _), total in profile.skills.items() if skill in SKILLS},
        "melee": _skill_total(
            profile, "melee", [weapon for weapon in carried if weapon.group not in gear.RANGED_GROUPS], notes
        ),
        "ranged": _skill_total(
            profile, "ranged", [weapon for weapon in carried if weapon.group in gear.RANGED_GROUPS], notes
        ),
        "brawling": profile.skills.get(("melee", "brawling")),
        "wounds": profile.wounds,
        "weapon": _wielded_weapon(carried, notes),
        "shield": profile.shield_rating * gear.SHIELD_BONUS_PER_POINT or None,
        "armour": gear.armour_of(profile.armour_points) if profile.armour_points > 0 else None,
        "side": profile.side,
    }
    if profile.unapplied:
        notes.append(f"not applied: {quoted_list(profile.unapplied)}")
    sheet = build_sheet(
        {name: value for name, value in values.items() if value is not None}, f"{where} ({name})"
    )
    return RosterCombatant(name, sheet, lost=profile.wounds_lost * HP_PER_WOUND, notes=tuple(notes))


def _shortened(name: str, notes: list[str]) -> str:
    name = printable_name(name)
    if len(name) <= limits.NAME_CHARACTERS:
        return name
    notes.append(f"the name is cut to {limits.NAME_CHARACTERS} letters")
    cut = name[: limits.NAME_CHARACTERS + 1]
    return (cut.rpartition(" ")[0] or cut[:-1]).rstrip(" ,-(")


def _preference(weapon: CarriedWeapon) -> tuple[bool, ...]:
    """Sort key: equipped before stowed, and then melee weapons, missile weapons, daggers and fists."""
    return (
        weapon.stowed,
        weapon.kind == "unarmed",
        weapon.kind == "dagger",
        weapon.group in gear.RANGED_GROUPS,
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


def _skill_total(profile: Profile, skill: str, carried: list[CarriedWeapon], notes: list[str]) -> int | None:
    """The skill's total for the first weapon's group, or else its general or Basic total, or its best."""
    totals = {group: total for (name, group), total in profile.skills.items() if name == skill}
    totals.pop("brawling", None)
    if not totals:
        return None
    wanted = carried[0].group if carried else ""
    group = next((group for group in (wanted, "", "basic") if group in totals), None)
    if group is None:
        group = max(totals, key=totals.__getitem__)
    if group not in (wanted, "") and (len(totals) > 1 or wanted):
        notes.append(f"{skill.title()} is the total for {quote_input(group)}, {totals[group]}")
    return totals[group]
