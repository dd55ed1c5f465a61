"""Amounts that may be dice: a plain number, or an expression such as `2d10+3`, which is stored as text."""

import re
from typing import NamedTuple

Amount = int | str
MOST_DICE = 100  # in one expression
MOST_SIDES = 100
EXPRESSION = re.compile(r"([+-]?)([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,9})?")


class Expression(NamedTuple):
    """A minus in front covers all of it: `-1d10+2` is a loss of 1d10+2."""

    dice: int
    sides: int
    bonus: int = 0
    negative: bool = False

    @classmethod
    def of(cls, text: str) -> "Expression":
        """Raises ValueError if it is no expression, or has too many dice or sides."""
        found = EXPRESSION.fullmatch(text)
        if not (found and 1 <= int(found[2] or 1) <= MOST_DICE and 2 <= int(found[3]) <= MOST_SIDES):
            raise ValueError(text)
        return cls(int(found[2] or 1), int(found[3]), int(found[4] or 0), found[1] == "-")

    def __str__(self) -> str:
        sign, bonus = "-" if self.negative else "", f"{self.bonus:+}" if self.bonus else ""
        return f"{sign}{self.dice}d{self.sides}{bonus}"


def times(amount: Amount, factor: int) -> Amount:
    if isinstance(amount, int):
        return amount * factor
    dice = Expression.of(amount)
    return str(dice._replace(dice=dice.dice * factor, bonus=dice.bonus * factor))


def is_loss(amount: Amount) -> bool:
    return str(amount).startswith("-")


def settled(amount: Amount) -> int:
    """An amount whose dice, if it had any, have been rolled."""
    if isinstance(amount, str):
        raise TypeError(amount)
    return amount
