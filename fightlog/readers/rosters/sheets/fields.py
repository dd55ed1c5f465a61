"""A combatant given as headings and values: a spreadsheet's row, or a table in TOML or JSON."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from core.basics.skills import COMBAT_SKILLS
from events.amounts import EXPRESSION, MOST_DICE, MOST_SIDES, Expression
from events.errors import Refusal
from events.setup.combatants import ARMOURS, Sheet
from events.text import quote_input
from fightlog.readers.formats.values import is_blank, is_signed, keyword, list_items, normalise, parse_integer
from fightlog.readers.rosters.model import (
    COUNT_FIELD,
    DETAILS,
    SHEET_FIELDS,
    RosterCombatant,
    add_detail,
    build_sheet,
    check_label,
    check_range,
)
from fightlog.readers.rosters.profile import CHARACTERISTICS
from fightlog.readers.rosters.sheets.headings import LISTS, ONE_SKILL, field_of, skill_of
from fightlog.readers.rosters.spells import read_spells
from fightlog.readers.rosters.talents import labels
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import Skill, Skills
from fightlog.readers.rosters.vocabulary.translations import english_gear

_ARMOUR_TRAIT = re.compile(r"armou?r ?(?:\(\D*\))? ?\(?(\d)\b.*")
_WEAPON_TRAIT = re.compile(r"weapon ?\(?\+? ?\d*\)?")
_OBS = {"melee": "ob", "ranged": "ranged_ob", "brawling": "brawl_ob"}
_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "off", "0"}


def combatant_from_fields(
    pairs: Iterable[tuple[str, str]], where: str, weapons: Collection[str], wound_hp: int
) -> RosterCombatant:
    """Read the values under known headings. `where` is the file and row, for messages."""
    parser = _FieldParser(weapons)
    for heading, text in pairs:
        field = field_of(heading)
        if field == ONE_SKILL:
            parser.add_skill(heading, text)
        elif field and text:
            parser.add(field, text, f"{where}, under {quote_input(heading)}")
    parser.read_skills()
    parser.note_what_is_not_in_hand()
    marks = labels(parser.talents(), parser.notes)
    values = parser.values
    name = check_label(values.pop("name", ""), f"{where}: the name")
    count = check_range(values.pop("count", 1), COUNT_FIELD, f"{where}: the count")
    hp_left, wounds_left = values.pop("hp_left", None), values.pop("wounds_left", None)
    sheet = build_sheet(values, f"{where} ({name})")
    missing = [score.upper() for score in ("ws", "s", "t", "ag") if score not in values]
    if missing and not {"ob", "db"} <= values.keys():
        parser.notes.append(f"not given, so 30: {', '.join(missing)}")
    if hp_left is None and wounds_left is not None:
        hp_left = wounds_left * wound_hp
    lost = 0 if hp_left is None else _lost(sheet, hp_left, wound_hp, f"{where} ({name})")
    spells, named = read_spells(list_items(parser.listed("spells")), sheet, parser.notes)
    return RosterCombatant(name, sheet, count, lost, tuple(parser.notes), marks, spells, named_spells=named)


def _lost(sheet: Sheet, hp_left: int, wound_hp: int, where: str) -> int:
    most = sheet.hp or sheet.wounds or 0
    if isinstance(most, str):
        raise Refusal(f"{where}: what is left of {most} can't be known. Give a number in place of the dice.")
    max_hp = most if sheet.hp else most * wound_hp
    if abs(hp_left) > max_hp:
        raise Refusal(f"{where}: {hp_left:,} hit points are left of {max_hp:,}, which can't be.")
    return max_hp - hp_left


class _FieldParser:
    """Collects one combatant's values, and notes on what had to be guessed."""

    def __init__(self, weapons: Collection[str]) -> None:
        self.weapons = weapons
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []
        self._lists: dict[str, list[str]] = {field: [] for field in LISTS}
        self._skills = Skills()
        self._skill_columns: list[tuple[Skill, str, str]] = []  # each with its heading and its figure
        self._fighting_skills: dict[str, str] = {}  # as written
        self._carried: list[gear.CarriedWeapon] = []
        self._gear: list[str] = []  # the weapon and the armour, as written

    def add(self, field: str, text: str, where: str) -> None:
        if field in CHARACTERISTICS and is_signed(text):
            self.notes.append(f"{field.upper()} {quote_input(text)} is taken as the whole score")
        is_skill = field in COMBAT_SKILLS and not is_blank(text)
        if is_skill and is_signed(self._fighting_skills.setdefault(field, text)) != is_signed(text):
            raise _disagrees(field, text, where)
        if field in DETAILS:
            add_detail(self.values, field, text, self.notes)
        elif field not in LISTS:
            self._add_figure(field, text, where)
        elif not is_blank(text):
            self._lists[field] += text.splitlines()

    def add_skill(self, heading: str, text: str) -> None:
        if not is_blank(text) and (skill := skill_of(heading)):
            self._skill_columns.append((skill, heading, text))

    def listed(self, field: str) -> str:
        return ", ".join(self._lists[field])

    def read_skills(self) -> None:
        """Call it after all the columns, since advances need their characteristic."""
        for field, text in self._fighting_skills.items():
            self.values[field] = self._skills.total_of(Skill(field), text, self.values)
        for skill, heading, text in self._skill_columns:
            self._skills.add_figure(skill, text, f"{heading} {text}", self.values)
        # A sheet with one column for missile weapons may head it Ranged (Bow), whatever each one shoots.
        columns = self._skills.groups("ranged")
        totals = {columns[group] for group in ("bow", "crossbow", "throwing") if group in columns}
        if len(totals) == 1:
            self.values.setdefault("ranged", totals.pop())
        self._skills.add_list(self.listed("skill"), self.values)
        self.notes += self._skills.put_on(self.values, self._carried)

    def note_what_is_not_in_hand(self) -> None:
        """Name an OB or a shield that the row gives, but that its figures won't show."""
        values, weapon = self.values, next(iter(self._carried), gear.CarriedWeapon("", "sword", "basic"))
        held = "brawling" if values.get("weapon") == "unarmed" else weapon.attack
        given = [attack for attack, key in _OBS.items() if key in values]
        # A lone OB is for whatever is in hand, unless that has a skill or a characteristic to go by.
        has_its_own = values.keys() & {held, COMBAT_SKILLS[held]} or weapon.group in values.get("skill", {})
        if given and held not in given and ("melee" not in given or has_its_own):
            self.notes.append(f"its {given[0]} OB is not for the weapon in hand, which takes an `OB {held}`")
        for text in filter(gear.shield_rating, () if "shield" in values else self._gear):
            self.notes.append(f"the shield in {quote_input(text)} counts only under a Shield heading")
        self.notes += gear.idle_shield(values)

    def talents(self) -> list[str]:
        """The talents and traits, less those that only state a figure. Armour 2 yields to a column."""
        kept = []
        for item in list_items(self.listed("talents")):
            if armour := _ARMOUR_TRAIT.fullmatch(normalise(item)):
                if self.values.keys().isdisjoint(("armour", "at")):
                    self.values["armour"] = self._armour(armour[1], "")
                elif self.values.get("armour") != gear.armour_of(int(armour[1])):
                    self.notes.append(
                        f"ignored the trait {quote_input(item)}, as its armour is given already"
                    )
            elif not _WEAPON_TRAIT.fullmatch(normalise(item)):
                kept.append(item)
        return kept

    def _add_figure(self, field: str, text: str, where: str) -> None:
        if field in ("wounds", "hp") and re.fullmatch(r"-?\d+ ?/ ?\d+", normalise(text)):
            left, text = normalise(text).split("/")
            self.add(f"{field}_left", left, where)
        self._gear += [text] if field in ("weapon", "armour") else []
        if field == "at" and parse_integer(text.lower().removeprefix("at")) is None:
            field = "armour"  # "Armour type: light"
        value = self._value(field, text, where)
        if value is not None and self.values.setdefault(field, value) != value:
            raise _disagrees(field, text, where)

    def _value(self, field: str, text: str, where: str) -> str | int | None:
        if field == "name":
            return text
        if is_blank(text):
            return "unarmed" if (field, keyword(text)) == ("weapon", "none") else None
        match field, SHEET_FIELDS[field].kind if field in SHEET_FIELDS else "number":
            case "armour", _:
                return self._armour(text, where)
            case "shield", _ if parse_integer(text) is None:
                return self._shield(text, where)
            case "at", _:
                return parse_integer(text.lower().removeprefix("at"))
            case "side", _:
                return check_label(normalise(text).rstrip("."), f"{where}: the side")
            case _, "weapon":
                return self._weapon(text)
            case _, "flag":
                return _flag(text, where)
            case _, "amount" if EXPRESSION.match(dice := normalise(text).replace(" ", "")):
                return _dice(dice, where)
            case _, "number" | "amount" | "score":
                return _number(text, where)
        return check_label(text, f"{where}: the value")

    def _weapon(self, text: str) -> str:
        first = re.split(r"[,;/&+]| and ", text)[0]
        found = (gear.nearest_weapon(name, self.weapons) for name in (first, text, english_gear(first)))
        nearest = next(filter(None, found), None)
        if nearest is None:
            self.notes.append(f"the weapon {quote_input(text)} is unknown, and counts as a sword")
            return "sword"
        if keyword(nearest[0]) != keyword(text):
            self.notes.append(f"the weapon {quote_input(text)} is taken as {nearest[0]}")
        self._carried.append(gear.CarriedWeapon(text, *nearest))
        return nearest[0]

    def _armour(self, text: str, where: str) -> str:
        if keyword(text) in ARMOURS:
            return keyword(text)
        points = 0 if keyword(text) in _NO else parse_integer(text)
        if points is None:
            points = gear.armour_points(text) or gear.armour_points(english_gear(text)) or None
        if points is None or not 0 <= points <= 9:
            raise Refusal(
                f"{where}: {quote_input(text)} is not a known armour. Write none, light, medium, heavy or "
                "armour points; a Rolemaster armour type goes under AT."
            )
        if points:
            self.notes.append(f"armour {quote_input(text)} is taken as {gear.armour_of(points)}")
        return gear.armour_of(points)

    def _shield(self, text: str, where: str) -> int | None:
        if keyword(text) in _NO:
            return None
        # "Large" by itself means a large shield.
        rating = gear.shield_rating(
            "shield" if normalise(text) in _YES else text.replace("arge", "arge shield")
        )
        if not rating:
            raise Refusal(f"{where}: {quote_input(text)} is not a known shield. Write its bonus, such as 20.")
        self.notes.append(
            f"the shield {quote_input(text)} is taken as {rating * gear.SHIELD_BONUS_PER_POINT}"
        )
        return rating * gear.SHIELD_BONUS_PER_POINT


def _disagrees(field: str, text: str, where: str) -> Refusal:
    return Refusal(
        f"{where}: {quote_input(text)} disagrees with another value for {field}. Keep one of them."
    )


def _flag(text: str, where: str) -> bool | None:
    word = normalise(text).rstrip(".").removesuffix(".0")
    if word not in _YES | _NO:
        raise Refusal(f"{where}: {quote_input(text)} is neither yes nor no.")
    return word in _YES or None


def _number(text: str, where: str) -> int:
    number = parse_integer(text)
    if number is None:
        raise Refusal(
            f"{where}: {quote_input(text)} is not a whole number. Write one in plain digits, "
            "or leave it empty."
        )
    return number


def _dice(text: str, where: str) -> str:
    try:
        return str(Expression.of(text))
    except ValueError:
        raise Refusal(
            f"{where}: {quote_input(text)} can't be rolled. Write up to {MOST_DICE} dice of one kind, "
            f"from d2 to d{MOST_SIDES}, and a number to add, as in 2d10+3."
        ) from None


def check_unique_names(located: Iterable[tuple[str, RosterCombatant]]) -> tuple[RosterCombatant, ...]:
    """The combatants, each given with its place in the file for the refusal if a name comes twice."""
    seen: dict[str, RosterCombatant] = {}
    for where, combatant in located:
        if seen.setdefault(combatant.name.casefold(), combatant) is not combatant:
            raise Refusal(f"{where}: {combatant.name} is there twice. Rename one, or give a count.")
    return tuple(seen.values())
