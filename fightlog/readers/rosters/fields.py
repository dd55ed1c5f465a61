"""A combatant given as headings and values: a spreadsheet's row, or a table in TOML or JSON."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from core.basics.conversion import HP_PER_WOUND
from events.errors import Refusal
from events.setup.combatants import ARMOURS
from events.text import quote_input
from fightlog.readers.formats.values import is_blank, keyword, normalise, parse_integer
from fightlog.readers.rosters import gear
from fightlog.readers.rosters.model import (
    COUNT_FIELD,
    SHEET_FIELDS,
    RosterCombatant,
    build_sheet,
    check_label,
    check_range,
)

_LONG_NAMES = {
    "name": "character, character name, combatant, creature, monster, npc, pc, who",
    "count": "number, quantity, qty, how many",
    "side": "team, faction",
    "ws": "weapon skill",
    "bs": "ballistic skill",
    "s": "strength, str",
    "t": "toughness, tough",
    "ag": "agility, agi",
    "int": "intelligence",
    "wounds": "w, wound, max wounds, wounds max, total wounds",
    "wounds_left": "current wounds, wounds current",
    "hp": "hits, hit points, max hp, hp max, max hits, max hit points, concussion hits",
    "hp_left": "current hp, hp current, current hits, hits left, current hit points",
    "melee": "melee basic, melee skill",
    "ranged": "ranged skill, ranged bow, ranged crossbow, ranged throwing",
    "brawling": "brawl, melee brawling",
    "dodge": "dodge skill",
    "medicine": "heal, first aid",
    "ob": "offensive bonus, melee ob",
    "ranged_ob": "missile ob, ranged offensive bonus",
    "brawl_ob": "brawling ob",
    "db": "defensive bonus",
    "weapon": "weapons, main weapon",
    "armour": "armour points, ap, armour worn",
    "at": "armour type",
    "shield": "shield bonus",
}
_FIELDS = {keyword(name): name for name in (*SHEET_FIELDS, *_LONG_NAMES)} | {
    keyword(long): name for name, longs in _LONG_NAMES.items() for long in longs.split(",")
}
_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "off", "0"}


def field_of(heading: str) -> str | None:
    """The field that a heading names, also as "Weapon Skill (WS)"."""
    if field := _FIELDS.get(keyword(heading)):
        return field
    both = {_FIELDS.get(keyword(part)) for part in heading[:200].split("(")}
    return both.pop() if len(both) == 1 else None


def combatant_from_fields(
    pairs: Iterable[tuple[str, str]], where: str, weapons: Collection[str]
) -> RosterCombatant:
    """Read the values under known headings. `where` is the file and row, for messages."""
    parser = _FieldParser(weapons)
    for heading, text in pairs:
        if (field := field_of(heading)) and text:
            parser.add(field, text, f"{where}, under {quote_input(heading)}")
    values = parser.values
    name = check_label(values.pop("name", ""), f"{where}: the name")
    count = check_range(values.pop("count", 1), COUNT_FIELD, f"{where}: the count")
    hp_left, wounds_left = values.pop("hp_left", None), values.pop("wounds_left", None)
    sheet = build_sheet(values, f"{where} ({name})")
    missing = [score.upper() for score in ("ws", "s", "t", "ag") if score not in values]
    if missing and not {"ob", "db"} <= values.keys():
        parser.notes.append(f"not given, so 30: {', '.join(missing)}")
    if hp_left is None and wounds_left is not None:
        hp_left = wounds_left * HP_PER_WOUND
    max_hp = sheet.hp or (sheet.wounds or 0) * HP_PER_WOUND
    if hp_left is not None and abs(hp_left) > max_hp:
        raise Refusal(f"{where} ({name}): {hp_left:,} hit points are left of {max_hp:,}, which can't be.")
    return RosterCombatant(
        name, sheet, count, 0 if hp_left is None else max_hp - hp_left, tuple(parser.notes)
    )


class _FieldParser:
    """Collects one combatant's values, and notes on what had to be guessed."""

    def __init__(self, weapons: Collection[str]) -> None:
        self.weapons = weapons
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []

    def add(self, field: str, text: str, where: str) -> None:
        if field in ("wounds", "hp") and re.fullmatch(r"-?\d+ ?/ ?\d+", normalise(text)):
            left, text = normalise(text).split("/")
            self.add(f"{field}_left", left, where)
        if field == "at" and parse_integer(text.lower().removeprefix("at")) is None:
            field = "armour"  # "Armour type: light"
        value = self._value(field, text, where)
        if value is not None and self.values.setdefault(field, value) != value:
            raise Refusal(
                f"{where}: {quote_input(text)} disagrees with another value for {field}. Keep one of them."
            )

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
            case _, "number":
                return _number(text, where)
        return check_label(text, f"{where}: the value")

    def _weapon(self, text: str) -> str:
        first = re.split(r"[,;/&+]| and ", text)[0]
        nearest = gear.nearest_weapon(first, self.weapons) or gear.nearest_weapon(text, self.weapons)
        if nearest is None:
            self.notes.append(f"the weapon {quote_input(text)} is unknown, and counts as a sword")
            return "sword"
        if keyword(nearest[0]) != keyword(text):
            self.notes.append(f"the weapon {quote_input(text)} is taken as {nearest[0]}")
        return nearest[0]

    def _armour(self, text: str, where: str) -> str:
        if keyword(text) in ARMOURS:
            return keyword(text)
        points = 0 if keyword(text) in _NO else parse_integer(text)
        if points is None:
            points = gear.armour_points(text) or None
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


def check_unique_names(located: Iterable[tuple[str, RosterCombatant]]) -> tuple[RosterCombatant, ...]:
    """The combatants, each given with its place in the file for the refusal if a name comes twice."""
    seen: dict[str, RosterCombatant] = {}
    for where, combatant in located:
        if seen.setdefault(combatant.name.casefold(), combatant) is not combatant:
            raise Refusal(f"{where}: {combatant.name} is there twice. Rename one, or give a count.")
    return tuple(seen.values())
