"""What reading a roster gives, whatever its format, and the checks that all formats share."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from events.amounts import Expression
from events.base import Command
from events.conditions.marks import Mark
from events.errors import Refusal
from events.references import fields_marked
from events.setup.combatants import Add, Armour, Sheet
from events.setup.equipment import DefineWeapon
from events.syntax import Syntax
from events.text import printable, quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, is_blank, parse_integer


class Repairs(Struct, frozen=True):
    """A combatant's gear as it would be without the damage that its file records."""

    armour: Armour | None
    shield: int | None
    note: str  # the one among its notes that tells of the damage


class RosterCombatant(Struct, frozen=True):
    name: str
    sheet: Sheet
    count: int = 1
    lost: int = 0  # hit points already lost
    notes: tuple[str, ...] = ()  # what was guessed or ignored
    marks: tuple[Mark, ...] = ()  # its talents and traits
    spells: tuple[DefineWeapon, ...] = ()
    prepared: Add | None = None  # if it is from another fight file's encounter, as it was given there
    unused_presets: tuple[str, ...] = ()  # in a preview, the labels that `talents` would give figures
    repairs: Repairs | None = None
    named_spells: tuple[str, ...] = ()  # as written, for the fight to find among its abilities and weapons
    definitions: tuple[Command, ...] = ()  # that it needs from another fight file

    @property
    def hit_dice(self) -> str:
        """In words, if its hit points are still to be rolled."""
        if self.sheet.hp is not None:
            return f"{self.sheet.hp} hp" if isinstance(self.sheet.hp, str) else ""
        return f"{self.sheet.wounds} Wounds" if isinstance(self.sheet.wounds, str) else ""


class Roster(Struct, frozen=True):
    source: str
    kind: str  # the format, as it is named to the user
    combatants: tuple[RosterCombatant, ...]
    notes: tuple[str, ...] = ()


def _field_syntax(struct: type[Struct]) -> dict[str, Syntax]:
    """Each field's kind and range in the command language, by its stored name."""
    syntax = fields_marked(struct, Syntax)
    return {field.encode_name: syntax[field.name] for field in fields(struct) if field.name in syntax}


SHEET_FIELDS = _field_syntax(Sheet)
COUNT_FIELD = _field_syntax(Add)["count"]
BONUS_FIELD = _field_syntax(DefineWeapon)["bonus"]
# A fight can do without these, and files use the same words for other things, as in "Attacks: bite, claws".
# So a value that doesn't fit is listed, and the file is not refused.
DETAILS = ("i", "dex", "wp", "fel", "fate", "attacks", "alias", "ammo", "turns")


def pack_refusal(source: str) -> Refusal:
    return Refusal(
        f"{printable(source)} belongs to a Foundry pack or world, which only Foundry can read. "
        "There, right-click an actor and choose Export Data, and give the file that it saves."
    )


def check_range(number: int, syntax: Syntax, what: str) -> int:
    if not syntax.low <= number <= syntax.high:
        raise Refusal(f"{what} is {number:,}, but must be from {syntax.low:,} to {syntax.high:,}.")
    return number


def build_sheet(values: Mapping[str, Any], where: str) -> Sheet:
    """A sheet from values under their stored names, checked against the ranges that `add` allows."""
    if "wounds" not in values and "hp" not in values:
        raise Refusal(f"{where}: neither Wounds nor hit points are given. Give one of them.")
    for name, value in values.items():
        syntax, what = SHEET_FIELDS[name], f"{where}: {name.replace('_', '-')}"
        if syntax.kind == "amount" and isinstance(value, str):
            dice = Expression.of(value)
            if dice.negative or dice.dice * dice.sides + abs(dice.bonus) > syntax.high:
                raise Refusal(f"{what} is {dice}, but must be from {syntax.low:,} to {syntax.high:,}.")
        elif syntax.kind in ("number", "amount", "score"):
            check_range(value, syntax, what)
    return msgspec.convert(values, Sheet)


def add_detail(values: dict[str, Any], name: str, text: str, notes: list[str]) -> None:
    """Add one of `DETAILS` to a sheet's values, or else a note of why not."""
    if is_blank(text):
        return
    syntax, value = SHEET_FIELDS[name], printable_name(text) if name == "alias" else parse_integer(text)
    if isinstance(value, str):
        fits, wanted = 0 < len(value) <= limits.NAME_CHARACTERS, f"up to {limits.NAME_CHARACTERS} letters"
    else:
        fits = value is not None and syntax.low <= value <= syntax.high
        wanted = f"a whole number from {syntax.low} to {syntax.high}"
    if not fits:
        notes.append(f"ignored {quote_input(text)} for {name}, which takes {wanted}")
    elif values.setdefault(name, value) != value:
        notes.append(f"ignored {quote_input(text)} for {name}, which is given twice")


def check_label(text: str, what: str) -> str:
    """A name or a side made printable, or a refusal if it is empty or too long."""
    text = printable_name(text)
    if not text:
        raise Refusal(f"{what} is missing. Give one.")
    if len(text) > limits.NAME_CHARACTERS:
        raise Refusal(
            f"{what} {quote_input(text)} is longer than the limit of {limits.NAME_CHARACTERS} letters. "
            "Shorten it."
        )
    return text


def printable_name(text: str) -> str:
    return " ".join("".join(filter(str.isprintable, clean_line(text))).split())


def shortened(name: str) -> str:
    """Within the limit on names, and cut between words if it can be."""
    if len(name) <= limits.NAME_CHARACTERS:
        return name
    cut = name[: limits.NAME_CHARACTERS + 1]
    return (cut.rpartition(" ")[0] or cut[:-1]).rstrip(" ,-(")


def check_count(combatants: int, source: str) -> None:
    if combatants > limits.COMBATANTS:
        raise Refusal(f"{source} is past the limit of {limits.COMBATANTS:,} combatants. Split it.")


def check_items(items: int, source: str) -> None:
    if items > limits.ITEMS:
        raise Refusal(f"{source} is past the limit of {limits.ITEMS:,} skills, talents and items. Split it.")


def number_duplicates(combatants: Iterable[RosterCombatant]) -> tuple[RosterCombatant, ...]:
    """Rename a second Goblin to "Goblin 2". Repeated names are normal in Foundry files and stat blocks."""
    by_name: dict[str, RosterCombatant] = {}
    last: dict[str, int] = {}
    for combatant in combatants:
        name, number = combatant.name, last.get(combatant.name, 1)
        while name.casefold() in by_name:
            number += 1
            name = f"{combatant.name[: limits.NAME_CHARACTERS - 5].rstrip()} {number}"
        last[combatant.name] = number
        if number > 1:
            combatant = replace(
                combatant, name=name, notes=(*combatant.notes, "numbered, as its name is taken")
            )
        by_name[name.casefold()] = combatant
    return tuple(by_name.values())
