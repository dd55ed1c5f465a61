"""The rounds as they were played, which a correction must leave in their order."""

from collections.abc import Iterable, Sequence

from core.engine.state import State
from events.base import Action, TurnPass
from events.combat.turns import FightStarted, Joined, RoundBegan
from events.dice import Faces, Roll
from events.entry import Step

Round = tuple[int, int]  # the fight, and the round in it


class PlayedRounds:
    def __init__(self, state: State, steps: Iterable[Step]) -> None:
        self._orders: dict[Round, tuple[str, ...]] = {}  # of the rounds in which someone has acted
        self._openers: dict[Round, Step] = {}  # the step that began each
        fight = state.fight
        self._line_ups = {(fight, state.round): list(state.order)}  # each round's order, with its latecomers
        begun: dict[Round, tuple[str, ...]] = {}
        for step in steps:
            if step.events and isinstance(step.command, Action | TurnPass):
                self._orders |= begun  # until someone acts in a round, its order may still change
                begun = {}
            for event in step.events:
                if isinstance(event, FightStarted):
                    fight = event.fight
                elif isinstance(event, RoundBegan):
                    begun[fight, event.round] = event.order
                    self._openers[fight, event.round] = step
                    self._line_ups[fight, event.round] = list(event.order)
                elif isinstance(event, Joined):
                    line_up = next(reversed(self._line_ups.values()))
                    line_up.insert(
                        line_up.index(event.before) if event.before in line_up else len(line_up), event.name
                    )

    def has_reached(self, state: State, turn_pass: TurnPass) -> bool:
        """Whether the turn is at or past the one that a pass remembers."""
        if state.round != turn_pass.round:
            return state.round > turn_pass.round
        played = self._line_ups.get((state.fight, state.round), [])
        if not state.active or turn_pass.reached not in (*state.order, *played):
            return True
        # The turn of someone who is no longer there belongs to whoever came next.
        successors = (
            [turn_pass.reached]
            if turn_pass.reached in state.order
            else played[played.index(turn_pass.reached) :]
        )
        successor = next((name for name in successors if name in state.order), None)
        return successor is not None and state.order.index(state.active) >= state.order.index(successor)

    def upset_by(self, before: State, after: State) -> tuple[str, ...]:
        """If a round has just begun in another order than it was played in, that order."""
        if (before.fight, before.round) == (after.fight, after.round):
            return ()
        played = self._orders.get((after.fight, after.round), ())
        return () if _common(played, after.order) == _common(after.order, played) else played

    def initiative(self, state: State, corrected: int) -> tuple[dict[str, Faces], tuple[Roll, ...]]:
        """The coming round's typed faces and dice, whichever pass began it before."""
        opener = self._openers.get((state.fight, state.round + 1))
        if not opener or opener.number == corrected:
            return {}, ()
        typed = {roll.slot: roll.faces[: roll.typed] for roll in opener.dice if roll.typed}
        return typed, opener.dice + opener.spare


def _common(names: Sequence[str], others: Sequence[str]) -> list[str]:
    shared = set(others)
    return [name for name in names if name in shared]
