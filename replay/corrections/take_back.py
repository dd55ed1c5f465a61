"""Taking back one correction, whatever has been played or corrected since.

It is a correction itself: each argument that the first one changed gets its earlier value again, unless a
later correction has changed it once more.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from core.engine.dice import MAIN_ROLL, main_roll_fields, typed_dice, typed_total
from events.base import Command
from events.entry import Entry, Step
from events.errors import Refusal
from events.history import Reroll
from events.references import InjuryOrigin
from replay.corrections.change import Change, with_command
from replay.corrections.references.renaming import carried_through, renamings
from replay.corrections.references.renumbering import Renumbering
from replay.corrections.rounds.dice import with_rounds
from replay.timeline.timeline import Timeline

Remembered = tuple[InjuryOrigin | None, ...]


class NothingLeft(Refusal):
    """All that a correction changed has been changed again."""


def take_back(timeline: Timeline, head: int, correction: Entry, target: Step) -> Change:
    """`target` is the step that the correction changed, as it stands now."""
    if correction.number not in timeline.in_force(head, including=correction.number).corrections():
        raise Refusal(f"Entry {correction.number} was undone, so it is not in the fight.")
    since = list(renamings(timeline, correction.number, head))
    before, after = (
        _in_todays_terms(timeline, head, target.number, at, since)
        for at in (correction.number - 1, correction.number)
    )
    command = _reverted(before.command, after.command, target.command)
    if typed_total(command) is not None and MAIN_ROLL in typed_dice(command):  # one of the two is later
        command = _with_main_roll_of(target.command, command)
    step = with_command(target, command)
    step = step.remembering(injuries=_injuries_meant(step.command, before, after, target))
    step = replace(step, dropped=_reverted(before.dropped, after.dropped, target.dropped))
    # A reroll may come up the same, so the faces alone do not show it.
    is_rerolled = isinstance(correction.command, Reroll) or _engine_faces(before) - _engine_faces(after)
    if is_rerolled and _engine_faces(after) <= _engine_faces(target):
        step = _with_dice_of(before, step)
    elif (step.command, step.dropped, step.memory) == (target.command, target.dropped, target.memory):
        raise NothingLeft(
            f"Nothing is left of entry {correction.number} to take back. "
            f"`why {target.number}` shows what has corrected entry {target.number}."
        )
    return Change(target, step, None)


def _in_todays_terms(
    timeline: Timeline, head: int, number: int, at: int, since: Iterable[tuple[int, dict[str, str]]]
) -> Step:
    """A step as it stood after entry `at`, with the names and injuries' numbers that are in use now."""
    step = with_rounds(timeline.step(number, at))
    then: Iterable[Step] = timeline.steps_before(number, at)
    for first, names in since:
        steps = [*then, step]
        place = next((n for n, each in enumerate(steps) if each.number == first), len(steps))
        *then, step = *steps[:place], *carried_through(steps[place:], names, first)
    return Renumbering.between(then, timeline.steps_before(number, head), step)


def _reverted(before: Any, after: Any, now: Any) -> Any:
    """`now`, with each part that went from `before` to `after`, and has stayed so, put back."""
    if before == after:
        return now
    if isinstance(after, dict) or isinstance(before, dict):  # an optional one is None when it is empty
        old, new, held = (each or {} for each in (before, after, now))
        merged = {key: _reverted(old.get(key), new.get(key), held.get(key)) for key in old | held}
        kept = {key: value for key, value in merged.items() if value is not None}
        return kept or (None if None in (before, after, now) else {})
    if not (isinstance(after, Struct) and type(now) is type(after)):
        return before if now == after else now
    if type(before) is not type(after):  # it replaced the whole command
        return before
    fields = zip(after.__struct_fields__, *map(astuple, (before, after, now)), strict=True)
    return replace(now, **{name: _reverted(*values) for name, *values in fields})


def _with_main_roll_of(source: Command, command: Command) -> Command:
    return replace(command, **{key: asdict(source)[key] for key in main_roll_fields(type(command))})


def _injuries_meant(command: Command, before: Step, after: Step, now: Step) -> dict[str, Remembered]:
    """The remembered injuries that go with each of the command's fields: the restored ones, or today's."""
    meant = {field: _meaning(now, field) for field in now.memory.injuries}
    for field in before.memory.injuries:
        if _meaning(before, field) != _meaning(after, field):
            meant[field] = _meaning(before, field)
    values = asdict(command)
    return {
        field: origins
        for field, (kind, value, origins) in meant.items()
        if kind is type(command) and value == values[field]
    }


def _meaning(step: Step, field: str) -> tuple[type[Command], object, Remembered]:
    return type(step.command), asdict(step.command).get(field), step.memory.injuries.get(field, ())


def _engine_faces(step: Step) -> set[tuple[object, ...]]:
    return {
        (roll.die.test if roll.die else roll.slot, roll.sides, roll.late, *face)
        for roll in step.rolls
        for face in roll.engine_faces.items()
    }


def _with_dice_of(before: Step, step: Step) -> Step:
    """After a reroll: the dice that it threw away, and any of the others that are for something else."""
    others = (roll for roll in step.rolls if not any(roll.is_for(old) for old in before.rolls))
    return replace(step, dice=before.dice, spare=(*before.spare, *others))
