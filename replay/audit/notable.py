"""What a suspicious player would ask about. None of it is a fault."""

from msgspec import Struct

from core.engine.dice import typed_dice
from events.base import Command, Event, Overridden
from events.dice import Roll
from events.entry import Entry
from events.history import Correction, Fix, Redo, Reroll, Rewound, Undone
from events.setup.settings import OptionSet
from replay.timeline.log import Log

# An undone roll is compared with those that follow, until this many more have been undone.
_REMEMBERED = 200


class Notable(Struct, frozen=True):
    entry: int
    kind: str  # override, reroll, correction, rewind, seed or retyped
    text: str


class NotableEntries:
    """Give it each entry in turn, and it collects those worth asking about."""

    def __init__(self, log: Log) -> None:
        self.found: list[Notable] = []
        self._log = log
        self._undone: dict[tuple[str, str], Entry] = {}  # by who rolled, and for what

    def examine(self, entry: Entry) -> None:
        self._overrides(entry, entry.events)
        for event in entry.events:
            if isinstance(event, OptionSet) and event.key == "seed":
                self._note(entry, "seed", "The seed was set, so the engine's dice could be known beforehand.")
            elif isinstance(event, Undone):
                self._remember(event.entries[:_REMEMBERED])
            elif isinstance(event, Rewound):
                self._note(entry, "rewind", f"Rewound to entry {event.to}.")
                self._remember(tuple(range(event.to + 1, entry.number))[:_REMEMBERED][::-1])
        if isinstance(entry.command, Correction):
            self._correction(entry, entry.command)
        elif isinstance(entry.command, Redo):
            self._undone.clear()
        elif entry.dice:
            self._compare(entry)

    def _note(self, entry: Entry, kind: str, text: str) -> None:
        self.found.append(Notable(entry.number, kind, text))

    def _correction(self, entry: Entry, command: Correction) -> None:
        step = entry.revisions[0]
        if isinstance(command, Reroll):
            self._note(entry, "reroll", f"Entry {command.entry} was rolled again: {_faces(step.dice)}.")
        else:
            dice = f", with dice {_faces(step.dice)}" if _retypes(self._log, command) else ""
            self._note(entry, "correction", f"`{command.verb()}` of entry {command.entry}{dice}.")
        self._overrides(entry, step.events)

    def _overrides(self, entry: Entry, events: tuple[Event, ...]) -> None:
        for event in events:
            if isinstance(event, Overridden):
                refusal = self._log.rulebook.wording(event.cause, event.refusal)
                self._note(entry, "override", f"Forced with `force`: {refusal}")

    def _remember(self, latest_first: tuple[int, ...]) -> None:
        for number in latest_first:
            if (entry := self._log.entry(number)).dice:
                self._undone[_roller(entry.command)] = entry
        while len(self._undone) > _REMEMBERED:
            del self._undone[next(iter(self._undone))]

    def _compare(self, entry: Entry) -> None:
        if earlier := self._undone.pop(_roller(entry.command), None):
            then = {roll.slot: (roll.faces, roll.total) for roll in earlier.dice}
            if any(then.get(roll.slot) not in (None, (roll.faces, roll.total)) for roll in entry.dice):
                change = f"{_faces(earlier.dice)} in entry {earlier.number}, now {_faces(entry.dice)}"
                self._note(entry, "retyped", f"The dice differ after an undo: {change}.")


def _retypes(log: Log, command: Correction) -> bool:
    return isinstance(command, Fix) and typed_dice(command.command) != typed_dice(
        log.entry(command.entry).command
    )


def _roller(command: Command) -> tuple[str, str]:
    return command.subject(), command.verb()


def _faces(dice: tuple[Roll, ...]) -> str:
    return "; ".join(f"{roll.slot} {','.join(map(str, roll.faces)) or roll.total}" for roll in dice) or "none"
