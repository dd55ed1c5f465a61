"""The parry pool, shields and reactions."""

from typing import Annotated, Literal, get_args

from events import words
from events.base import Action, Personal, Reckoned

Reaction = Literal["dodge", "block", "deflect"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
ShieldUse = Literal["melee", "arc", "screen"]


class Parry(Action, tag="parry", frozen=True):
    """Give up OB for a parry pool, once in an activation and before attacking.

    parry 30
    """

    amount: Annotated[int, words.number("the OB to give up", 1, positional=True)]


class ParryAllocated(Personal, tag="parry-allocated", frozen=True):
    given_up: int
    pool: int


class PoolSpent(Personal, tag="pool-spent", frozen=True):
    amount: int


class PoolChanged(Personal, tag="pool-changed", frozen=True):
    pool: int
    cause: str


class ShieldUsed(Personal, tag="shield-used", frozen=True):
    use: ShieldUse
    arc: str = ""


class Charged(Personal, tag="charged", frozen=True):
    pass


class Reacted(Reckoned, tag="reacted", frozen=True):
    reaction: Reaction
    gain: int
    absolute: bool = False


class CounterEarned(Personal, tag="counter-earned", frozen=True):
    target: str


class CounterEnded(Personal, tag="counter-ended", frozen=True):
    pass
