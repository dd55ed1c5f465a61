"""Disputes on the record: a challenge to an entry, and the GM's ruling on it."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from events import syntax
from events.base import AttackRole, Command, Event
from events.references import Name

Outcome = Literal["open", "upheld", "overruled"]
_Reason = Annotated[str, syntax.text("why, in a sentence", positional=False)]


class Challenge(Command, tag="challenge", frozen=True):
    """Put on record that an entry is disputed. The change asked for is written as for `fix`, or left out.

    Aldric: challenge 23 shield reason="My shield was up"
    challenge 23
    """

    attack_role: ClassVar[AttackRole] = "aside"

    entry: Annotated[int, syntax.entry("the disputed entry")]
    change: Annotated[str, syntax.text("what should change in that entry", positional=False)] = ""
    reason: _Reason = ""
    actor: Name = ""
    number: int = 0  # of its own entry, by which a ruling names it

    def numbered(self, number: int) -> Self:
        return replace(self, number=number)

    def renumbered(self, renumber: Callable[[int], int]) -> Self:
        return replace(self, entry=renumber(self.entry))


class Ruling(Command, frozen=True):
    attack_role: ClassVar[AttackRole] = "aside"

    entry: Annotated[int, syntax.entry("the challenge's own entry")]
    reason: _Reason = ""

    def renumbered(self, renumber: Callable[[int], int]) -> Self:
        return replace(self, entry=renumber(self.entry))


class Uphold(Ruling, tag="uphold", frozen=True):
    """Agree with a challenge, and make the correction that it asks for.

    Inside `fix` or `insert`, it only records the ruling.

    uphold 36
    uphold 36 unchanged reason="Already put right"
    """

    unchanged: Annotated[bool, syntax.flag("only record the ruling, and make no correction")] = False


class Overrule(Ruling, tag="overrule", frozen=True):
    """Close a challenge, and leave the entry as it is.

    overrule 36 reason="You said so after the roll"
    """


class ChallengeRecord(Struct, frozen=True, gc=False):
    entry: int
    against: int
    by: Name
    change: str
    reason: str
    outcome: Outcome = "open"
    ruling: str = ""  # the GM's reason


class Challenged(Event, tag="challenged", frozen=True):
    entry: int
    against: int
    by: Name = ""
    change: str = ""
    reason: str = ""


class ChallengeRuled(Event, tag="challenge-ruled", frozen=True):
    entry: int  # the challenge's
    against: int
    upheld: bool
    by: Name = ""  # whose challenge it was
    reason: str = ""
