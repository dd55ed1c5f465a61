"""The values that the methods of `Fight` return. They hold no rules and never touch the file."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct

from core.queries.actions import Defences
from events.base import Event
from events.combat.defence import Reaction
from events.dice import Face, Faces, Roll
from events.setup.combatants import Sheet
from events.storage.keeper import Notice as Notice
from projections.board.status import CombatantStatus, PlayersStatus, Status
from projections.changes.report import Changes
from projections.changes.summary import Preview

if TYPE_CHECKING:
    from core.queries.odds import Odds, ParrySplit
    from fightlog.readers.rosters.model import RosterCombatant
    from projections.explanations.explanation import Explanation
    from projections.passages import Passage
    from projections.statistics import HitPointHistory

    # Front ends may not import `replay`, so they take these types from here.
    from replay.audit.audit import Audit as Audit
    from replay.timeline.timeline import Progress as Progress
    from replay.transfer.salvage import Salvaged as Salvaged


class Reply(Struct, frozen=True, dict=True):
    """The answer to one line. A dry run, a question such as `why` and a blank line are not `written`."""

    number: int
    command: str
    lines: list[str]
    written: bool = False
    events: tuple[Event, ...] = ()
    dice: tuple[Roll, ...] = ()
    changes: Changes | None = None  # what an undo, a redo, a rewind or a correction changed
    # Of a line that became several, where `number` is the last and `lines` a table; or those of a `replay`.
    entries: tuple[int, ...] = ()
    fresh: tuple[Face, ...] = ()  # the faces that the engine drew anew, which in a dry run are only samples

    @property
    def text(self) -> str:
        """As the terminal shows it."""
        return (
            numbered(self.number, self.lines) if self.command and not self.entries else "\n".join(self.lines)
        )

    @property
    def players_text(self) -> str:
        """What the players may be told of it, which is often nothing. It is worked out on demand."""
        return str(self.teller() if self.teller else "")

    @property
    def teller(self) -> Callable[[], str] | None:
        return self.__dict__.get("teller")

    def told_by(self, teller: Callable[[], str] | None) -> Self:
        """It is not a field, so that a reply can be compared and encoded as before."""
        self.__dict__["teller"] = teller
        return self

    def __str__(self) -> str:
        return self.text


class Defence(Struct, frozen=True):
    """What one defender uses against each of a line's attacks, while it lasts."""

    pool: int = 0
    shield: bool = False
    reaction: Reaction | None = None  # only against a single attack
    roll: str = ""  # the reaction's faces


class TableReport(Struct, frozen=True):
    """How one of the GM's tables was understood."""

    reply: Reply
    source: str
    summary: str  # how many cells have each kind of effect
    excerpt: list[list[str]]  # a few rows, under a row of headings
    notes: list[str]  # what was guessed, ignored or not understood


class TablesLoaded(Struct, frozen=True):
    tables: list[TableReport]
    notes: list[str]  # of the files and sheets that held no table


Kind = Literal["defence", "die", "cover", "confirm"]


class Question(Struct, frozen=True):
    """Something to ask the GM before `line` can be carried out. Pass it back to `Fight.answer`."""

    kind: Kind
    text: str
    hint: str
    line: str
    seen: int  # the latest entry when the question was asked
    slot: str = ""  # which of the command's dice is wanted
    faces: Faces = ()  # the faces that this die has so far
    # Of those who have answered so far, where a group attacks or is attacked.
    defences: dict[str, Defence] = {}
    first: tuple[str, ...] = ()  # lines that are carried out before it, and only with it
    every_die: bool = False
    sides: int = 100  # of the die
    so_far: tuple[str, ...] = ()  # what the line has come to, when a die is wanted
    held: dict[str, Defences] = {}  # by those who have yet to answer; `text` asks the first
    preview: Preview | None = None  # of a correction
    waiting: str = ""  # the id of the waiting attack or request that it is about
    covered: bool = False  # what the target's armour answers, when an either/or critical asks
    confirmed: bool = False  # the correction has been agreed to, and only lacks a die


class SeatReply(Struct, frozen=True):
    """The answer to a player's line. `number` is that of the players' latest passage."""

    number: int
    text: str
    written: bool = False
    waiting: bool = False  # for the GM


class WaitingShown(Struct, frozen=True):
    """A seat's request that waits for the GM, or the GM's attack that waits for its defenders."""

    id: str
    actor: str
    line: str  # a seat's; the GM's own is left out, since it may hold the die
    defenders: list[str]
    unanswered: list[str]
    has_lapsed: bool
    why_not: str


class Head(Struct, frozen=True):
    """The latest entry. Its hash also differs if the file was replaced by another of the same length."""

    number: int
    hash: str


class Choices(Struct, frozen=True):
    """What a form can offer the GM."""

    living: list[str]
    targets: list[str]  # whom the active combatant could attack, foes first
    weapons: list[str]  # built in or defined
    sheets: dict[str, Sheet]  # by name, each with the weapon now in hand
    can_redo: bool
    encounters: list[str]


class ActionChoice(Struct, frozen=True):
    """Something that a combatant might do now. Without a `why_not`, `Fight.do` would accept `line`."""

    verb: str
    line: str
    cost: int  # in activity; an attack that is not possible has none
    limit: int  # the most that its amount may be, where it has one
    why_not: str = ""
    code: str = ""  # of the reason why not


class RecentHistory(Struct, frozen=True):
    """The latest steps, dropped ones included, and how hit points went over them."""

    passages: "list[Passage]"
    hit_points: "HitPointHistory"
    is_complete: bool  # it goes back to the first entry
    modifiers: dict[int, str] = {}  # by entry, those that a player gave from a seat


class EntryDetail(Struct, frozen=True):
    """An entry after any corrections: its command as a line, the board right after it, and its `why`."""

    command: str
    board: Status
    explanation: "Explanation"


class RoundReplay(Struct, frozen=True):
    title: str
    before: Status | PlayersStatus
    passages: "list[Passage]"
    after: Status | PlayersStatus


class AttackPreview(Struct, frozen=True):
    """An attack not yet made. If the rules refuse it, `refusal` says why, and there are no odds."""

    defences: Defences
    odds: "Odds | None"
    splits: "list[ParrySplit]"  # the odds for each amount of OB that the attacker could give up to parry
    refusal: str = ""


class RosterPreview(Struct, frozen=True):
    """A roster's combatant, and its figures under this fight's options and weapons."""

    combatant: "RosterCombatant"
    figures: CombatantStatus


def passage_text(passage: "Passage") -> str:
    """An entry of the log as the terminal shows it."""
    return numbered(passage.entry, [*passage.lines, *(f"[{note}]" for note in passage.notes)])


def numbered(number: int, lines: Sequence[str]) -> str:
    margin = f"{number:>2}  "
    return margin + f"\n{' ' * len(margin)}".join(lines)
