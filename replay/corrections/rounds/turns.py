"""The turn that each step was played in, and whether the fight has reached it again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from core.engine.state import State
from events.base import Event, Turn, TurnPass
from events.combat.order import index_of
from events.combat.turns import ActivationDelayed, Joined, RoundBegan, TurnReached
from events.entry import Step, StepPair
from events.syntax import LAST_ENTRY
from replay.corrections.references.renaming import renaming_by
from replay.corrections.rounds.orders import order_played


def has_reached(state: State, turn: Turn, successors: Sequence[str] | None = None) -> bool:
    """Whether the fight is at or past a turn. That of someone who is not there goes to whoever came next."""
    if state.round != turn.round:
        return state.round > turn.round
    order = state.order
    is_there = turn.nth < order.count(turn.active)
    if not turn.active or not (is_there or successors is not None):
        return True
    heir = index_of(order, turn.active, turn.nth) if is_there else _first_there(order, successors or ())
    return heir is not None and state.place >= heir


def _first_there(order: Sequence[str], successors: Sequence[str]) -> int | None:
    """They end a round, so the places of someone with several turns are counted from its last."""
    for index, name in enumerate(successors):
        if (nth := order.count(name) - successors[index:].count(name)) >= 0:
            return index_of(order, name, nth)
    return None


def _typed_at(pairs: Sequence[StepPair]) -> list[int]:
    """For each. An inserted step counts as typed when the one that it stands before was."""
    return list(accumulate((step.number for _, step in reversed(pairs)), min))[::-1]


class PassesInARow:
    """Passes with nothing played between them, of which a later one may now be for an earlier turn.

    They are judged as first typed, since an insert or a drop does not decide the passes before it again.
    """

    def __init__(self, pairs: Sequence[StepPair], plain_pass: type[TurnPass]) -> None:
        self._rows: dict[int, dict[Turn, int]] = {}  # for each pass, the last in its row to reach each turn
        row: dict[Turn, int] = {}
        for (_, step), when in zip(pairs, _typed_at(pairs), strict=True):
            if when != step.number:
                continue
            if not isinstance(step.command, plain_pass):
                row = {}
            if isinstance(step.command, TurnPass):
                row[step.command.turn], self._rows[step.number] = step.number, row

    def is_yet_to_reach(self, step: Step, state: State) -> bool:
        """Whether a later pass in this one's row is for the present turn, which must then not be left."""
        return self._rows.get(step.number, {}).get(state.turn, 0) > step.number


def played_on_from(pairs: Sequence[StepPair]) -> set[int]:
    """The starts of fights that stood as they do when the next step was typed."""
    following = zip(pairs, _typed_at(pairs)[1:], strict=False)
    return {
        was.number
        for (was, _), when in following
        if was and was.command.fight_role == "starts" and was.corrected_by < when
    }


def opening_turn(was: Step, state: State) -> Turn | None:
    """The turn that a fight had opened with, if it now opens with those of newcomers before it."""
    order = next((event.order for event in was.events if isinstance(event, RoundBegan)), ())
    first = next((event.name for event in was.events if isinstance(event, TurnReached)), "")
    if first not in state.order or state.active in order:
        return None
    return Turn(1, first) if set(order).isdisjoint(state.order[: state.order.index(first)]) else None


def with_turns(state: State, pairs: Sequence[StepPair]) -> Iterator[Step]:
    """Each step to be decided, remembering what the fight as it stood shows about its turn.

    A pass learns who followed the one whom it reached. And where a correction made a pass go further than
    it had, the first step typed after that correction learns the turn that it was typed in.
    """
    stood = _TurnAsItStood(state)
    for (was, step), when in zip(pairs, _typed_at(pairs), strict=True):
        # Even an inserted `end` keeps the round that the fight had come to, or a correction would cut it off.
        if stood.is_astray and stood.since < (step.number if step.command.fight_role == "ends" else when):
            stood.is_astray = False
            if not (isinstance(step.command, TurnPass) or step.memory.typed_in):
                step = step.remembering(typed_in=stood.turn)
        if was:
            stood.follow(was)
        if names := renaming_by(step):
            stood.rename(names)
        if isinstance(step.command, TurnPass) and step.memory.successors is None:
            step = step.remembering(successors=stood.after(step.command.turn))
        yield step


class _TurnAsItStood:
    def __init__(self, state: State) -> None:
        self.turn = state.turn
        self.is_astray = False  # it is not the turn that the latest pass remembers
        self.since = LAST_ENTRY  # the latest correction that can have made it this turn
        self._line_ups = {state.round: list(state.order)}  # each round's order, with its latecomers

    def after(self, turn: Turn) -> tuple[str, ...] | None:
        line_up = self._line_ups.get(turn.round, [])
        is_there = turn.nth < line_up.count(turn.active)
        return tuple(line_up[index_of(line_up, turn.active, turn.nth) + 1 :]) if is_there else None

    def rename(self, names: Mapping[str, str]) -> None:
        number, active = self.turn.round, self.turn.active
        self.turn = Turn(number, names.get(active, active), self.turn.nth)
        self._line_ups[number] = [names.get(name, name) for name in self._line_ups[number]]

    def follow(self, step: Step) -> None:
        before = self.turn
        for event in step.events:
            self._follow_event(step, event)
        goal = step.command.turn if isinstance(step.command, TurnPass) else step.memory.typed_in
        if self.turn != before:
            self.since = step.corrected_by
        elif goal:
            self.since = max(self.since, step.corrected_by)
        if step.command.fight_role:
            self.is_astray = False
        elif goal and not (step.dropped or step.conflict):
            self.is_astray = self.turn != goal

    def _follow_event(self, step: Step, event: Event) -> None:
        if isinstance(event, RoundBegan):
            self.turn, self._line_ups[event.round] = Turn(event.round, ""), list(order_played(step, event))
        elif isinstance(event, TurnReached):
            self.turn = Turn(self.turn.round, event.name, event.nth)
        elif isinstance(event, ActivationDelayed | Joined):
            self._line_ups[self.turn.round] = list(event.reordered(self._line_ups[self.turn.round]))
