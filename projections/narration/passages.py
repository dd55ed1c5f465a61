"""The fight told step by step, which the log, a replay and the exports are all made from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from core.engine.state import State
from core.rulebook import evolve
from events.entry import Conflict, Step
from projections.board.labels import Board, round_name
from projections.board.status import board
from projections.narration.sentences import tell
from projections.narration.story import story
from projections.players import Players


class Moment(NamedTuple):
    step: Step
    state: State  # after the step, and good only until the next moment
    fight: int
    round: int  # a `next` that begins a round belongs to it, and `end` to the last one

    @property
    def chapter(self) -> str:
        if self.round:
            return round_name(self.fight, self.round)
        return f"After fight {self.fight}" if self.fight else "Setting up"


class Passage(Struct, frozen=True):
    """One entry, told."""

    entry: int
    lines: list[str]
    notes: list[str] = []  # what corrections and undoing have done to it
    command: str = ""
    chapter: str = ""


def moments(steps: Iterable[Step], state: State | None = None) -> Iterator[Moment]:
    state = state or State()
    for step in steps:
        round_before = state.round
        evolve(state, step.events)
        yield Moment(step, state, state.fight, state.round or round_before)


def notes_on(step: Step) -> list[str]:
    if step.dropped:
        return [f"Dropped by entry {step.corrected_by}."]
    if step.conflict:
        return [f"Set aside as a conflict. {step.conflict}"]
    notes = [flag.text for flag in step.flags]
    if step.corrected_by:
        inserted = step.corrected_by == step.number
        notes.insert(0, "Inserted afterwards." if inserted else f"Corrected by entry {step.corrected_by}.")
    return notes


class Audience:
    """Whom an account is for: the GM, or the players as things stand in the state `last`."""

    def __init__(self, players_at: State | None = None) -> None:
        self._last = players_at
        self.is_players = players_at is not None

    def board(self, entry: int, state: State, conflicts: Iterable[Conflict] = ()) -> Board:
        return Players(state, self._last).board(entry) if self._last else board(entry, state, conflicts)

    def players(self, moment: Moment) -> Players | None:
        return Players(moment.state, self._last) if self._last else None

    def passage(self, moment: Moment, *, in_full: bool = False) -> Passage:
        """It has no lines where there is nothing for this audience."""
        step, players = moment.step, self.players(moment)
        lines = story(step.events, players.tell if players else tell, in_full=in_full and not players)
        notes = ["Corrected."] * bool(step.corrected_by and lines) if players else notes_on(step)
        return Passage(step.number, lines, notes, chapter=moment.chapter)
