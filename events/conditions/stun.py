"""Stun, resisting it, and collapse."""

from typing import Annotated, ClassVar, Literal

from events import syntax
from events.amounts import Amount
from events.base import (
    Action,
    AttackRole,
    CombatantEvent,
    ExemptKey,
    InvokeKey,
    ModKey,
    RollEvent,
    RollKey,
    TotalKey,
    WithAmounts,
)
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.references import Name

StunState = Literal[StunLevel, "none", "resisting", "collapsed", "woken"]


class Stun(WithAmounts, tag="stun", frozen=True):
    """Give rounds of stun.

    stun Grub stunned 2
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who is stunned")]
    level: Annotated[StunLevel, syntax.choice("how badly", STUN_LEVELS, positional=True)] = "stunned"
    rounds: Annotated[Amount, syntax.amount("for how many rounds", positional=True)] = 1
    roll: RollKey = ()


class Resist(Action, tag="resist", frozen=True):
    """Take an open offer to resist stun, or to wake from a collapse.

    resist Aldric roll=60
    """

    attack_role: ClassVar[AttackRole] = "aside"
    in_any_turn: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("who resists; needless when one offer is open")] = ""
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class StunApplied(CombatantEvent, tag="stun-applied", frozen=True):
    level: StunLevel
    rounds: int


class StunTicked(CombatantEvent, tag="stun-ticked", frozen=True):
    level: StunLevel


class StunCleared(CombatantEvent, tag="stun-cleared", frozen=True):
    pass


class StunChanged(CombatantEvent, tag="stun-changed", frozen=True):
    state: StunState
    was: StunState


class OfferOpened(CombatantEvent, tag="offer-opened", frozen=True):
    """With the pool and footing that a success gives back."""

    pool: int = 0
    prone: bool = False


class OfferClosed(CombatantEvent, tag="offer-closed", frozen=True):
    pass


class ResistanceChecked(RollEvent, tag="resistance-checked", frozen=True):
    pass
