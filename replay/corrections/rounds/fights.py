"""Which fight each step belongs to, and how long each fight lasted."""

from collections.abc import Sequence

from core.engine.state import State
from events.base import TurnPass
from events.entry import Step, StepPair

Round = tuple[int, int]  # a fight, as `fights_of` counts them, and a round of it


def fights_of(state: State, pairs: Sequence[StepPair]) -> dict[int, int]:
    """By step. It goes by the commands, since the count of fights shifts while a `start` is set aside."""
    fights, fight, ended = {}, 0, not state.round
    for was, step in pairs:
        roles = (step.command.fight_role, was and was.command.fight_role)
        if ended and "starts" in roles:
            fight, ended = fight + 1, False
        fights[step.number] = fight
        ended |= "ends" in roles
    return fights


def last_rounds(steps: Sequence[Step]) -> dict[int, int]:
    """For each step of a fight that has ended, the last round that it or a later step was typed in."""
    found: dict[int, int] = {}
    last: int | None = None
    for step in reversed(steps):
        if step.command.fight_role == "ends" and not step.dropped:
            last = 0
        if last is None:
            continue
        if isinstance(step.command, TurnPass) and not step.dropped:
            last = max(last, step.command.round)
        if step.memory.typed_in:
            last = max(last, step.memory.typed_in.round)
        found[step.number] = last
    return found
