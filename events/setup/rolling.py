"""Dice that are rolled for an amount, or for whatever the GM likes."""

from typing import Annotated, ClassVar

from events import syntax
from events.amounts import Amount
from events.base import AttackRole, Command, Event, RollKey
from events.dice import Faces
from events.references import Name


class RollDice(Command, tag="roll", frozen=True):
    """Roll dice for anything at all, and keep them in the log. Players see it only if it is public.

    roll 2d10 "weather"
    roll 1d100 "the ferryman's mood" roll=64 public
    """

    attack_role: ClassVar[AttackRole] = "aside"

    dice: Annotated[Amount, syntax.amount("the dice, such as 2d10+3", positional=True)]
    purpose: Annotated[str, syntax.text("what they are for")] = ""
    roll: RollKey = ()
    public: Annotated[bool, syntax.flag("show it to the players too")] = False


class DiceRolled(Event, tag="dice-rolled", frozen=True):
    dice: str
    faces: Faces
    total: int
    purpose: str = ""
    owner: Name = ""  # whose amount it is, if anybody's
    public: bool = False
    secret: bool = False  # it is for a secret mark

    def is_secret(self) -> bool:
        return self.secret
