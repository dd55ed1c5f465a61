"""Carrying a corrected name over into the steps that follow."""

from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from events.base import Command
from events.combat.turns import RoundBegan
from events.dice import Roll
from events.entry import Step
from events.setup.combatants import Add
from events.syntax import Syntax

Renames = dict[str, str]


def renames(old: Command, new: Command) -> Renames:
    if not (isinstance(old, Add) and isinstance(new, Add)) or old.name == new.name:
        return {}
    return dict(zip(old.names(), new.names(), strict=False))


@cache
def _name_fields(command: type[Command]) -> list[str]:
    hints = get_type_hints(command, include_extras=True)
    words = {
        name: word for name, hint in hints.items() for word in get_args(hint) if isinstance(word, Syntax)
    }
    naming = [name for name, word in words.items() if word.kind in ("name", "names", "guards")]
    return naming + [name for name in ("actor", "reached", "order") if name in hints]


def _swapped(value: Any, names: Renames) -> Any:
    if isinstance(value, tuple):
        return tuple(_swapped(part, names) for part in value)
    return names.get(value, value)


def _dice(rolls: tuple[Roll, ...], names: Renames) -> tuple[Roll, ...]:
    return tuple(replace(roll, slot=names.get(roll.slot, roll.slot)) for roll in rolls)


def renamed(step: Step, names: Renames) -> Step:
    """Ready to be decided again. Of its events, only the played orders are still of use."""
    command = step.command
    fields = {name: _swapped(getattr(command, name), names) for name in _name_fields(type(command))}
    by_folded = {old.casefold(): new for old, new in names.items()}
    rolls = {by_folded.get(slot.casefold(), slot): faces for slot, faces in command.rolls.items()}
    events = tuple(
        replace(event, order=_swapped(event.order, names)) if isinstance(event, RoundBegan) else event
        for event in step.events
    )
    command = replace(command, rolls=rolls, **fields)
    return replace(
        step, command=command, events=events, dice=_dice(step.dice, names), spare=_dice(step.spare, names)
    )
