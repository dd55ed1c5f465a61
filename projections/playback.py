"""A fight as the replay viewer steps through it. To keep it small, a frame has only the rows that changed."""

from collections.abc import Mapping, Sequence
from copy import copy

from msgspec import Struct

from core.basics.options import in_party
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.combat.turns import FightEnded, FightStarted
from events.entry import Step
from events.setup.combatants import CombatantAdded
from projections.board.rows import Row, row
from projections.board.status import status_of
from projections.explanations.explanation import Explanation, Section


class BoardChange(Struct, frozen=True, omit_defaults=True):
    heading: str
    active: str = ""
    rows: list[Row] = []
    order: list[str] | None = None  # everyone on the board, if that is not as before


class AsPlayed(Struct, frozen=True):
    """A step as the table first saw it."""

    lines: list[str]  # none, if it was put in afterwards
    board: BoardChange  # from the corrected board of the same step


class Frame(Struct, frozen=True, omit_defaults=True):
    entry: int
    chapter: str
    round: int
    lines: list[str]
    board: BoardChange  # from the frame before
    notes: list[str] = []
    command: str = ""
    working: list[Section] = []
    played: AsPlayed | None = None  # unless that is the same
    gist: int = 0  # the place of the line that it is remembered by
    corrected_by: int = 0  # the entry that its notes cite


class CorrectionMade(Struct, frozen=True):
    """All that one line corrected."""

    entries: list[int]
    steps: list[int]
    command: str
    clean_ups: list[int]
    take_back: str  # the line that does


class ChallengeShown(Struct, frozen=True):
    entry: int
    against: int
    is_open: bool
    text: str  # with its ruling


class Track(Struct, frozen=True):
    """One viewpoint."""

    title: str
    before: BoardChange
    frames: list[Frame]


class Playback(Struct, frozen=True):
    """One chapter: a fight, with what prepared it and what followed it."""

    number: int
    gm: Track | None
    players: Track | None  # the GM's report has none, so that it can't pass for one that is safe to send
    corrections: list[CorrectionMade] = []  # those that its notes cite
    challenges: list[ChallengeShown] = []  # to its steps


class Chapters:
    """Gives each step in turn its chapter. What follows a fight stays with it, until someone new comes."""

    def __init__(self, fights_before: int) -> None:
        self._fights = fights_before
        self._number = fights_before + 1
        self._is_fighting = False

    def __call__(self, step: Step) -> int:
        for event in step.events:
            if isinstance(event, FightStarted):
                self._number = self._fights = event.fight
                self._is_fighting = True
            elif isinstance(event, FightEnded):
                self._is_fighting = False
            elif isinstance(event, CombatantAdded) and not self._is_fighting:
                self._number = self._fights + 1
        return self._number


def change(heading: str, active: str | None, rows: Sequence[Row], former: Sequence[Row] = ()) -> BoardChange:
    known, order = {each.name: each for each in former}, [each.name for each in rows]
    changed = [each for each in rows if each != known.get(each.name)]
    return BoardChange(heading, active or "", changed, None if order == list(known) else order)


def working_of(explanation: Explanation) -> list[Section]:
    """A step without any arithmetic has none."""
    return explanation.sections if any(section.rows for section in explanation.sections) else []


class GMRows:
    """The rows of one state after another. Most are as before, and are not worked out again."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._setting: object = None
        self._known: Mapping[str, tuple[Combatant, Row]] = {}

    def of(self, state: State) -> list[Row]:
        setting = state.fight, state.round, state.options, state.weapons, state.rule_state
        known = self._known if setting == self._setting else {}
        present = {name: who for name, who in state.combatants.items() if not who.bygone}
        self._setting = setting
        self._known = {
            name: known[name]
            if name in known and known[name][0] == who
            else (copy(who), self._row(state, who))
            for name, who in present.items()
        }
        return [self._known[name][1] for name in dict.fromkeys((*state.order, *present)) if name in present]

    def _row(self, state: State, who: Combatant) -> Row:
        return row(status_of(self._rulebook, state, who), in_the_party=in_party(state, who))
