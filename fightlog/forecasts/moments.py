"""The moment that a forecast is made from, with and without a change. Nothing is written."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from core.engine.state import State
from events.base import Command, TurnPass
from events.dice import Face
from events.entry import Entry, Step
from events.errors import Refusal
from events.history import Corrected
from events.text import quote_input
from fightlog.commands.groups.routing import as_one, as_several
from fightlog.commands.pipeline import do
from fightlog.commands.reading import read
from fightlog.commands.transactions import transaction
from fightlog.queries.board import position_at
from projections.changes.faces import sample_note
from projections.forecasts.request import ForecastRequest
from replay.proposals import propose
from replay.timeline.timeline import Position, Timeline


class Starts(NamedTuple):
    entry: int
    state: State
    changed: State | None = None
    disputed: int = 0  # the corrected step, if the states are from the end of its turn and not from `entry`
    sample: str = ""  # if the change needs dice: which are only samples


class _Changed(NamedTuple):
    state: State
    fresh: Sequence[Face]
    disputed: int = 0  # the last step that is corrected
    at_the_time: State | None = None  # as that step's turn ends


def starts(timeline: Timeline, request: ForecastRequest) -> Starts:
    """Once a fight is over, a correction of it is judged from the turn that it changes."""
    position = position_at(timeline, request.at)
    if not request.change:
        return Starts(position.number, position.state)
    with timeline.seeds.sampled():
        changed, fresh, disputed, at_the_time = _changed(timeline, position, request.change)
    sample = sample_note(fresh) if fresh else ""
    if (
        at_the_time
        and at_the_time.round
        and not (position.state.round or request.encounter or request.at is not None)
    ):
        state, step, later = timeline.cut(position.number, disputed)
        if (then := _at_the_turns_end(timeline, state, [step], later)).round:
            return Starts(position.number, then, at_the_time, disputed, sample)
    return Starts(position.number, position.state, changed, sample=sample)


def _changed(timeline: Timeline, position: Position, lines: Sequence[str]) -> _Changed:
    command = _command(timeline, position, lines[0])
    if lines[1:] or as_several(timeline, position.state, command, at_the_table=False):
        return _changed_by_several(timeline, position, lines)
    proposal = propose(timeline, position, as_one(timeline, position.number, command))
    if not (disputed := _disputed(position, [proposal.entry])):
        return _Changed(proposal.state, proposal.fresh)
    steps = [now for _, now in proposal.redecided]
    later = list(dropwhile(lambda step: step.number != disputed, steps))[1:]
    before = timeline.cut(position.number, disputed)[0]
    return _Changed(
        proposal.state,
        proposal.fresh,
        disputed,
        _at_the_turns_end(timeline, before, steps[: len(steps) - len(later)], later),
    )


def _changed_by_several(timeline: Timeline, position: Position, lines: Sequence[str]) -> _Changed:
    """Each entry is decided on the one before it, so they are written and then taken back."""
    with transaction(timeline, dry_run=True):
        if position.number != timeline.head().number:
            do(timeline, f"rewind {position.number}")
        first, fresh = timeline.head().number + 1, list[Face]()
        for line in lines:
            _command(timeline, timeline.head(), line)
            fresh += do(timeline, line).fresh
        head = timeline.head()
        if not (disputed := _disputed(position, list(timeline.log.entries(first, head.number)))):
            return _Changed(head.state, fresh)
        state, step, later = timeline.cut(head.number, disputed)
        return _Changed(head.state, fresh, disputed, _at_the_turns_end(timeline, state, [step], later))


def _command(timeline: Timeline, position: Position, line: str) -> Command:
    later = re.match(r"\s*(?:fix|drop|insert|reroll)\s+([0-9]{1,9})\b", line, re.IGNORECASE)
    if later and position.number < int(later[1]) <= timeline.head().number:
        raise Refusal(f"Entry {later[1]} comes after entry {position.number}, where the forecast begins.")
    if not isinstance(command := read(timeline, position, line), Command):
        raise Refusal(f"{quote_input(line)} changes nothing. Give a correction, such as `fix 28 shield`.")
    return command


def _disputed(position: Position, entries: Sequence[Entry]) -> int:
    corrected = (event.entry for entry in entries for event in entry.events if isinstance(event, Corrected))
    return max((number for number in corrected if number <= position.number), default=0)


def _at_the_turns_end(
    timeline: Timeline, state: State, steps: Iterable[Step], later: Iterable[Step]
) -> State:
    """The rest of the turn counts, since a critical's effects may be typed after the attack.

    So does its pass, or else whoever's attack is dropped would just make it again.
    """
    for step in steps:
        timeline.log.fold_step(state, step)
    for step in later:
        if step.command.fight_role:
            break
        timeline.log.fold_step(state, step)
        if isinstance(step.command, TurnPass) and step.events:
            break
    return state
