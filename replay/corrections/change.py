"""The one step that a correction itself changes or adds, before anything is decided again."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from core.engine.dice import without_dice
from events.base import Command, Ordering, TurnPass
from events.entry import Step
from events.errors import Refusal
from events.history import Correction, Drop, Fix, HistoryCommand, Insert, Reroll
from events.references import named_injury
from replay.corrections.attempt import Typing
from replay.corrections.dice import retyped


class Change(NamedTuple):
    was: Step | None  # None if it is inserted
    step: Step
    typing: Typing | None  # None if the GM gave no command, so that it may turn out a conflict


def change_of(correction: Correction, target: Step, number: int, *, ask: bool) -> Change:
    """`number` is that of the correction's own entry."""
    if isinstance(correction, Fix | Insert) and isinstance(correction.command, HistoryCommand):
        raise Refusal(f"{correction.command.verb()} is not a step of the fight. Type it alone.")
    if isinstance(correction, Insert):
        step = Step(number, target.rules, correction.command.numbered(number))
        return Change(None, step, Typing(number, None, _sets_an_order(step.command), ask))
    reorders = _sets_an_order(target.command)
    if isinstance(correction, Fix):
        step = replace(with_command(target, correction.command.numbered(target.number)), dropped=False)
        restores = step.command == target.command and bool(step.command.fight_role or target.memory.orders)
        reorders = (reorders or _sets_an_order(step.command)) and not restores
    elif target.dropped:
        raise Refusal(f"Entry {target.number} has been dropped. `fix {target.number} COMMAND` puts it back.")
    elif isinstance(correction, Drop):
        step = replace(target, dropped=True)
    elif target.dice or target.spare:
        step = replace(target, command=without_dice(target.command), dice=(), spare=())
        reorders = isinstance(target.command, Ordering)
    else:
        raise Refusal(f"Entry {target.number} has no dice to roll again. `log` shows which entries have.")
    return Change(
        target, step, Typing(target.number, target.command, reorders, ask, isinstance(correction, Reroll))
    )


def _sets_an_order(command: Command) -> bool:
    if isinstance(command, TurnPass):
        return bool(command.rolls or command.order)
    return isinstance(command, Ordering)


def with_command(step: Step, command: Command) -> Step:
    """The step with another command. It goes on meaning the same by whatever is not changed."""
    former, memory = step.command, step.memory
    reached = former.turn if isinstance(former, TurnPass) else memory.reached
    if isinstance(command, TurnPass) and reached:
        command = command if command.round else command.reaching(reached)
        reached = None
    kept = {
        field: origins for field, origins in memory.injuries.items() if _means_the_same(step, command, field)
    }
    step = replace(retyped(step, command), command=command, conflict="", cause=None)
    return step.remembering(injuries=kept, reached=reached)


def _means_the_same(step: Step, command: Command, field: str) -> bool:
    """Whether a field still names the injuries that the step remembers, and not those with its numbers."""
    former, treated = step.command, named_injury(step.command)
    if type(command) is not type(former) or (command == former and not step.dropped):
        return False
    if treated and field == treated.field:  # a conflict can be settled by naming an injury that is there
        return named_injury(command) == treated and not step.conflict
    old, new = asdict(former)[field], asdict(command)[field]
    return list(old) == list(new) and (isinstance(old, dict) or command.subject() == former.subject())
