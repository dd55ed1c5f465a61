"""Stun, resisting it, and collapse."""

from typing import Annotated, Literal

from events import words
from events.base import Action, Command, ExemptKey, InvokeKey, ModKey, Personal, Reckoned, RollKey, TotalKey
from events.effects import STUN_LEVELS, StunLevel

StunState = Literal[StunLevel, "none", "resisting", "collapsed", "woken"]


class Stun(Command, tag="stun", frozen=True):
    """Give rounds of stun.

    stun Grub stunned 2
    """

    name: Annotated[str, words.name("who is stunned")]
    level: Annotated[StunLevel, words.choice("how badly", STUN_LEVELS, positional=True)] = "stunned"
    rounds: Annotated[int, words.number("for how many rounds", 1, positional=True)] = 1


class Resist(Action, tag="resist", frozen=True):
    """Take an open offer to resist stun, or to wake from a collapse.

    resist Aldric roll=60
    """

    name: Annotated[str, words.name("who resists; needless when one offer is open")] = ""
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class StunApplied(Personal, tag="stun-applied", frozen=True):
    level: StunLevel
    rounds: int


class StunTicked(Personal, tag="stun-ticked", frozen=True):
    level: StunLevel


class StunCleared(Personal, tag="stun-cleared", frozen=True):
    pass


class StunChanged(Personal, tag="stun-changed", frozen=True):
    state: StunState
    was: StunState


class OfferOpened(Personal, tag="offer-opened", frozen=True):
    """With the pool and footing that a success gives back."""

    pool: int = 0
    prone: bool = False


class OfferClosed(Personal, tag="offer-closed", frozen=True):
    pass


class ResistanceChecked(Reckoned, tag="resistance-checked", frozen=True):
    pass
