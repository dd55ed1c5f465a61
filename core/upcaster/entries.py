"""A stored header or entry, in today's shape."""

from msgspec.structs import replace

from core.rules.corrections import INJURY_GONE
from events.base import Command, RollEvent
from events.conditions.marks import MarkPlaced, PlaceMark
from events.dice import Roll
from events.entry import Entry, Header, Step
from events.references import OwnedDie, named_injury

# Format 1 rolled a d10 only for initiative, and any d6 but these for a flash, each under its owner's name.
_UNOWNED_D6 = ("choke", "d6", "manual", "motives", "save", "trauma")
_INJURY_GONE_IN_FORMAT_1 = "The injury that it names is no longer there."


def defaults_of(format: int) -> dict[str, str]:
    """The table options whose defaults have changed since a format's release, as they were then."""
    return {"death": "hits", "presets": "reminders"} if format < 3 else {}


def upcast(entry: Entry, header: Header) -> Entry:
    if entry.format < 3:  # all of a file's dice came from one seed
        entry = replace(entry, seed=header.seed)
    if entry.rules >= 3 and all(step.rules >= 3 for step in entry.revisions):
        return entry
    own = _step(entry.as_step())
    return replace(entry, command=own.command, dice=own.dice, revisions=tuple(map(_step, entry.revisions)))


def _step(step: Step) -> Step:
    """It goes by its own version, since a rewind copies steps that are older than itself."""
    return _from_rules_1(step) if step.rules == 1 else replace(step, command=_with_secrecy(step))


def _with_secrecy(step: Step) -> Command:
    """A mark that was secret by its preset now says so itself, so that no correction gives it away."""
    command: Command = step.command
    if isinstance(command, PlaceMark) and any(
        isinstance(event, MarkPlaced) and event.is_secret() for event in step.events
    ):
        return replace(command, keys=replace(command.keys, secret=True))
    return command


def _from_rules_1(step: Step) -> Step:
    """A die had only its slot, and a conflict only its words."""
    dice, spare = (
        [replace(roll, die=roll.die or _owner(step, roll)) for roll in rolls]
        for rolls in (step.dice, step.spare)
    )
    spare = [replace(roll, round=step.usual_round) if roll.sides == 10 else roll for roll in spare]
    cause = INJURY_GONE.say().cause if step.conflict == _INJURY_GONE_IN_FORMAT_1 else step.cause
    return replace(step, dice=tuple(dice), spare=tuple(spare), cause=cause)


def _owner(step: Step, roll: Roll) -> OwnedDie | None:
    if roll.sides != 100:
        return None if roll.sides == 6 and roll.slot in _UNOWNED_D6 else OwnedDie(roll.slot)
    for event in step.events:
        if isinstance(event, RollEvent) and event.sum.slot == roll.slot and (injury := named_injury(event)):
            return OwnedDie(injury.patient, injury.number or 0)
    patient, _, number = roll.slot.rpartition(".")
    return OwnedDie(patient, int(number)) if patient and number.isdecimal() else None
