"""The fight told step by step, from which the log, a replay and the exports are all made."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from core.upcaster.comparing import same_events
from events.base import CombatantEvent, RollEvent, TurnPass
from events.combat.attacks import AttackResolved
from events.entry import Step
from events.references import names_in
from projections.board.labels import Board, round_name
from projections.board.status import board
from projections.narration.context import Context
from projections.narration.sentences import tell
from projections.narration.story import story

SET_ASIDE = "Set aside as a conflict."


class Moment(NamedTuple):
    """A step, with its place in the fight."""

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
    """One entry in words."""

    entry: int
    lines: list[str]
    notes: list[str] = []  # what corrections and undoing have done to it
    command: str = ""
    chapter: str = ""
    seat: str = ""  # whose player made it


def without_bygones(state: State) -> State:
    """To draw a board from, at a cost that does not grow with the dead of earlier fights."""
    return replace(state, combatants={name: who for name, who in state.combatants.items() if not who.bygone})


def moments(rulebook: Rulebook, steps: Iterable[Step], state: State | None = None) -> Iterator[Moment]:
    state = state or State()
    for step in steps:
        round_before = state.round
        rulebook.evolve_stored(state, step.events, step.corrected_by or step.number)
        yield Moment(step, state, state.fight, state.round or round_before)


def conflict_reason(rulebook: Rulebook, step: Step) -> str:
    return rulebook.wording(step.cause, step.conflict)


def is_as_written(step: Step, written: Step) -> bool:
    """A pass is the same pass, although a correction notes in it which round it began."""
    is_same_command = step.command == written.command or isinstance(step.command, TurnPass)
    if not (is_same_command and step.dice == written.dice):
        return False
    return step.events == written.events if step.rules == written.rules else same_events(step, written)


def notes_on(rulebook: Rulebook, step: Step) -> list[str]:
    if step.dropped:
        return [f"Dropped by entry {step.corrected_by}."]
    if step.conflict:
        return [f"{SET_ASIDE} {conflict_reason(rulebook, step)}"]
    notes = [rulebook.wording(flag.cause, flag.text) for flag in step.flags]
    if step.corrected_by:
        inserted = step.corrected_by == step.number
        notes.insert(0, "Inserted afterwards." if inserted else f"Corrected by entry {step.corrected_by}.")
    return notes


class Audience:
    """Whom the fight is told to. This is the GM, and `players.account.Players` are the others."""

    is_players = False

    def __init__(self, rulebook: Rulebook, as_written: Callable[[Step], Step] | None = None) -> None:
        """`as_written` gives a step as it was before any correction."""
        self.rulebook, self._as_written = rulebook, as_written

    def numbered(self, number: int) -> str:
        """A passage's number, as it is quoted to the GM."""
        return f"p{number}" if self.is_players else str(number)

    def corrected_by(self, step: Step) -> int:
        """0 if corrections have left it as it was played."""
        may_be_so = step.corrected_by not in (0, step.number) and not (step.dropped or step.conflict)
        if may_be_so and self._as_written and is_as_written(step, self._as_written(step)):
            return 0
        return step.corrected_by

    def notes(self, step: Step) -> list[str]:
        if step.corrected_by and not self.corrected_by(step):
            step = replace(step, corrected_by=0)
        return notes_on(self.rulebook, step)

    def moments(self, steps: Iterable[Step], state: State | None = None) -> Iterator[Moment]:
        """Of a whole file, or else from a state between two fights. The other methods take only these."""
        return moments(self.rulebook, steps, state)

    def passage(self, moment: Moment, *, in_full: bool = False) -> Passage:
        """It has no lines where there is nothing to tell."""
        step = moment.step
        lines = story(self.rulebook, step.events, state=moment.state, in_full=in_full)
        return Passage(step.number, lines, self.notes(step), chapter=moment.chapter, seat=step.seat)

    def gist(self, moment: Moment, lines: list[str]) -> int:
        """Which of its passage's lines tells the roll, and not what led up to it."""
        rolls = list(self._rolls_told(moment)) if len(lines) > 1 else []
        rolls.sort(key=lambda roll: roll[0] != AttackResolved.tag())  # before the reaction to it
        return next((at for _, text in rolls for at, line in enumerate(lines) if text and text in line), 0)

    def _rolls_told(self, moment: Moment) -> Iterable[tuple[str, str]]:
        """The tag and the words of each."""
        context = Context(events := moment.step.events, moment.state)
        return ((e.tag(), tell(self.rulebook, e, context)) for e in events if isinstance(e, RollEvent))

    def board(self, moment: Moment) -> Board:
        return board(self.rulebook, moment.step.number, moment.state)

    def sees(self, state: State, name: str) -> bool:
        return name in state.combatants

    def knows(self, state: State, name: str) -> bool:
        """Whether they are told its figures."""
        return name in state.combatants

    def concerned(self, moment: Moment) -> set[str]:
        """Those who act in a step, or to whom something happens."""
        step = moment.step
        events = (event for event in step.events if isinstance(event, CombatantEvent))
        return {
            *(name for event in events for name in names_in(event)),
            *([] if step.events else names_in(step.command)),
        }

    def figures(self, moment: Moment) -> Moment:
        """The moment with only the combatants and events that may be counted and charted."""
        return moment
