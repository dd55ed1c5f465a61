"""A request to write: its lines, who sent them, and the answers that they have had."""

import re
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.engine.dice import MAIN_ROLL, Ask, Dice, MissingDie, Opens
from core.queries.actions import Defences
from events.base import Command
from events.conditions.stun import Resist
from events.dice import ENGINE_ROLLS, Face, Faces
from events.errors import Refusal
from events.text import quote_input
from fightlog.language.values import read_faces, with_commas
from fightlog.language.writer import write
from fightlog.queries.waiting import Pending, Record
from fightlog.results import Answers, Defence, Kind, Question

_DEFENCE = re.compile(r"(?:(?P<pool>[0-9]{1,4})|(?P<all>a|all))?[ ,+]*(?P<shield>s|shield|y|yes)?|n|no|none")
_NO = ("n", "no")


class Player(NamedTuple):
    """A seat's own checks. It counts in the players' passages, and may use only what they know."""

    require_seen: Callable[[int | str], None]
    # Gives the request in the GM's terms, and whether it may go ahead without the GM.
    admit: Callable[[Record, "Request"], tuple[Pending, bool]]


class Sender(NamedTuple):
    """All that differs between those who send lines."""

    questions: frozenset[Kind] = frozenset()  # that it can be asked
    dice: Ask = False  # those that the engine does not roll unasked
    is_at_the_table: bool = False  # it takes part in what waits, and its `next` passes over the fallen
    player: Player | None = None
    seat: str = ""  # the character whose player's line this is, once it has been allowed


PROGRAM = Sender()
PROMPT = Sender(
    frozenset({"confirm", "cover", "defence", "die", "resist", "wait"}), dice=True, is_at_the_table=True
)
SCREEN = PROMPT._replace(dice="every die")


class Request(NamedTuple):
    lines: Sequence[str | Command]  # all or nothing, and one `undo`; only the last is asked about
    sender: Sender = PROGRAM
    seen: int | str | None = None  # it is refused if the fight has moved on from this
    id: str = ""  # it counts once, however often it is sent; without one, it can't wait
    answers: Answers = Answers()
    dry_run: bool = False
    tied: bool = False  # one `undo` takes it back together with the entry before it
    resumes: bool = False  # it goes on with what waits under this id
    first_hash: str = ""  # of its lines as they were first sent, where a seat's have been put in true names

    def texts(self) -> tuple[str, ...]:
        return tuple(line if isinstance(line, str) else write(line) for line in self.lines)

    @property
    def line_hash(self) -> str:
        """It is stored beside the id, to tell a second copy from another line under the same id."""
        words = "\n".join(" ".join(text.split()) for text in self.texts())
        return self.first_hash or sha256(words.encode(errors="replace")).hexdigest()[:12]


class Asked(Exception):
    """The request can't go on without an answer."""

    def __init__(self, kind: Kind, text: str, hint: str, **details: Any) -> None:
        self.question = Question(kind, text, hint, **details)
        self.command: Command | None = (
            None  # what the engine rolled `fresh` for, which the question gives away
        )
        self.fresh: tuple[Face, ...] = ()

    def showing(self, command: Command, fresh: tuple[Face, ...]) -> "Asked":
        self.command, self.fresh = command, fresh
        return self


def answered(question: Question, given: str | Mapping[str, Defence], sender: Sender) -> Request | None:
    """The request again, with this answer. None if it is declined. Defences may be given by name."""
    text, answers = given.strip().lower() if isinstance(given, str) else "", question.answers
    match question.kind:
        case "confirm" | "wait" if not _is_yes(text, default=question.kind == "confirm"):
            return None
        case "confirm":
            answers = replace(answers, confirmed=True)
        case "wait":
            answers = replace(answers, goes_on=True)
        case "claim":
            answers = replace(answers, allows_cover=_is_yes(text, default=True))
        case "cover":
            answers = replace(answers, covered="yes" if _is_yes(text, default=question.covered) else "no")
        case "die":
            faces = read_faces(with_commas(text)) if text else (ENGINE_ROLLS,)
            answers = replace(answers, dice=answers.dice | {question.slot: question.faces + faces})
        case "check":
            rolled = question.checks if text == "all" else question.checks[:1]
            faces = whole_roll("" if text == "all" else text, question.checks[0].opens)
            answers = replace(answers, checks=answers.checks | {check.key: faces for check in rolled})
        case "defence" if question.held:
            name, held = next(iter(question.held.items()))
            chosen = {name: _defence(held, text)} if isinstance(given, str) else {name: Defence(), **given}
            answers = replace(answers, defences=answers.defences | chosen)
        case "resist" if text in _NO and not question.is_waiting:
            return None
        case "resist" if text in _NO:
            answers = replace(answers, unresisted=answers.unresisted | {question.name: question.entry})
        case "resist":  # this is a line of its own, after which the one that waits goes on
            check = Resist(question.name, roll=read_faces(with_commas(text)) if text else ())
            return Request([write(check)], sender, question.seen)
    return Request(question.lines, sender, question.seen, question.id, answers, resumes=question.is_waiting)


def whole_roll(typed: str, opens: Opens) -> Faces:
    """The faces of one open-ended roll, for a line that must not stop for them again."""
    if not typed.strip():
        return (ENGINE_ROLLS,)
    check = Resist(roll=read_faces(with_commas(typed)))
    try:
        Dice(check, seed="").open_ended(MAIN_ROLL, "this roll", opens)
    except MissingDie as missing:
        raise unfinished(missing) from None
    return check.roll


def unfinished(missing: MissingDie) -> Refusal:
    faces = ",".join(map(str, missing.faces))
    return Refusal(f"{faces} is open-ended. Roll again and add that face, as in {faces},41.")


def _is_yes(text: str, *, default: bool) -> bool:
    if text not in ("y", "yes", *_NO, ""):
        raise Refusal("Answer y or n.")
    return "y" in text if text else default


def _defence(held: Defences, text: str) -> Defence:
    if not (choice := _DEFENCE.fullmatch(text)):
        raise Refusal(
            f"{quote_input(text)} is not a defence. Type an amount of pool, s for the shield, or both: 20 s"
        )
    if choice["all"]:
        return Defence(held.pool, bool(held.shield))
    if not text:
        return Defence(shield=held.is_raised)
    pool = int(choice["pool"] or 0)
    return Defence(pool, bool(choice["shield"] or (pool and held.pool_needs_shield)))
