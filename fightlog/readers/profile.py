"""A Warhammer character as a stat block or a Foundry actor has it, and the sheet that comes of it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from events.text import quote_input
from fightlog.readers import gear, limits
from fightlog.readers.recruits import HP_A_WOUND, SHEET_WORDS, Recruit, label, printable, sheet_of
from fightlog.readers.values import key, listed

# The skills that a fight uses: the sheet's word for each, and its characteristic.
SKILLS = {
    "dodge": ("dodge", "ag"),
    "endurance": ("endurance", "t"),
    "heal": ("medicine", "int"),
    "melee": ("melee", "ws"),
    "ranged": ("ranged", "bs"),
}


class Arm(NamedTuple):
    """A weapon that is carried."""

    name: str
    ours: str
    group: str
    stowed: bool = False


@dataclass
class Profile:
    name: str
    characteristics: dict[str, int] = field(default_factory=dict)
    wounds: int | None = None
    wounds_lost: int = 0
    skills: dict[tuple[str, str], int] = field(default_factory=dict)  # by skill and group
    arms: list[Arm] = field(default_factory=list)
    shield_rating: int = 0
    armour_points: int = 0
    side: str | None = None
    unapplied: list[str] = field(default_factory=list)  # talents and traits
    notes: list[str] = field(default_factory=list)

    def learn(self, skill: str, group: str, total: int) -> None:
        known = key(skill), key(group)
        self.skills[known] = max(total, self.skills.get(known, total))

    def carry(self, name: str, weapons: Collection[str]) -> bool:
        """Take up a weapon or a shield known only by its name. False if it is neither."""
        rating = gear.shield_rating(name)
        self.shield_rating = max(self.shield_rating, rating)
        if nearest := gear.nearest_weapon(name, weapons):
            self.arms.append(Arm(name, *nearest))
        return bool(rating or nearest)


def recruit_from(profile: Profile, where: str) -> Recruit:
    notes = list(profile.notes)
    name = label(_short(profile.name, notes), f"{where}: the name")
    arms = sorted(profile.arms, key=_preference)
    values: dict[str, Any] = {
        **{name: score for name, score in profile.characteristics.items() if name in SHEET_WORDS},
        **{SKILLS[skill][0]: total for (skill, _), total in profile.skills.items() if skill in SKILLS},
        "melee": _skill(
            profile, "melee", [arm for arm in arms if arm.group not in gear.RANGED_GROUPS], notes
        ),
        "ranged": _skill(profile, "ranged", [arm for arm in arms if arm.group in gear.RANGED_GROUPS], notes),
        "brawling": profile.skills.get(("melee", "brawling")),
        "wounds": profile.wounds,
        "weapon": _wielded(arms, notes),
        "shield": profile.shield_rating * gear.SHIELD_A_POINT or None,
        "armour": gear.armour_of(profile.armour_points) if profile.armour_points > 0 else None,
        "side": profile.side,
    }
    if profile.unapplied:
        notes.append(f"not applied: {listed(profile.unapplied)}")
    sheet = sheet_of(
        {name: value for name, value in values.items() if value is not None}, f"{where} ({name})"
    )
    return Recruit(name, sheet, lost=profile.wounds_lost * HP_A_WOUND, notes=tuple(notes))


def _short(name: str, notes: list[str]) -> str:
    name = printable(name)
    if len(name) <= limits.NAME_LETTERS:
        return name
    notes.append(f"the name is cut to {limits.NAME_LETTERS} letters")
    cut = name[: limits.NAME_LETTERS + 1]
    return (cut.rpartition(" ")[0] or cut[:-1]).rstrip(" ,-(")


def _preference(arm: Arm) -> tuple[bool, ...]:
    """What is in hand comes first; then a proper melee weapon, a missile weapon, a dagger, a fist."""
    return arm.stowed, arm.ours == "unarmed", arm.ours == "dagger", arm.group in gear.RANGED_GROUPS


def _wielded(arms: list[Arm], notes: list[str]) -> str | None:
    if not arms:
        notes.append("no weapon is named, so it attacks as with a sword")
        return None
    first = arms[0]
    if key(first.name) != key(first.ours):
        notes.append(f"the weapon {quote_input(first.name)} is taken as {first.ours}")
    if others := [arm.name for arm in arms if arm.ours not in (first.ours, "unarmed")]:
        notes.append(f"also carries {listed(others)}; `wield` changes weapon")
    return first.ours


def _skill(profile: Profile, skill: str, arms: list[Arm], notes: list[str]) -> int | None:
    """The total for the weapon that would be used, or else the general one, or else the best."""
    totals = {group: total for (name, group), total in profile.skills.items() if name == skill}
    totals.pop("brawling", None)
    if not totals:
        return None
    wanted = arms[0].group if arms else ""
    group = next((group for group in (wanted, "", "basic") if group in totals), None)
    if group is None:
        group = max(totals, key=totals.__getitem__)
    if group not in (wanted, "") and (len(totals) > 1 or wanted):
        notes.append(f"{skill.title()} is the total for {quote_input(group)}, {totals[group]}")
    return totals[group]
