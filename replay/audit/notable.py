"""What a suspicious player would ask about. None of it is a fault."""

from msgspec import Struct
from msgspec.structs import replace

from core.engine.dice import typed_dice
from core.engine.state import State
from events.base import Event, Overridden
from events.challenges import Challenged
from events.dice import Roll
from events.entry import Entry
from events.history import Correction, Drop, Fix, Redo, Reroll, Rewound, Undone
from events.references import names_in
from events.setup.settings import OptionSet
from events.text import entries_named
from projections.narration.topics.challenges import challenged, with_its_ruling
from replay.timeline.log import Log

# An undone roll is compared with those that follow, until this many more have been undone.
_REMEMBERED = 200
_MOST_NAMED = 12

_Turn = tuple[int, int, str]  # the fight, the round, and who is active
_Occasion = tuple[_Turn, str, str, frozenset[str]]  # then who rolled, for which verb, and whom that must name


class Notable(Struct, frozen=True):
    entry: int
    kind: str  # override, reroll, correction, rewind, seed, retyped, taken-back, copied or challenge
    text: str
    step: int = 0  # that it corrects, if it is a correction


class NotableEntries:
    """Give it each entry in turn, and it collects those worth asking about."""

    def __init__(self, log: Log) -> None:
        self.found: list[Notable] = []
        self._log = log
        self._run, self._last_copied = (
            (0, 0),
            -1,
        )  # the first of the latest copied entries, and its place in `found`
        self._turns: dict[int, _Turn] = {}  # that each entry with dice was made in
        self._line: tuple[int, object, list[int]] = 0, None, []  # the last correction, how, and of which
        self._undone: dict[_Occasion, Entry] = {}

    def examine(self, entry: Entry, before: State) -> None:
        if entry.dice:
            self._turns[entry.number] = before.fight, before.round, before.active
        self._overrides(entry, entry.events)
        if entry.copied:
            self._copied(entry)
        for event in entry.events:
            if isinstance(event, OptionSet) and event.key == "seed":
                self._note(
                    entry, "seed", "The seed was set, so the engine's dice from here on can be foreseen."
                )
            elif isinstance(event, Challenged):
                self._note(entry, "challenge", f"{challenged(event)} It was undone or dropped.")
            elif isinstance(event, Undone):
                self._remember(event.entries[:_REMEMBERED], any_target=True)
            elif isinstance(event, Rewound):
                self._note(
                    entry,
                    "rewind",
                    f"Rewound to entry {event.to}{', keeping later corrections' if event.kept else ''}.",
                )
                self._remember(tuple(range(event.to + 1, entry.number))[:_REMEMBERED][::-1], any_target=False)
        if isinstance(entry.command, Correction):
            self._correction(entry, entry.command)
        elif isinstance(entry.command, Redo):
            self._undone.clear()
        elif entry.dice:
            self._compare(entry)

    def add_rulings(self, at_the_end: State) -> None:
        """Each challenge that is still in force is told with its ruling."""
        for record in at_the_end.challenges:
            self.found[:] = [
                each for each in self.found if (each.entry, each.kind) != (record.entry, "challenge")
            ]
            self.found.append(Notable(record.entry, "challenge", with_its_ruling(record)))
        self.found.sort(key=lambda each: each.entry)

    def _note(self, entry: Entry, kind: str, text: str) -> None:
        step = entry.revisions[0].number if isinstance(entry.command, Correction) else 0
        self.found.append(Notable(entry.number, kind, text, step))

    def _copied(self, entry: Entry) -> None:
        """A run of them is one thing to ask about."""
        first, place = self._run if self._last_copied == entry.number - 1 else (entry.number, len(self.found))
        self._run, self._last_copied = (first, place), entry.number
        which = f"Entries {first} to {entry.number}" if first < entry.number else f"Entry {first}"
        text = f"{which} came of a merge or a salvage. Dice from another file are taken on trust."
        self.found[place : place + 1] = [Notable(first, "copied", text)]

    def _correction(self, entry: Entry, command: Correction) -> None:
        step = entry.revisions[0]
        if isinstance(command, Reroll):
            self._note(entry, "reroll", f"Entry {command.entry} was rolled again: {_faces(step.dice)}.")
        elif isinstance(command, Drop) and command.entry != step.number:
            self._note(entry, "correction", f"Entry {command.entry}, a correction, was taken back.")
        else:
            dice = f", with dice {_faces(step.dice)}" if _retypes(self._log, command) else ""
            self._corrected(entry, command, dice)
        self._overrides(entry, step.events)

    def _corrected(self, entry: Entry, command: Correction, dice: str) -> None:
        """What one line does alike to many entries is one thing to ask about."""
        last, how, named = self._line
        if (
            entry.tied
            and (last, how) == (entry.number - 1, (command.verb(), dice))
            and self.found[-1].kind == "correction"
        ):
            named = [*named, command.entry]
            text = f"`{command.verb()}` of {entries_named(sorted(named), _MOST_NAMED)}{dice}."
            self.found[-1] = replace(self.found[-1], text=text)
        else:
            named = [command.entry]
            self._note(entry, "correction", f"`{command.verb()}` of entry {command.entry}{dice}.")
        self._line = entry.number, (command.verb(), dice), named

    def _overrides(self, entry: Entry, events: tuple[Event, ...]) -> None:
        for event in events:
            if isinstance(event, Overridden):
                refusal = self._log.rulebook.wording(event.cause, event.refusal)
                message = self._log.rulebook.messages.get(event.cause.code) if event.cause else None
                is_forced = message is None or message.forcible
                self._note(entry, "override", f"Forced: {refusal}" if is_forced else refusal)

    def _remember(self, latest_first: tuple[int, ...], *, any_target: bool) -> None:
        """After a rewind the table plays afresh, so only the very same action repeats a roll."""
        for number in latest_first:
            if (entry := self._log.entry(number)).dice:
                self._undone[self._occasion(entry, any_target=any_target)] = entry
        while len(self._undone) > _REMEMBERED:
            del self._undone[next(iter(self._undone))]

    def _occasion(self, entry: Entry, *, any_target: bool) -> _Occasion:
        command = entry.command
        named = frozenset(() if any_target else names_in(command))
        return self._turns[entry.number], command.subject(), command.verb(), named

    def _compare(self, entry: Entry) -> None:
        repeated = [self._undone.pop(self._occasion(entry, any_target=each), None) for each in (False, True)]
        if earlier := repeated[0] or repeated[1]:
            then = {roll.slot: (roll.faces, roll.total) for roll in earlier.dice}
            if any(then.get(roll.slot) not in (None, (roll.faces, roll.total)) for roll in entry.dice):
                change = f"{_faces(earlier.dice)} in entry {earlier.number}, now {_faces(entry.dice)}"
                self._note(entry, "retyped", f"The dice differ after an undo: {change}.")


def _retypes(log: Log, command: Correction) -> bool:
    return isinstance(command, Fix) and typed_dice(command.command) != typed_dice(
        log.entry(command.entry).command
    )


def _faces(dice: tuple[Roll, ...]) -> str:
    return "; ".join(f"{roll.slot} {','.join(map(str, roll.faces)) or roll.total}" for roll in dice) or "none"
