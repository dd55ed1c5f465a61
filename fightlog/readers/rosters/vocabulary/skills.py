"""Warhammer's skills: reading their names and totals, and putting them on a sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.basics.skills import (
    AVERAGE,
    BASIC_SKILLS,
    CHARACTERISTICS,
    COMBAT_SKILLS,
    SPELL_SKILL,
    WEAPON_GROUPS,
    title,
)
from core.basics.weapons import BUILT_IN
from events.text import quote_input, slug
from fightlog.readers import limits
from fightlog.readers.formats.values import is_signed, normalise, parse_integer, quoted_list
from fightlog.readers.rosters.model import SHEET_FIELDS
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.translations import english

_ADVANCED_SKILLS = (
    "animal-care animal-training channelling evaluate language lore perform pick-lock play pray research "
    "sail secret-signs set-trap sleight-of-hand swim track trade"
)
KNOWN_SKILLS = {*BASIC_SKILLS, *COMBAT_SKILLS, *_ADVANCED_SKILLS.split(), SPELL_SKILL}
_CHARACTERISTICS = {"i", "agi", *CHARACTERISTICS, *(slug(title(name)) for name in CHARACTERISTICS)}
_ATTACKS = ("melee", "ranged")
_SPECIALITY = r"(?:\((?=[^\W\d_])([^()]*)\))?"
_TOTAL = r"[ :=]*(?:- )?(?:\(?(\+?) ?(\d+))?"
_FURTHER_FIGURE = re.compile(r"%?\)?[ /(+-]++\d[\d %/()+-]*")
# These are looked for first, so that they are found even where a list has lost its commas.
_FIGHTING_SKILL = re.compile(rf"(?<![\w(])(dodge|endurance|heal|melee|ranged)\b ?{_SPECIALITY}{_TOTAL}")
_ANY_SKILL = re.compile(rf"(?:and )?([^\W\d_][^\d(),;:=+]*){_SPECIALITY}{_TOTAL}")
_OWN_TOTAL = re.compile(r"([^\d+]*)(\+?) ?(\d+)?")


class Skill(NamedTuple):
    name: str
    speciality: str = ""  # of Melee and Ranged, a weapon group

    @classmethod
    def of(cls, text: str) -> "Skill":
        """From a name as the books write it, such as `Melee (Two-Handed)`."""
        name, _, speciality = (slug(part) for part in normalise(text[:200]).partition("("))
        if speciality in _CHARACTERISTICS:  # as in Dodge (Ag)
            speciality = ""
        if name in _ATTACKS:
            speciality = gear.group_named(speciality) or speciality
        if (name, speciality) == ("ranged", "basic"):  # Basic is a group of melee weapons
            return cls("ranged")
        if (name, speciality) == ("melee", "brawling"):
            return cls("brawling")
        if f"{name}-{speciality}".strip("-") in ("language-magick", "language-magic"):
            return cls(SPELL_SKILL)
        return cls("medicine" if name == "heal" else name, speciality)

    @property
    def characteristic(self) -> str:
        """The sheet's key for the one that it is based on, or nothing if that is not known."""
        known = (COMBAT_SKILLS | BASIC_SKILLS | {SPELL_SKILL: "int"}).get(self.name, "")
        return "i" if known == "initiative" else known

    @property
    def key(self) -> str:
        """What the sheet calls it."""
        if self.name in _ATTACKS:
            return self.speciality or self.name
        return self.name if self.name in COMBAT_SKILLS else "-".join(filter(None, self))


@dataclass
class Skills:
    """One combatant's, as they are read."""

    totals: dict[Skill, int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, skill: Skill, total: int | None, written: str) -> None:
        """Of two totals for one skill, the higher counts. One that no sheet could hold is only listed."""
        key = skill.key
        is_named = any(map(str.isalpha, key)) and len(key) <= limits.NAME_CHARACTERS
        is_taken = key in _CHARACTERISTICS or (key in COMBAT_SKILLS and key != skill.name)
        has_room = skill.name in COMBAT_SKILLS or len(self.totals) < limits.SKILLS
        if total is not None and is_named and not is_taken and has_room and _fits(skill, total):
            self.totals[skill] = max(total, self.totals.get(skill, total))
        else:
            self.unread.append(written)

    def add_list(self, text: str, characteristics: Mapping[str, Any], *, totals: bool = True) -> list[str]:
        """Read `Dodge 44, Lore (Magic) 50`. Return those that a fight needs and that have no total.

        The second edition gives no `totals`: there, a skill that is only named is at its characteristic.
        """
        text = english(re.sub(r"\b2(?=[ -]?handed)", "two", normalise(text)), "skills").casefold()
        fighting = list(_FIGHTING_SKILL.finditer(text))
        others = list(_ANY_SKILL.finditer(_FIGHTING_SKILL.sub(",", text)))
        for match in (*fighting, *others):
            for speciality, plus, digits in _totals(match):
                skill = Skill.of(f"{match[1]}({speciality}")
                if digits:
                    self.add_figure(skill, plus + digits, match[0].strip(), characteristics)
                else:
                    self.add(skill, None if totals else _base(skill, characteristics), match[0].strip())
        for match in fighting:
            if more := _FURTHER_FIGURE.match(text, match.end()):
                self.notes.append(
                    f"only the first figure of {quote_input(match[0] + more[0].rstrip())} is used"
                )
        if text and not (fighting or others):
            self.unread.append(text)
        lacking = [match[0].strip() for match in fighting if not all(each[2] for each in _totals(match))]
        return lacking if totals else []

    def add_figure(self, skill: Skill, figure: str, written: str, characteristics: Mapping[str, Any]) -> None:
        self.add(skill, self.total_of(skill, figure, characteristics), written)

    def total_of(self, skill: Skill, figure: str, characteristics: Mapping[str, Any]) -> int | None:
        """`45` is a total, and `+10` is advances on the skill's characteristic."""
        number, base, name = parse_integer(figure), _base(skill, characteristics), title(skill.name)
        if number is not None and is_signed(figure):
            if base is None:
                return None
            self.notes.append(f"{name} +{number} is taken as advances, making {base + number}")
            return base + number
        # A spreadsheet program drops the plus sign from a typed +10.
        if number is not None and number < characteristics.get(skill.characteristic, 0):
            self.notes.append(f"{name} {number} is below its characteristic; advances are written +{number}")
        return number

    def groups(self, attack: str) -> dict[str, int]:
        """The totals of Melee or of Ranged, by weapon group. The general one is under no name."""
        return {skill.speciality: total for skill, total in self.totals.items() if skill.name == attack}

    def put_on(self, values: dict[str, Any], carried: Sequence[gear.CarriedWeapon]) -> list[str]:
        """Add them to a sheet's values, where those already there win. Return notes on what was done."""
        notes = list(self.notes)
        named: dict[str, int] = {}
        for skill, total in self.totals.items():
            if skill.key not in COMBAT_SKILLS:
                named[skill.key] = total
            elif values.setdefault(skill.key, total) != total:
                notes.append(f"{title(skill.key)} is {values[skill.key]}, and not the {total} in its skills")
        # Left as a skill, Basic would overrule a later `edit melee=`.
        if "basic" in named and values.setdefault("melee", named["basic"]) == named["basic"]:
            del named["basic"]
        as_read, first_of_its_kind = dict(named), {each.kind: each for each in reversed(carried)}
        for _, weapon in sorted(first_of_its_kind.items()):
            notes += _keep_its_group(weapon, values, as_read, named)
        if named:
            values["skill"] = named
        return notes + ([f"ignored the skills {quoted_list(self.unread)}"] if self.unread else [])


def unknown_skills(skills: Mapping[str, Skill]) -> list[str]:
    """A note if a skill that a fight needs may be among these, by their names as written, but unknown."""
    unknown = [name for name, skill in skills.items() if skill.name not in KNOWN_SKILLS]
    known = {skill.name for skill in skills.values()} & KNOWN_SKILLS
    if unknown and not known:
        return [f"no skill is recognised among {quoted_list(unknown)}"]
    doubtful = [] if {"dodge", "melee", "endurance"} <= known else unknown
    notes = [f"not recognised, so only there for `check`: {quoted_list(doubtful)}"] if doubtful else []
    if groups := [
        name
        for name, skill in skills.items()
        if skill.name in _ATTACKS and skill.speciality and not gear.group_named(skill.speciality)
    ]:
        notes.append(f"no weapon group is recognised in {quoted_list(groups)}")
    return notes


def _base(skill: Skill, characteristics: Mapping[str, Any]) -> int | None:
    """The score that a skill's advances add to, if its characteristic is known."""
    return characteristics.get(skill.characteristic, AVERAGE) if skill.characteristic else None


def _keep_its_group(
    weapon: gear.CarriedWeapon, values: Mapping[str, Any], as_read: Mapping[str, int], named: dict[str, int]
) -> list[str]:
    """A halberd is taken as a greatsword, but is still used with Polearm. That goes in `named`."""
    attack, ours, name = weapon.attack, BUILT_IN.get(weapon.kind), slug(weapon.kind)
    if weapon.total is not None:
        named[name] = weapon.total
        return []
    if ours and (not ours.hands or (ours.attack == "melee") != (attack == "melee")):
        return []
    if not ours and weapon.group == "basic":  # the table's own, whose group is only a guess here
        return []
    general = values.get(attack, values.get(COMBAT_SKILLS[attack], AVERAGE))
    own, group = as_read.get(weapon.group, general), WEAPON_GROUPS.get(weapon.kind, "")
    if own == named.get(group, general) or (name in as_read and name != group):
        return []
    named[name] = own
    if name not in as_read:
        return []
    return [f"its {name} skill is {own}, for {quote_input(weapon.name)}, in place of {as_read[name]}"]


def _fits(skill: Skill, total: int) -> bool:
    """A fighting skill that is out of range is kept, so that the sheet refuses it."""
    return skill.key in COMBAT_SKILLS or 0 <= total <= SHEET_FIELDS["skill"].high


def _totals(match: re.Match[str]) -> Iterator[tuple[str, str, str]]:
    """Melee (Basic) 48, Melee (Basic, Flail) 48 and Melee (Basic 48, Flail 40) all occur."""
    for speciality in (match[2] or "").split(","):
        if own := _OWN_TOTAL.match(speciality):
            plus, digits = (own[2], own[3]) if own[3] else (match[3], match[4] or "")
            yield own[1], plus, digits if len(digits) <= 4 else ""
