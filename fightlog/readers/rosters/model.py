"""What reading a roster gives, whatever its format, and the checks that all formats share."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import fields, replace

from events.base import Command
from events.conditions.marks import Mark
from events.errors import Refusal
from events.references import fields_marked
from events.setup.combatants import Add, Sheet
from events.setup.equipment import DefineWeapon
from events.syntax import Syntax
from events.text import printable, quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, quoted_list


class Reading(Struct, frozen=True):
    """The file that is being read, and what the fight that it is for makes of its words."""

    source: str  # for messages
    weapons: Collection[str]
    wound_hp: int


class Notes(list[str]):
    """What was guessed or ignored."""

    def about(self, message: str, texts: Iterable[str]) -> None:
        """Quote these texts of the file at the message's `{}`, if there are any."""
        if quoted := quoted_list(texts):
            self.append(message.replace("{}", quoted))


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
    undamaged: "RosterCombatant | None" = None  # if the file records damage to its gear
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


def check_label(text: str, what: str) -> str:
    """A name or a side made printable, or a refusal if it is empty or too long."""
    text = printable_name(text)
    if not text:
        raise Refusal(f"{what} is missing. Give one.")
    if len(text) > limits.NAME_CHARACTERS:
        raise Refusal(f"{what} {quote_input(text)} is past the limit of {limits.NAME_CHARACTERS} letters.")
    return text


def printable_name(text: str) -> str:
    return " ".join("".join(filter(str.isprintable, clean_line(text))).split())


def shortened(name: str) -> str:
    """Within the limit on names, and cut between words if it can be."""
    if len(name) <= limits.NAME_CHARACTERS:
        return name
    cut = name[: limits.NAME_CHARACTERS + 1]
    return (cut.rpartition(" ")[0] or cut[:-1]).rstrip(" ,-(")


def number_duplicates(combatants: Iterable[RosterCombatant]) -> tuple[RosterCombatant, ...]:
    """Rename a second Goblin to "Goblin 2". Repeated names are normal in Foundry files and stat blocks."""
    by_name: dict[str, RosterCombatant] = {}
    numbers = Counter[str]()
    for each in combatants:
        name, notes = each.name, each.notes
        while name.casefold() in by_name:
            numbers[each.name] += 1
            name = f"{each.name[: limits.NAME_CHARACTERS - 5].rstrip()} {numbers[each.name] + 1}"
            notes = (*each.notes, "numbered, as its name is taken")
        by_name[name.casefold()] = replace(each, name=name, notes=notes)
    return tuple(by_name.values())
