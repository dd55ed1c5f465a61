"""What a line is answered with."""

from collections.abc import Sequence

from msgspec import Struct

from events.base import Event
from events.dice import Roll
from events.entry import Entry
from events.history import Corrected, Redone, Restored, Undone
from events.text import listed
from projections.board.changes import Changes
from projections.narration.story import story

_MOST_NUMBERS = 6


class Reply(Struct, frozen=True):
    """An entry, told. A dry run, a question such as `why` and a blank line are not `written`."""

    number: int
    command: str
    lines: list[str]
    written: bool = False
    events: tuple[Event, ...] = ()
    dice: tuple[Roll, ...] = ()
    changes: Changes | None = None  # of a history command

    @property
    def text(self) -> str:
        """As the terminal shows it."""
        return numbered(self.number, self.lines) if self.command else "\n".join(self.lines)

    def __str__(self) -> str:
        return self.text


def numbered(number: int, lines: Sequence[str]) -> str:
    margin = f"{number:>2}  "
    return margin + f"\n{' ' * len(margin)}".join(lines)


def headline(entry: Entry, command: str) -> list[str]:
    """An entry as it was written, without the before-and-after of a history command."""
    match entry.events:
        case [Undone(entries=entries)]:
            return [f"Undid {_entries(entries)}."]
        case [Redone(entries=entries)]:
            return [f"Redid {_entries(entries)}."]
        case [Restored(to=to)]:
            return [f"Rewound to entry {to}."]
        case [Corrected()]:
            return [command]
    return story(entry.events) or [f"{command}: nothing changes."]


def of_history(entry: Entry, command: str, shift: Changes) -> list[str]:
    lines = headline(entry, command)
    if entry.revisions and entry.revisions[0].events:
        lines += story(entry.revisions[0].events)
    return lines + shift.lines() + ([] if shift.combatants else ["The board is the same."])


def _entries(numbers: tuple[int, ...]) -> str:
    if len(numbers) > _MOST_NUMBERS:
        return f"{len(numbers)} entries, from {numbers[0]} to {numbers[-1]}"
    return f"{'entries' if len(numbers) > 1 else 'entry'} {listed(map(str, numbers))}"
