"""How a command's field is written on a line.

A field annotated with a `Syntax` is an argument. The parser, the writer, completion, help and the
command reference are all worked out from these annotations; a field without one can't be typed.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal[
    "abilities",
    "ability",  # or a spell or a weapon, which may be known in the same way
    "amount",  # a number, or dice such as 2d10+3
    "choice",  # one of `choices`, or a number if `high` is set
    "choices",
    "data",  # JSON, written by Fightlog itself for tables and carried wounds
    "encounter",  # one that has been prepared
    "entries",  # one, or a selection of them
    "entry",  # by its number, or by the players' passage
    "faces",
    "flag",
    "group",  # a struct whose own fields are arguments
    "guards",
    "label",  # a short text, such as a new name
    "mark",  # one that somebody bears
    "name",
    "names",
    "number",
    "numbers",
    "penalty",  # a number whose sign is optional
    "preset",  # the name of a mark, which may be new
    "reaction",  # a flag that may carry faces
    "removals",  # keys of a sheet, each typed as `-key`
    "score",  # a skill's total, or with a sign its advances
    "settings",
    "skill",  # a skill or a characteristic; one of `choices`; or a value if `high` is set
    "skills",  # each typed as `skill.NAME=N`
    "text",
    "weapon",  # or one of `choices`
    "zone",
    "zones",
]

MOST = 9999
LAST_ENTRY = 999_999_999


class Syntax(NamedTuple):
    kind: Kind
    help: str
    positional: bool = False
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    is_total: bool = False  # the number stands for the faces of the command's main roll
    signed: bool = False  # it is written with its plus
    unsigned: bool = False  # a plus is refused, since it could be meant as "add this"
    takes_group: bool = False  # several combatants may be named at once
    is_line_only: bool = False  # a line with it becomes several entries, and none of them has it

    @property
    def holds_faces(self) -> bool:
        return self.kind in ("faces", "reaction")


def line_only(argument: Syntax) -> Syntax:
    return argument._replace(is_line_only=True)


def name(help: str, *, positional: bool = True) -> Syntax:
    return Syntax("name", help, positional, takes_group=positional)


def names(help: str) -> Syntax:
    return Syntax("names", help, positional=True, takes_group=True)


def number(help: str, low: int = 0, high: int = MOST, *, positional: bool = False) -> Syntax:
    return Syntax("number", help, positional, low, high)


def entry(help: str, *, several: bool = False) -> Syntax:
    return Syntax("entries" if several else "entry", help, True, 1, LAST_ENTRY)


def amount(help: str, low: int = 1, high: int = MOST, *, positional: bool = False) -> Syntax:
    return Syntax("amount", help, positional, low, high)


def modifier(help: str) -> Syntax:
    return number(help, -MOST)


def total(help: str) -> Syntax:
    return modifier(help)._replace(is_total=True)


def penalty(help: str) -> Syntax:
    return Syntax("penalty", help, positional=True, low=1, high=999)


def flag(help: str) -> Syntax:
    return Syntax("flag", help)


def choice(help: str, choices: Iterable[str], *, positional: bool = False, or_up_to: int = 0) -> Syntax:
    return Syntax("choice", help, positional, high=or_up_to, choices=tuple(choices))


def choices(help: str, choices: Iterable[str]) -> Syntax:
    return Syntax("choices", help, choices=tuple(choices))


def faces(help: str) -> Syntax:
    return Syntax("faces", help)


def label(help: str, *, positional: bool = False) -> Syntax:
    return Syntax("label", help, positional)


def encounter(help: str, *, positional: bool = True) -> Syntax:
    return Syntax("encounter", help, positional)


def zone(help: str, *, positional: bool = False) -> Syntax:
    return Syntax("zone", help, positional)


def text(help: str, *, positional: bool = True) -> Syntax:
    return Syntax("text", help, positional)
