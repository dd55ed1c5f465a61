"""Criticals, by table or by choice."""

from typing import Annotated, ClassVar, Literal, get_args

from events.base import Action, CombatantEvent
from events.conditions.effects import Effects
from events.dice import Term
from events.references import Name
from events.syntax import Syntax

CriticalMove = Literal["damage", "hinder", "shed"]


class Choose(Action, tag="choose", frozen=True):
    """Pick the moves that a critical earned. That takes `option criticals=choice`.

    choose damage damage hinder
    """

    in_any_turn: ClassVar[bool] = True

    moves: Annotated[
        tuple[CriticalMove, ...],
        Syntax("choices", "a move for each step of severity", True, choices=get_args(CriticalMove)),
    ]


class CriticalScored(CombatantEvent, tag="critical-scored", frozen=True):
    """Without a face, no table was rolled on."""

    target: Name
    critical: str
    severity: str
    steps: tuple[Term, ...] = ()  # how the severity came about; A is 1
    face: int | None = None
    effects: Effects | None = None


class MovesChanged(CombatantEvent, tag="moves-changed", frozen=True):
    """The moves that are still to be chosen."""

    target: Name = ""
    moves: int = 0


class BonusChanged(CombatantEvent, tag="bonus-changed", frozen=True):
    """The bonus to the next attack."""

    bonus: int
