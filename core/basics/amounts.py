"""Rolling an amount that may be dice. The faces come from the decision's dice, like any others."""

from core.engine.decision import Decision
from core.engine.dice import MAIN_ROLL
from core.engine.rule import Rule
from events.amounts import Amount, Expression
from events.references import OwnedDie
from events.setup.rolling import DiceRolled, RollDice

RULE = Rule("amounts", "The GM's word")
NOT_DICE = RULE.message("not-dice", "{amount} is a number, and no dice.", "Give dice such as 2d10 or 1d6+1.")
RULE.records(DiceRolled)


def throw(decision: Decision, dice: str, purpose: str, slot: str = MAIN_ROLL) -> DiceRolled:
    expression = Expression.of(dice)
    faces = decision.dice.thrown(slot, purpose or dice, expression.sides, expression.dice)
    total = max(0, sum(faces) + expression.bonus)
    return DiceRolled(dice, faces, -total if expression.negative else total, purpose)


def rolled(
    decision: Decision,
    amount: Amount,
    owner: str,
    purpose: str,
    slot: str = MAIN_ROLL,
    *,
    secret: bool = False,
) -> int:
    """The amount as a number. Dice are recorded, and a bonus can't take them below 0."""
    if isinstance(amount, int):
        return amount
    roll = throw(decision, amount, purpose, slot)
    decision.emit(DiceRolled(roll.dice, roll.faces, roll.total, purpose, owner, secret=secret))
    return roll.total


def own_slot(decision: Decision, owner: str, test: str) -> str:
    """For one of several amounts in a command: `roll=` is the first, and `roll.NAME.TEST=` is any."""
    return decision.dice.slot_of(
        OwnedDie(owner, test=test), MAIN_ROLL if decision.dice.given(MAIN_ROLL) else ""
    )


@RULE.decides(RollDice)
def roll_dice(decision: Decision, command: RollDice) -> None:
    if isinstance(command.dice, int):
        raise NOT_DICE(amount=command.dice)
    roll = throw(decision, command.dice, command.purpose)
    decision.emit(DiceRolled(roll.dice, roll.faces, roll.total, roll.purpose, public=command.public))
