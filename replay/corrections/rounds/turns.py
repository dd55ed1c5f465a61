"""The turn that each step was played in, and whether the fight has reached it again."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from core.engine.state import State
from events.base import Turn, TurnPass
from events.combat.turns import ActivationBegan, Joined, RoundBegan
from events.entry import Step, StepPair


def has_reached(state: State, turn: Turn, successors: Sequence[str] | None = None) -> bool:
    """Whether the fight is at or past a turn. That of someone who is not there goes to whoever came next."""
    if state.round != turn.round:
        return state.round > turn.round
    if not state.active or (turn.active not in state.order and successors is None):
        return True
    heir = next((name for name in (turn.active, *(successors or ())) if name in state.order), None)
    return heir is not None and state.order.index(state.active) >= state.order.index(heir)


def with_turns(state: State, pairs: Sequence[StepPair]) -> Iterator[Step]:
    """Each step to be decided, remembering what the fight as it stood shows about its turn.

    A pass learns who followed the one whom it reached. And where a correction made a pass go further than
    it had, the first step typed after that correction learns the turn that it was typed in.
    """
    turn, line_ups = Turn(state.round, state.active), {state.round: list(state.order)}
    moved_by = 0  # the correction that moved the latest pass on
    # An inserted step counts as typed when the one that it stands before was.
    typed_at = list(accumulate((step.number for _, step in reversed(pairs)), min))[::-1]
    for (was, step), when in zip(pairs, typed_at, strict=True):
        if 0 < moved_by < when:
            moved_by = 0
            if not (isinstance(step.command, TurnPass) or step.memory.typed_in):
                step = step.remembering(typed_in=turn)
        if was:
            turn = _turn_after(was, turn, line_ups)
            if isinstance(was.command, TurnPass) and not (was.dropped or was.conflict):
                moved_by = 0 if turn == was.command.turn else was.corrected_by
            elif was.command.fight_role:
                moved_by = 0
        if isinstance(step.command, TurnPass) and step.memory.successors is None:
            line_up = line_ups.get(step.command.round, [])
            if step.command.reached in line_up:
                step = step.remembering(successors=tuple(line_up[line_up.index(step.command.reached) + 1 :]))
        yield step


def _turn_after(step: Step, turn: Turn, line_ups: dict[int, list[str]]) -> Turn:
    for event in step.events:
        if isinstance(event, RoundBegan):
            turn, line_ups[event.round] = Turn(event.round, ""), list(event.order)
        elif isinstance(event, ActivationBegan):
            turn = Turn(turn.round, event.name)
        elif isinstance(event, Joined) and event.before != event.name:
            order = [name for name in line_ups[turn.round] if name != event.name]
            order.insert(order.index(event.before) if event.before in order else len(order), event.name)
            line_ups[turn.round] = order
    return turn
