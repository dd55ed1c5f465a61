"""The values that the methods of `Fight` return. They hold no rules and never touch the file."""

import os
from collections.abc import Callable, Sequence
from typing import Literal, Self

from msgspec import Struct

from core.queries.actions import Defences
from events.base import Event
from events.combat.defence import Reaction
from events.dice import Face, Faces, Roll
from events.storage.keeper import Notice as Notice
from projections.board.status import PlayersStatus, Status
from projections.changes.report import Changes
from projections.changes.summary import Preview
from projections.passages import Passage

FilePath = str | os.PathLike[str]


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
    reaction: Reaction | None = None  # against the first of them
    roll: str = ""  # the reaction's faces
    cover: int = 0  # on a player's word, so the GM is asked


class Attacker(Struct, frozen=True):
    name: str
    weapon: str
    kind: str  # melee, ranged, thrown or spell


class Onset(Struct, frozen=True):
    """Who is about to attack, and whom."""

    attackers: tuple[Attacker, ...] = ()
    targets: tuple[str, ...] = ()
    is_from_the_rear: bool = False
    is_on_a_zone: bool = False  # so that all have the same cover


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


Kind = Literal["defence", "die", "cover", "confirm", "resist", "check", "claim", "wait"]


class AskedCheck(Struct, frozen=True):
    """One that a line forces on a seated character. Its words hold nothing that the player may not know."""

    key: str  # which of the line's entries, and which of that one's dice
    name: str
    what: str  # such as "Cool to resist Frightened"
    needed: int
    opens: tuple[int, int]  # the faces from which, and up to which, its roll is open-ended
    skill: str = ""


class Answers(Struct, frozen=True):
    """Those that a request has had so far."""

    defences: dict[str, Defence] = {}  # by defender
    dice: dict[str, Faces] = {}  # by slot
    covered: Literal["yes", "no"] | None = None
    confirmed: bool = False
    unresisted: dict[str, int] = {}  # who lets an offer to resist go by, and the entry that opened it
    checks: dict[str, Faces] = {}  # by an `AskedCheck`'s key
    allows_cover: bool | None = None  # that its defenders claim
    goes_on: bool = False  # though a player has yet to choose or roll


class Question(Struct, frozen=True):
    """What a request lacks. `answered` makes the next request from it."""

    kind: Kind
    text: str
    hint: str
    # The request, to be sent again.
    lines: tuple[str, ...] = ()
    seen: int | None = None
    id: str = ""
    answers: Answers = Answers()
    is_waiting: bool = False  # in the file, where others can see it and answer
    # What is shown with it.
    so_far: tuple[str, ...] = ()  # what the line has come to
    name: str = ""  # of whoever attacks, or may resist
    entry: int = 0  # that opened the offer to resist
    held: dict[str, Defences] = {}  # by the defenders who have yet to answer; `text` asks the first
    onset: Onset = Onset()
    needs: str = ""  # what the roll must come to, as a sentence
    slot: str = ""  # which of the command's dice is wanted
    faces: Faces = ()  # those that this die has so far
    sides: int = 100
    covered: bool = False  # what the target's armour answers, when an either/or critical asks
    preview: Preview | None = None  # of a correction
    checks: tuple[AskedCheck, ...] = ()  # that nobody has rolled yet; `text` asks the first


class Waiting(Struct, frozen=True):
    """A request that is kept in the file until someone else answers."""

    id: str
    text: str  # for the GM
    so_far: tuple[str, ...] = ()  # what the line has come to
    question: Question | None = None  # with which the GM can answer in a player's place


Outcome = Reply | Question | Waiting


class SeatReply(Struct, frozen=True):
    """The answer to a player's line. `number` is that of the players' latest passage."""

    number: int
    text: str
    written: bool = False
    waiting: bool = False  # for the GM


class ActionChoice(Struct, frozen=True):
    """Something that a combatant might do now. Without a `why_not`, `Fight.do` would accept `line`."""

    verb: str
    line: str
    cost: int  # in activity; an attack that is not possible has none
    limit: int  # the most that its amount may be, where it has one
    why_not: str = ""
    code: str = ""  # of the reason why not


class RoundReplay(Struct, frozen=True):
    title: str
    before: Status | PlayersStatus
    passages: list[Passage]
    after: Status | PlayersStatus


def passage_text(passage: Passage) -> str:
    """An entry of the log as the terminal shows it."""
    return numbered(passage.entry, [*passage.lines, *(f"[{note}]" for note in passage.notes)])


def numbered(number: int, lines: Sequence[str]) -> str:
    margin = f"{number:>2}  "
    return margin + f"\n{' ' * len(margin)}".join(lines)
