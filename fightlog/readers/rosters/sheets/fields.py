"""A combatant given as headings and values: a spreadsheet's row, or a table in TOML or JSON."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from core.basics.skills import COMBAT_SKILLS
from events.amounts import EXPRESSION, MOST_DICE, MOST_SIDES, Expression
from events.errors import Refusal
from events.setup.combatants import ARMOURS
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import is_blank, is_signed, keyword, list_items, normalise, parse_integer
from fightlog.readers.rosters import model
from fightlog.readers.rosters.equipment import read_equipment
from fightlog.readers.rosters.model import DETAILS, SHEET_FIELDS, Reading, RosterCombatant, check_label
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.sheets import headings, offence
from fightlog.readers.rosters.sheets.headings import LISTS, ONE_SKILL, field_of, is_extra, whole_and_part
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.figures import CHARACTERISTICS, total_of
from fightlog.readers.rosters.vocabulary.skills import Skill

_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "off", "0"}
_ARMOUR_CODES = {"sl": "leather", "rl": "leather", "ch": "chain", "pl": "plate"}  # soft and rigid leather
Record = tuple[str, list[tuple[str, str]]]  # its place in the file, and its headings and values


def read_records(records: Iterable[Record], reading: Reading) -> tuple[RosterCombatant, ...]:
    by_name: dict[str, RosterCombatant] = {}
    items = 0
    for number, (where, pairs) in enumerate(records, 1):
        lists = (text for heading, text in pairs if field_of(heading) in ("talents", "trappings"))
        items += sum(len(list_items(text)) for text in lists)
        limits.check(reading.source, items, limits.ITEMS, "talents and items")
        limits.check(reading.source, number, limits.COMBATANTS, "combatants")
        combatant = _Row(Profile(reading, where)).read(pairs)
        if by_name.setdefault(combatant.name.casefold(), combatant) is not combatant:
            raise Refusal(f"{where}: {combatant.name} is there twice. Rename one, or give a count.")
    return tuple(by_name.values())


class _Row:
    """Puts one combatant's values on its profile, with notes on what had to be guessed."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.values, self.notes = profile, profile.values, profile.notes
        self._written: dict[str, list[str]] = defaultdict(list)  # by field

    def read(self, pairs: list[tuple[str, str]]) -> RosterCombatant:
        profile, written = self.profile, self._written
        # Characteristics come first, since advances add to them.
        totals = sorted(_totalled(pairs, profile), key=lambda pair: field_of(pair[0]) not in CHARACTERISTICS)
        for heading, text in totals:
            self._add(heading, text)
        # A sheet with one column for missile weapons may head it Ranged (Bow), whatever each one shoots.
        columns = profile.skills.groups("ranged")
        missiles = {columns[group] for group in ("bow", "crossbow", "throwing") if group in columns}
        if len(missiles) == 1:
            self.values.setdefault("ranged", missiles.pop())
        profile.skills.add_list(", ".join(written["skill"]))
        profile.name, profile.spells = self.values.get("name", ""), written["spells"]
        read_equipment(profile, written["talents"], written["trappings"])
        offence.find_ob(profile, written["attacks"], "".join(written["weapon"][:1]))
        if "shield" not in self.values and not profile.shield_rating:
            shields = filter(gear.shield_rating, written["weapon"] + written["armour"])
            self.notes.about("the shield in {} counts only under a Shield heading", shields)
        count = self.values.get("count", 1)
        model.check_range(count, model.COUNT_FIELD, f"{profile.where}: the count")
        return replace(profile.combatant([*written["size"], *written["species"], ""][0]), count=count)

    def _add(self, heading: str, text: str) -> None:
        field, skills = field_of(heading) or "", self.profile.skills
        if is_blank(text) and field != "name" and (field, keyword(text)) != ("weapon", "none"):
            return
        self._written[field] += list_items(text) if field in LISTS else [text]
        if field in CHARACTERISTICS and is_signed(text):
            self.notes.about(f"{field.upper()} {{}} is taken as the whole score", [text])
        if field in ("wounds", "hp") and (both := re.fullmatch(r"(-?\d+) ?/ ?(\d+)", normalise(text))):
            self._state(f"{field}_left", both[1], heading)
            self._state(field, both[2], heading)
        elif field == "at_db":
            at, _, db = text.replace("(", "/").rstrip(")").rpartition("/")
            self._state(_field_meant("at", at), at, heading)
            self._state("db", db, heading)
        elif field == ONE_SKILL and (skill := headings.skill_of(heading)):
            skills.add(skill, skills.total_of(skill, text), f"{heading} {text}")
        elif field in DETAILS and field != "attacks":
            self.profile.add_detail(field, text)
        elif not is_extra(field):
            self._state(_field_meant(field, text), text, heading)

    def _state(self, field: str, text: str, heading: str) -> None:
        try:
            value = self._value(field, text)
            if value is not None and self.values.setdefault(field, value) != value:
                raise ValueError(f"disagrees with another value for {field}. Keep one of them")
        except ValueError as cause:
            where = f"{self.profile.where}, under {quote_input(heading)}"
            raise Refusal(f"{where}: {quote_input(text)} {cause}.") from None

    def _value(self, field: str, text: str) -> str | int | None:
        """A `ValueError` says what is wrong with the text."""
        match field, SHEET_FIELDS[field].kind if field in SHEET_FIELDS else "number":
            case "name", _:
                return text
            case "armour", _:
                return self._armour(text)
            case "shield", _ if parse_integer(text) is None:
                return self._shield(text)
            case "side", _:
                return check_label(normalise(text).rstrip("."), f"{self.profile.where}: the side")
            case _, "weapon":
                return self._weapon(text)
            case _, "flag":
                return _flag(text)
            case _, "amount" if EXPRESSION.match(dice := normalise(text).replace(" ", "")):
                return _dice(dice)
        if (number := offence.read_figure(self.profile, field, text)) is None:
            raise ValueError("is not a whole number. Write one in plain digits, or leave it empty")
        return self.profile.skills.total_of(Skill(field), text) if field in COMBAT_SKILLS else number

    def _weapon(self, text: str) -> str:
        self.profile.carried[:0] = weapons = self.profile.weapons_in(text)
        if not weapons and keyword(text) != "none":
            self.notes.about("the weapon {} is unknown, and counts as a sword", [text])
        return weapons[0].kind if weapons else "unarmed" if keyword(text) == "none" else "sword"

    def _armour(self, text: str) -> str:
        if keyword(text) in ARMOURS:
            return keyword(text)
        worn = gear.armour_points(_ARMOUR_CODES.get(keyword(text)) or gear.in_english(text))
        points = 0 if keyword(text) in _NO else worn or parse_integer(text)
        if points is None or not 0 <= points <= 9:
            advice = "Write none, light, medium, heavy or its points; a Rolemaster armour type goes under AT"
            raise ValueError(f"is not a known armour. {advice}")
        self.notes.about(f"armour {{}} is taken as {gear.armour_of(points)}", [text] if points else [])
        return gear.armour_of(points)

    def _shield(self, text: str) -> int | None:
        # "Large" by itself means a large shield.
        is_yes = normalise(text) in _YES or re.fullmatch(r"y ?\+?\d+", normalise(text))
        name = "shield" if is_yes else text.replace("arge", "arge shield")
        if bonus := gear.shield_rating(name) * gear.SHIELD_BONUS_PER_POINT:
            self.notes.about(f"the shield {{}} is taken as {bonus}", [text])
        elif keyword(text) not in _NO:
            raise ValueError("is not a known shield. Write its bonus, such as 20")
        return bonus or None


def _totalled(pairs: list[tuple[str, str]], profile: Profile) -> Iterator[tuple[str, str]]:
    """With one figure for headings such as `WS initial` and `WS advances`. A plain `WS` overrules them."""
    figures: dict[str, dict[str, str]] = defaultdict(dict)
    given = set()
    for heading, text in pairs:
        whole, part = whole_and_part(heading)
        if text and part:
            figures[whole][part] = text
        elif text and field_of(heading):
            given.add(field_of(heading))
            yield heading, text
    for whole, parts in figures.items():
        if field_of(whole) in given - {ONE_SKILL}:
            profile.notes.about("ignored {}, as the total is given", (f"{whole} {part}" for part in parts))
        elif (total := total_of(parts)) != "+0":
            yield whole, total


def _field_meant(field: str, text: str) -> str:
    """`Armour type: light` is the armour, and `Melee: 60 sc` is an OB, as no skill has a code."""
    if field == "at" and not any(map(str.isdigit, text)):
        return "armour"
    has_a_code = re.match(r"\+?\d{2,3} ?[A-Za-z]{2}", text)
    return {"melee": "ob", "ranged": "ranged_ob"}.get(field, field) if has_a_code else field


def _flag(text: str) -> bool | None:
    word = normalise(text).rstrip(".").removesuffix(".0")
    if word not in _YES | _NO:
        raise ValueError("is neither yes nor no")
    return word in _YES or None


def _dice(text: str) -> str:
    with suppress(ValueError):
        return str(Expression.of(text))
    dice = f"up to {MOST_DICE} dice of one kind, from d2 to d{MOST_SIDES}"
    raise ValueError(f"can't be rolled. Write {dice}, and a number to add, as in 2d10+3")
