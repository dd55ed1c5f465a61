"""What a rewind does to the corrections that were made after its entry.

A correction changes only its own step and later ones. So the fight up to an entry, with all later corrections
kept, is simply the beginning of the fight as it stands, and nothing needs to be decided again.
"""

from typing import NamedTuple

from core.engine.state import State
from events.entry import Conflict, Step
from events.errors import Refusal
from events.history import Corrected, Restored, Rewound
from replay.timeline.in_force import conflicts_after
from replay.timeline.log import restored_by
from replay.timeline.timeline import Position, Timeline


class Kept(NamedTuple):
    event: Restored
    revisions: tuple[Step, ...]
    state: State
    conflicts: tuple[Conflict, ...]
    draws: int
    steps: list[Step] | None = None  # all of them, if any correction is kept


def later_corrections(timeline: Timeline, head: int, to: int) -> list[tuple[int, int]]:
    """The corrections that going back to entry `to` would lose, each with the step that it changed."""
    then = timeline.in_force(to, including=1)
    old, inserted, found = set(then.corrections()), set(), []
    for number in timeline.in_force(head, including=1).corrections():
        event = timeline.log.entry(number).events[0]
        if isinstance(event, Corrected) and (event.entry in inserted or then.is_in_a_run(event.entry)):
            if event.inserted:
                inserted.add(number)
            if number not in old:
                found.append((number, event.entry))
    return found


def keeping_corrections(timeline: Timeline, head: Position, to: int) -> Kept:
    past, source = timeline.at(timeline.require(to, lowest=1)), head.number
    if restored_by(timeline.log.entry(source)) == Rewound(to):  # the GM has just rewound, and wants them back
        source -= 1
    if not (kept := tuple(number for number, _ in later_corrections(timeline, source, to))):
        return Kept(Rewound(to), (), past.state, past.conflicts, past.draws)
    if not timeline.in_force(source, including=1).passes_through(to):
        raise Refusal(
            f"Entry {to} was undone, so the corrections made since don't fit it. "
            f"Type `rewind {to}`, and make them again."
        )
    stood = {step.number: step for step in timeline.steps(to)}
    steps = [step for step in timeline.steps(source) if step.number in stood or step.number in kept]
    revisions = tuple(step for step in steps if step != stood.get(step.number))
    state = timeline.log.beginning()
    for step in steps:
        timeline.log.fold_step(state, step)
    # The engine's next dice would repeat any that it has rolled for those corrections.
    rolled = any(roll.late for step in revisions for roll in step.rolls)
    draws = timeline.log.entry(source).draws if rolled else past.draws
    return Kept(Rewound(to, kept), revisions, state, conflicts_after(past.conflicts, revisions), draws, steps)
