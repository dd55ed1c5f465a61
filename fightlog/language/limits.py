"""How much one line may ask for."""

from events.amounts import Expression
from events.base import Command
from events.errors import Refusal
from events.history import Fix, Insert
from fightlog.language.grammar import grammar_of

MOST_DICE_A_LINE = 2000
MOST_ENTRIES = 500


def require_few_dice(command: Command, entries: int = 1) -> None:
    """`entries` says how many times the command is to be carried out."""
    step: Command = command.command if isinstance(command, Fix | Insert) else command
    amounts = (
        each.value_in(step)
        for each in grammar_of(type(step)).arguments.values()
        if each.syntax.kind == "amount"
    )
    dice = sum(Expression.of(amount).dice for amount in amounts if isinstance(amount, str))
    require_at_most(dice * entries * max(1, len(step.newcomers())))


def require_at_most(dice: int) -> None:
    if dice > MOST_DICE_A_LINE:
        raise Refusal(f"A line rolls at most {MOST_DICE_A_LINE:,} dice, and this needs more. Split it.")
