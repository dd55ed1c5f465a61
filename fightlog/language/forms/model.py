"""A form as a page draws it, and as the page sends it back."""

from typing import Literal

from msgspec import Struct

# As it would be typed. A flag is "on", "off" or empty. Skills and guards are amounts by name.
Value = str | list[str] | dict[str, str]
Control = Literal["text", "number", "dice", "flag", "reaction", "one", "suggested", "several", "amounts"]

ACTOR = "actor"  # the key of the field for who acts


class Field(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    control: Control
    help: str
    required: bool = False
    is_main: bool = False  # or else it may be folded away
    choices: tuple[str, ...] = ()
    placeholder: str = ""  # what counts if it is left empty
    injury_of: str = ""  # the key of the field that names the patient, if it is an injury's number


class WeaponUse(Struct, frozen=True):
    ob_key: str  # of the OB that it attacks with
    bonus: int  # which it adds to that


class Form(Struct, frozen=True):
    verb: str
    help: str
    fields: list[Field]
    values: dict[str, Value] = {}
    amends: bool = False  # only what differs from `values` is sent
    injuries: dict[str, list[str]] = {}  # by patient, in the order of their numbers
    weapons: dict[str, WeaponUse] = {}  # on a sheet


class Filled(Struct, frozen=True):
    verb: str
    values: dict[str, Value] = {}
    former: dict[str, Value] | None = None  # the values that it amends
    fix: int | str = 0  # the entry or the selection that it corrects, or replaces if there is no `former`
    insert: int = 0  # the entry that it goes before


class Figure(Struct, frozen=True):
    label: str
    value: str  # empty until it is known
    working: str
    was: str = ""  # if an edit changes it


class SheetPreview(Struct, frozen=True):
    figures: list[Figure]
    notes: list[str]


class Remedy(Struct, frozen=True, omit_defaults=True):
    """Advice as a button: other values for this form, another verb's form with these values, or a line."""

    label: str
    values: dict[str, Value] = {}
    verb: str = ""
    about: str = ""  # the combatant whose sheet that form shows
    line: str = ""  # which is sent as it is


class Advice(Struct, frozen=True):
    reason: str
    remedies: list[Remedy]


class VerbChoice(Struct, frozen=True):
    verb: str
    group: str
    summary: str
    subject: str  # the key that takes the combatant whom it is about, if any
    rolls: bool  # a d100 of its own
    title: str = ""  # where it is about a preset, an ability or a skill
    values: dict[str, Value] = {}  # which its form then starts with
