"""A Warhammer character as read from a stat block or a Foundry actor, and its conversion to a sheet."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from core.basics.conversion import HP_PER_WOUND
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters.model import (
    DETAILS,
    RosterCombatant,
    add_detail,
    build_sheet,
    check_label,
    printable_name,
    shortened,
)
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
    wounds_lost: int = 0
    skills: Skills = field(default_factory=Skills)
    carried: list[CarriedWeapon] = field(default_factory=list)
    shield_rating: int = 0
    armour_points: int = 0
    side: str | None = None
    details: list[tuple[str, str]] = field(default_factory=list)  # Fate, attacks and alias, as written
    talents: list[str] = field(default_factory=list)  # and traits
    unapplied: list[str] = field(default_factory=list)  # the owners of effects that changed no figure
    notes: list[str] = field(default_factory=list)

    def add_gear(self, name: str, weapons: Collection[str]) -> bool:
        """Add a weapon or a shield known only by its name. False if it is neither."""
        rating = gear.shield_rating(name)
        self.shield_rating = max(self.shield_rating, rating)
        if nearest := gear.nearest_weapon(name, weapons):
            self.carried.append(CarriedWeapon(name, *nearest))
        return bool(rating or nearest)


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
        "shield": profile.shield_rating * gear.SHIELD_BONUS_PER_POINT or None,
        "armour": gear.armour_of(profile.armour_points) if profile.armour_points > 0 else None,
        "side": profile.side,
    }
    values = {key: value for key, value in given.items() if value is not None}
    scores = [(key, str(score)) for key, score in profile.characteristics.items() if key in DETAILS]
    for key, text in (*scores, *profile.details):
        add_detail(values, key, text, notes)
    notes += profile.skills.put_on(values, carried)
    marks = labels(profile.talents, notes)
    if profile.unapplied:
        notes.append(f"the file's own effects are not applied: {quoted_list(profile.unapplied)}")
    sheet = build_sheet(values, f"{where} ({name})")
    lost = profile.wounds_lost * HP_PER_WOUND
    return RosterCombatant(name, sheet, lost=lost, notes=tuple(notes), marks=marks)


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
