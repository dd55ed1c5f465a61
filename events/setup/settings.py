"""Table options and the GM's notes."""

from typing import Annotated, ClassVar

from events import syntax
from events.base import AttackRole, Command, Event, Setting
from events.syntax import Syntax


class SetOption(Setting, tag="option", frozen=True):
    """Set table options from now on. The value `default` resets one.

    option criticals=manual stun-tick=end
    option stunned-bonus=30 flank=default
    """

    settings: Annotated[dict[str, str], Syntax("settings", "options and their values", positional=True)]


class Note(Command, tag="note", frozen=True):
    """Write a note in the log. Players see it only if it is public.

    note "The bridge begins to burn" public
    """

    attack_role: ClassVar[AttackRole] = "aside"

    text: Annotated[str, syntax.text("the note")]
    public: Annotated[bool, syntax.flag("show it to the players too")] = False


def remark(text: str) -> Command:
    """A step that changes nothing, for what Fightlog itself puts on record."""
    return Note(text)


class OptionSet(Event, tag="option-set", frozen=True):
    key: str
    value: str  # empty for its default


class Noted(Event, tag="noted", frozen=True):
    text: str
    public: bool = False
