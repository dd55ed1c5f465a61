"""What reading a roster gives, whatever its format, and the checks that all formats share."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.errors import Refusal
from events.setup.combatants import Add, Sheet
from events.syntax import Syntax
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line


class RosterCombatant(Struct, frozen=True):
    name: str
    sheet: Sheet
    count: int = 1
    lost: int = 0  # hit points already lost
    notes: tuple[str, ...] = ()  # what was guessed or ignored


class Roster(Struct, frozen=True):
    source: str
    kind: str  # the format, as it is named to the user
    combatants: tuple[RosterCombatant, ...]
    notes: tuple[str, ...] = ()


def _field_syntax(struct: type[Struct]) -> dict[str, Syntax]:
    """Each field's kind and range in the command language, by its stored name."""
    hints = get_type_hints(struct, include_extras=True)
    return {
        field.encode_name: syntax
        for field in msgspec.structs.fields(struct)
        for syntax in get_args(hints[field.name])
        if isinstance(syntax, Syntax)
    }


SHEET_FIELDS = _field_syntax(Sheet)
COUNT_FIELD = _field_syntax(Add)["count"]


def check_range(number: int, syntax: Syntax, what: str) -> int:
    if not syntax.low <= number <= syntax.high:
        raise Refusal(f"{what} is {number:,}, but must be from {syntax.low:,} to {syntax.high:,}.")
    return number


def build_sheet(values: Mapping[str, Any], where: str) -> Sheet:
    """A sheet from values under their stored names, checked against the ranges that `add` allows."""
    if "wounds" not in values and "hp" not in values:
        raise Refusal(f"{where}: neither Wounds nor hit points are given. Give one of them.")
    for name, value in values.items():
        if SHEET_FIELDS[name].kind == "number":
            check_range(value, SHEET_FIELDS[name], f"{where}: {name.replace('_', '-')}")
    return msgspec.convert(values, Sheet)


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


def check_count(combatants: int, source: str) -> None:
    if combatants > limits.COMBATANTS:
        raise Refusal(f"{source} is past the limit of {limits.COMBATANTS:,} combatants. Split it.")


def number_duplicates(combatants: Iterable[RosterCombatant]) -> tuple[RosterCombatant, ...]:
    """Rename a second Goblin to "Goblin 2". Repeated names are normal in Foundry files and stat blocks."""
    by_name: dict[str, RosterCombatant] = {}
    for combatant in combatants:
        name, number = combatant.name, 1
        while name.casefold() in by_name:
            number += 1
            name = f"{combatant.name[: limits.NAME_CHARACTERS - 5].rstrip()} {number}"
        if number > 1:
            combatant = replace(
                combatant, name=name, notes=(*combatant.notes, "numbered, as its name is taken")
            )
        by_name[name.casefold()] = combatant
    return tuple(by_name.values())
