"""Commands about the log itself: going back, and correcting."""

from typing import TYPE_CHECKING, Annotated, Generic

from events import syntax
from events.base import Command, Event
from events.dice import Face

# Rule modules add commands and events, so the codec fills these in with the full unions.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    C = TypeVar("C", bound=Command, default=Command, covariant=True)
    E = TypeVar("E", bound=Event, default=Event, covariant=True)
else:
    from typing import TypeVar

    C = TypeVar("C")
    E = TypeVar("E")

EntryNumber = Annotated[int, syntax.entry("the entry's number, or the players' passage as in p12")]
# A line with a selection becomes a correction of each entry in it, so none is stored with one.
Entries = Annotated[int, syntax.entry("an entry, or several: 55-62, 55,57 or last", several=True)]
HowMany = Annotated[int, syntax.number("how many", 1, syntax.LAST_ENTRY, positional=True)]


class HistoryCommand(Command, frozen=True):
    """It changes which entries are in force, and is not a step of the fight."""


class Undo(HistoryCommand, tag="undo", frozen=True):
    """Take back the latest entries still in force, corrections and rewinds included.

    The entries of one line count as one. A challenge from a player's seat stays.

    undo 2
    """

    count: HowMany = 1


class Redo(HistoryCommand, tag="redo", frozen=True):
    """Bring back what was just undone. A new command ends the chance.

    redo
    """

    count: HowMany = 1


class Rewind(HistoryCommand, tag="rewind", frozen=True):
    """Restore the fight as the table saw it right after an entry.

    rewind 23
    rewind 23 keep
    """

    entry: EntryNumber
    keep: Annotated[bool, syntax.flag("keep the corrections made since to the entries up to it")] = False


class Correction(HistoryCommand, frozen=True):
    """It changes one step, and every later one is decided again with the dice already rolled."""

    entry: Entries


class Fix(Correction, Generic[C], tag="fix", frozen=True):
    """Add, change or remove an argument of an entry as it now stands, or replace its command.

    fix 23 shield
    fix 23 roll=28
    fix 23 -shield
    fix 23 attack Grub roll=82
    fix 23-28 mod=-10
    fix last flank
    """

    command: C


class Insert(Correction, Generic[C], tag="insert", frozen=True):
    """Put a forgotten line before an entry. It takes the next free number.

    insert 23 parry 20
    insert 23 goblins: attack heroes
    """

    entry: EntryNumber
    command: C


class Drop(Correction, tag="drop", frozen=True):
    """Take an entry out of the fight. Dropping a correction takes it back, with its clean-ups.

    drop 23
    drop 23,25
    """


class Reroll(Correction, tag="reroll", frozen=True):
    """Have the engine roll all of an entry's dice again, openly.

    reroll 23
    reroll last
    """


class Show(HistoryCommand, Generic[C], tag="shown", frozen=True):
    """Nobody types this. It records the engine's dice so far, before a question gives them away."""

    command: C
    faces: tuple[Face, ...]


class Restored(Event, frozen=True):
    """The fight is again as it was right after entry `to`."""

    to: int


class Undone(Restored, tag="undone", frozen=True):
    entries: tuple[int, ...]
    tip: int  # as far as redo can go


class Redone(Restored, tag="redone", frozen=True):
    entries: tuple[int, ...]
    tip: int


class DiceShown(Restored, tag="dice-shown", frozen=True):
    """The fight stays as it was, and undo and redo pass over this entry."""

    tip: int


class Rewound(Restored, tag="rewound", frozen=True):
    kept: tuple[int, ...] = ()  # later corrections that stay in force, by the entry's own revisions


class Corrected(Event, tag="corrected", frozen=True):
    entry: int  # the step, also where the command names a correction of it
    inserted: bool = False
    by_rules: tuple[int, ...] = ()  # the steps that a newer rules version changes by itself


HISTORY_COMMANDS: tuple[type[HistoryCommand], ...] = (Undo, Redo, Fix, Drop, Insert, Reroll, Rewind)
HISTORY_EVENTS: tuple[type[Event], ...] = (Undone, Redone, Rewound, Corrected, DiceShown)
