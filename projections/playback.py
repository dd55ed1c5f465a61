"""A fight as the replay viewer steps through it. To keep it small, a frame has only the rows that changed."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.basics.options import in_party
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.combat.turns import FightEnded, FightStarted
from events.entry import Step
from events.setup.combatants import CombatantAdded
from events.setup.field import Zone
from projections.board.changed import Changed
from projections.board.rows import Row, row
from projections.board.status import brief_status
from projections.explanations.explanation import Explanation, Section
from projections.players.board import as_they_see
from projections.players.sight import is_known, is_seen
from projections.zones import ZoneStatus, zone_statuses


class BoardChange(Struct, frozen=True, omit_defaults=True):
    heading: str
    active: str = ""
    rows: list[Row] = []
    order: list[str] | None = None  # everyone on the board, if that is not as before
    zones: list[ZoneStatus] | None = None  # likewise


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
    passage: int = 0  # its number, in the players' track


class CorrectionMade(Struct, frozen=True):
    """All that one line corrected."""

    entries: list[int]
    steps: list[int]
    command: str
    clean_ups: list[int]
    take_back: str  # the line that does


class UndoneStep(Struct, frozen=True):
    entry: int
    by: int  # the undo or the rewind
    lines: list[str]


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
    undone: list[UndoneStep] = []  # among its steps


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


def with_zones(board: BoardChange, zones: Mapping[str, Zone], former: Mapping[str, Zone]) -> BoardChange:
    is_as_before = zones is former or list(zones.values()) == list(former.values())
    return board if is_as_before else replace(board, zones=zone_statuses(zones.values()))


def working_of(explanation: Explanation) -> list[Section]:
    """A step without any arithmetic has none."""
    return explanation.sections if any(section.rows for section in explanation.sections) else []


class Boards:
    """One board after another, each as what has changed. Only those rows are worked out again."""

    def __init__(self, row_of: Callable[[State, Combatant], Row | None]) -> None:
        """`row_of` gives None for someone who is not to be shown."""
        self._row_of = row_of
        self._setting: object = None
        self._changed = Changed()
        self._order: tuple[str, ...] = ()
        self.zones: dict[str, Zone] = {}
        self._rows: dict[str, Row] = {}  # in turn order

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def next(self, state: State, heading: str = "", active: str | None = None) -> BoardChange:
        board = self._of_the_rows(state, heading, active)
        former, self.zones = self.zones, state.zones
        return with_zones(board, self.zones, former)

    def _of_the_rows(self, state: State, heading: str, active: str | None) -> BoardChange:
        setting = state.fight, state.round, state.options, state.weapons, state.rule_state
        some, self._setting = self._changed.since(state, everyone=setting != self._setting), setting
        made = {who.name: row for who in some if (row := self._row_of(state, who))}
        changed = [row for name, row in made.items() if row != self._rows.get(name)]
        if not self._changed.is_everyone and state.order == self._order:
            self._rows |= made
            return BoardChange(heading, active or "", changed)
        before, every = list(self._rows), made if self._changed.is_everyone else self._rows | made
        names = dict.fromkeys((*state.order, *state.combatants))
        self._rows, self._order = {name: every[name] for name in names if name in every}, state.order
        order = list(self._rows)
        return BoardChange(heading, active or "", changed, None if order == before else order)


def gms_boards(rulebook: Rulebook) -> Boards:
    return Boards(
        lambda state, who: row(brief_status(rulebook, state, who), in_the_party=in_party(state, who))
    )


def players_boards(rulebook: Rulebook) -> Boards:
    """For the states of their own moments."""

    def row_of(state: State, who: Combatant) -> Row | None:
        if not is_seen(state, who.name):
            return None
        return row(as_they_see(rulebook, state, who, brief_status), in_the_party=is_known(state, who.name))

    return Boards(row_of)
