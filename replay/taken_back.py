"""The engine's dice that an undo, a redo or a rewind takes out of the fight, or brings back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.basics import options
from core.engine.state import State
from events.dice import Face
from events.entry import Step
from replay.dice.table import face_of
from replay.timeline.in_force import first_difference
from replay.timeline.log import Log
from replay.timeline.timeline import Timeline


class StepsFrom(NamedTuple):
    """Steps in force, and the state before them, which reading uses up."""

    state: State
    steps: list[Step]


class Rolled(NamedTuple):
    face: Face
    is_late: bool  # it was rolled for a correction
    is_seeded: bool  # by `option seed=`


def where_they_differ(timeline: Timeline, one: int, other: int) -> Iterator[StepsFrom]:
    """The fights after two entries, each from a point before they part."""
    place = first_difference(timeline.log, one, other)
    for at in (one, other):
        in_force = timeline.in_force(at, including=place)
        state, steps = in_force.base.state, list[Step]()
        for each in in_force.places(1):
            if each.number >= place:
                steps += each.steps
                continue
            for step in each.steps:
                timeline.log.fold_step(state, step)
        yield StepsFrom(state, steps)


def moved_dice(log: Log, before: StepsFrom, after: StepsFrom) -> tuple[list[Rolled], list[Rolled]]:
    """Those that go, and those that come."""
    old, new = _by_step(log, before), _by_step(log, after)
    return _only_in(old, new), _only_in(new, old)


def without(held: Iterable[Face], faces: Iterable[Face]) -> tuple[Face, ...]:
    """A die is known by its face, since the step that it is in may have changed."""
    left = Counter((each.purpose, each.place, each.face) for each in faces)
    kept = []
    for each in held:
        left[key := (each.purpose, each.place, each.face)] -= 1
        if left[key] < 0:
            kept.append(each)
    return tuple(kept)


_ByStep = dict[int, tuple[Step, list[Rolled]]]


def _by_step(log: Log, part: StepsFrom) -> _ByStep:
    found, state = _ByStep(), part.state
    for step in part.steps:
        is_seeded = bool(options.SEED.of(state))
        # A face that is in use may be among the spare ones too.
        faces = {
            (roll.die or roll.slot, roll.round, place, face): Rolled(
                face_of(state, step.number, step.command, roll, place, face), roll.late, is_seeded
            )
            for roll in step.rolls
            for place, face in roll.engine_faces.items()
        }
        found[step.number] = step, list(faces.values())
        log.fold_step(state, step)
    return found


def _only_in(these: _ByStep, others: _ByStep) -> list[Rolled]:
    found = []
    for number, (step, rolled) in these.items():
        if number not in others:
            found += rolled
            continue
        # Both have the step, so a correction is in force in only one. What a reroll gave up is not owed.
        other, theirs = others[number]
        left = Counter((each.face.sides, each.face.place, each.face.face) for each in theirs)
        for each in rolled if step.corrected_by >= other.corrected_by else ():
            left[key := (each.face.sides, each.face.place, each.face.face)] -= 1
            if left[key] < 0 and each.is_late:
                found.append(each)
    return found
