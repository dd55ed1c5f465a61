"""What the players may be told of one line.

Wording it costs as much as carrying the line out, and is seldom asked for. So a reply only keeps what that
would take, and needs no open file later.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.entry import Entry, Step
from fightlog.queries.players import from_a_turn_in_sight, shown_state
from projections.board.labels import COLUMNS, cells, heading
from projections.players.account import Players
from projections.players.board import players_board
from projections.players.sight import is_unseen_turn
from replay.timeline.timeline import Position, Timeline

_MOST_SHARED = 30  # steps that are told from one state, in a script
WENT_BACK = "The GM has taken back or corrected something."


class StepsTold(Struct, frozen=True):
    rulebook: Rulebook
    state: State
    earlier: tuple[Step, ...]  # from that state up to the line
    steps: tuple[Step, ...]

    def __call__(self) -> str:
        players = Players(self.rulebook, lambda step: step)
        known = sum(1 for _ in players.moments(self.earlier, self.state))
        moments = list(players.moments((*self.earlier, *self.steps), self.state))[known:]
        return "\n".join(line for moment in moments for line in players.passage(moment).lines)

    def after(self, previous: object) -> "StepsTold":
        """The same, from the state of the line before it, so that a long script keeps few states."""
        if not isinstance(previous, StepsTold) or len(previous.earlier) > _MOST_SHARED:
            return self
        return replace(self, state=previous.state, earlier=previous.earlier + previous.steps)


class ChangeTold(Struct, frozen=True):
    """Of an undo or a correction: how their board differs, if it does."""

    rulebook: Rulebook
    before: State
    after: State

    def __call__(self) -> str:
        before, after = (players_board(self.rulebook, 0, state) for state in (self.before, self.after))
        if replace(before, bygones=after.bygones) == after:
            return ""
        known = [cells(who) for who in before.combatants]
        changed = (cells(who) for who in after.combatants if cells(who) not in known)
        turn = [f"{heading(after)}."] if heading(before) != heading(after) else []
        return "\n".join([WENT_BACK, *(f"{row[0]}: {_standing(row)}." for row in changed), *turn])


def _standing(row: Sequence[str]) -> str:
    shown = (
        cell for title, cell in zip(COLUMNS, row, strict=True) if title in ("Hit points", "Health", "State")
    )
    return ", ".join(filter(None, shown))


def teller(
    timeline: Timeline, before: Position, entries: Sequence[Entry], after: State
) -> StepsTold | ChangeTold | None:
    """Call it while the entries are in the file. None for a correction that is only previewed."""
    if not entries[-1].is_history:
        state, earlier = before.state, tuple[Step, ...]()
        if is_unseen_turn(state):
            _, state, later = from_a_turn_in_sight(timeline, before.number, before.number + 1)
            earlier = tuple(later)
        return StepsTold(timeline.rulebook, state, earlier, tuple(entry.as_step() for entry in entries))
    if timeline.store.head()[0] < entries[-1].number:
        return None
    shown = _shown(timeline, before.number, before.state), _shown(timeline, entries[-1].number, after)
    return ChangeTold(timeline.rulebook, *shown)


def _shown(timeline: Timeline, at: int, state: State) -> State:
    return shown_state(timeline, at) if is_unseen_turn(state) else state
