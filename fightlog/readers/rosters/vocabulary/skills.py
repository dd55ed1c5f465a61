"""Warhammer's skills: reading their names and totals, and putting them on a sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.basics import skills
from core.basics.skills import AVERAGE, BASIC_SKILLS, COMBAT_SKILLS, SPELL_SKILL, WEAPON_GROUPS, title
from core.basics.weapons import BUILT_IN
from events.text import slug
from fightlog.readers import limits
from fightlog.readers.formats.values import is_signed, normalise, parse_integer
from fightlog.readers.rosters.model import SHEET_FIELDS, Notes
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.translations import english

_ADVANCED_SKILLS = (
    "animal-care animal-training channelling evaluate language lore perform pick-lock play pray research "
    "sail secret-signs set-trap sleight-of-hand swim track trade"
)
KNOWN_SKILLS = {*BASIC_SKILLS, *COMBAT_SKILLS, *_ADVANCED_SKILLS.split(), SPELL_SKILL}
_CHARACTERISTICS = {"i", "agi", *(each for name in skills.CHARACTERISTICS for each in skills.spellings(name))}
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


class Skills:
    """One combatant's, as they are read. `values` are its sheet's, and have the characteristics."""

    def __init__(self, values: dict[str, Any], notes: Notes) -> None:
        self.values, self.notes = values, notes
        self.totals: dict[Skill, int] = {}
        self.unread: list[str] = []
        self.stand_ins: dict[str, str] = {}  # for characteristics that its edition lacks

    def add(self, skill: Skill, total: int | None, written: str) -> None:
        """Of two totals for one skill, the higher counts. One that no sheet could hold is only listed."""
        key = skill.key
        is_named = any(map(str.isalpha, key)) and len(key) <= limits.NAME_CHARACTERS
        is_taken = key in _CHARACTERISTICS or (key in COMBAT_SKILLS and key != skill.name)
        has_room = skill.name in COMBAT_SKILLS or len(self.totals) < limits.SKILLS
        # A fighting skill that is out of range is kept, so that the sheet refuses it.
        fits = key in COMBAT_SKILLS or 0 <= (total or 0) <= SHEET_FIELDS["skill"].high
        if total is not None and is_named and not is_taken and has_room and fits:
            self.totals[skill] = max(total, self.totals.get(skill, total))
        else:
            self.unread.append(written)

    def add_list(self, text: str, *, totals: bool = True) -> list[str]:
        """Read `Dodge 44, Lore (Magic) 50`. Return those that a fight needs and that have no total.

        The second edition gives no `totals`: there, a skill that is only named is at its characteristic.
        """
        text = english(re.sub(r"\b2(?=[ -]?handed)", "two", normalise(text)), "skills").casefold()
        fighting = list(_FIGHTING_SKILL.finditer(text))
        others = list(_ANY_SKILL.finditer(_FIGHTING_SKILL.sub(",", text)))
        for match in (*fighting, *others):
            for speciality, plus, digits in _totals(match):
                skill = Skill.of(f"{match[1]}({speciality}")
                total = self.total_of(skill, plus + digits) if digits or totals else self._base(skill)
                self.add(skill, total, match[0].strip())
        further = ((match[0], _FURTHER_FIGURE.match(text, match.end())) for match in fighting)
        self.notes.about("only the first figure of {} is used", (a + b[0].rstrip() for a, b in further if b))
        if text and not (fighting or others):
            self.unread.append(text)
        lacking = [match[0].strip() for match in fighting if not all(each[2] for each in _totals(match))]
        return lacking if totals else []

    def total_of(self, skill: Skill, figure: str) -> int | None:
        """`45` is a total, and `+10` is advances on the skill's characteristic."""
        number, base, name = parse_integer(figure), self._base(skill), title(skill.name)
        if number is not None and is_signed(figure):
            if base is None:
                return None
            self.notes.append(f"{name} +{number} is taken as advances, making {base + number}")
            return base + number
        # A spreadsheet program drops the plus sign from a typed +10.
        if number is not None and number < self.values.get(skill.characteristic, 0):
            self.notes.append(f"{name} {number} is below its characteristic; advances are written +{number}")
        return number

    def _base(self, skill: Skill) -> int | None:
        """The score that its advances add to, if its characteristic is known."""
        name = skill.characteristic
        return self.values.get(name, self.values.get(self.stand_ins.get(name, ""), AVERAGE)) if name else None

    def groups(self, attack: str) -> dict[str, int]:
        """The totals of Melee or of Ranged, by weapon group. The general one is under no name."""
        return {skill.speciality: total for skill, total in self.totals.items() if skill.name == attack}

    def put_on(self, carried: Sequence[gear.CarriedWeapon]) -> None:
        """Add them to the sheet's values, where those already there win."""
        values, named = self.values, dict[str, int]()
        for skill, total in self.totals.items():
            if skill.key not in COMBAT_SKILLS:
                named[skill.key] = total
            elif (stated := values.setdefault(skill.key, total)) != total:
                self.notes.append(f"{title(skill.key)} is {stated}, and not the {total} in its skills")
        # Left as a skill, Basic would overrule a later `edit melee=`.
        if "basic" in named and values.setdefault("melee", named["basic"]) == named["basic"]:
            del named["basic"]
        as_read, first_of_its_kind = dict(named), {each.kind: each for each in reversed(carried)}
        for _, weapon in sorted(first_of_its_kind.items()):
            self._keep_group(weapon, as_read, named)
        values |= {"skill": named} if named else {}
        self.notes.about("ignored the skills {}", self.unread)

    def _keep_group(self, weapon: gear.CarriedWeapon, read: dict[str, int], named: dict[str, int]) -> None:
        """A halberd is taken as a greatsword, but is still used with Polearm. That goes in `named`."""
        attack, ours, name = weapon.attack, BUILT_IN.get(weapon.kind), slug(weapon.kind)
        general = self.values.get(attack, self.values.get(COMBAT_SKILLS[attack], AVERAGE))
        own, group = read.get(weapon.group, general), WEAPON_GROUPS.get(weapon.kind, "")
        # Of one of the table's own weapons, the group Basic is only a guess.
        is_alike = ours and ours.hands and (ours.attack == "melee") == (attack == "melee")
        has_group = is_alike if ours else weapon.group != "basic"
        if weapon.total is not None:
            named[name] = weapon.total
        elif has_group and own != named.get(group, general) and (name not in read or name == group):
            named[name] = own
            if name in read:
                self.notes.about(f"its {name} skill is {own}, for {{}}, and not {read[name]}", [weapon.name])

    def note_the_unknown(self, read: Mapping[str, Skill]) -> None:
        """Of these, by their names as written, those that may be a skill that a fight needs."""
        known = {skill.name for skill in read.values()} & KNOWN_SKILLS
        doubt = "not recognised, so only there for checks: {}" if known else "no skill is recognised among {}"
        if not {"dodge", "melee", "endurance"} <= known:
            self.notes.about(doubt, (name for name, skill in read.items() if skill.name not in known))
        groups = {name: each.speciality for name, each in read.items() if each.name in _ATTACKS}
        strange = (name for name, group in groups.items() if group and not gear.group_named(group))
        self.notes.about("no weapon group is recognised in {}", strange)


def _totals(match: re.Match[str]) -> Iterator[tuple[str, str, str]]:
    """Melee (Basic) 48, Melee (Basic, Flail) 48 and Melee (Basic 48, Flail 40) all occur."""
    for speciality in (match[2] or "").split(","):
        if own := _OWN_TOTAL.match(speciality):
            plus, digits = (own[2], own[3]) if own[3] else (match[3] or "", match[4] or "")
            yield own[1], plus, digits if len(digits) <= 4 else ""
