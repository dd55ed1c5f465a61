"""The parry pool, shields and reactions."""

from typing import Annotated, Literal, get_args

from events import syntax
from events.base import Action, CombatantEvent, RollEvent
from events.facts import Wording
from events.references import Name, ZoneName

Reaction = Literal["dodge", "block", "deflect"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
ShieldUse = Literal["melee", "arc", "screen"]


class Parry(Action, tag="parry", frozen=True):
    """Give up OB for a parry pool, once in an activation and before attacking.

    parry 30
    """

    amount: Annotated[int, syntax.number("the OB to give up", 1, positional=True)]


class ParryAllocated(CombatantEvent, tag="parry-allocated", frozen=True):
    given_up: int
    pool: int


class PoolSpent(CombatantEvent, tag="pool-spent", frozen=True):
    amount: int


class PoolChanged(CombatantEvent, tag="pool-changed", frozen=True):
    pool: int
    cause: Wording


class ShieldUsed(CombatantEvent, tag="shield-used", frozen=True):
    use: ShieldUse
    arc: str = ""
    facing: ZoneName = ""  # the shooter's zone
    at_the_unseen: bool = False  # so the players are not shown which way


class Charged(CombatantEvent, tag="charged", frozen=True):
    pass


class Reacted(RollEvent, tag="reacted", frozen=True):
    reaction: Reaction
    gain: int
    absolute: bool = False


class CounterEarned(CombatantEvent, tag="counter-earned", frozen=True):
    target: Name


class CounterEnded(CombatantEvent, tag="counter-ended", frozen=True):
    pass
