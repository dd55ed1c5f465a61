"""Carrying a corrected name over into the steps that follow."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from events.dice import Roll
from events.entry import Step
from events.errors import Refusal
from events.facts import Cause
from events.references import OwnedDie, RefersTo, rewrite
from events.setup.combatants import CombatantAdded
from replay.corrections.references.owners import given_to, with_owners


def renamed(step: Step, names: Mapping[str, str]) -> Step:
    """The step with each old name changed to its new one, in its dice too."""
    step = with_owners(step, names)
    dice, spare = (tuple(_renamed_roll(roll, names) for roll in rolls) for rolls in (step.dice, step.spare))
    slots = {old.slot: new.slot for old, new in zip(step.dice, dice, strict=True)}
    shorthands = {roll.slot for roll in (*dice, *spare) if roll.die and roll.slot != roll.die.slot}

    def typed_slot(slot: str) -> str:
        die = OwnedDie.in_slot(slot, names, bare=step.command.rolls_for_each)
        return replace(die, owner=names[die.owner]).slot if die and slot not in shorthands else slot

    new = rewrite(step, RefersTo.COMBATANT, lambda name: names.get(name, name))
    new = rewrite(new, RefersTo.ANYTHING, lambda value: _renamed_value(value, names))
    events = tuple(rewrite(event, RefersTo.DIE, lambda slot: slots.get(slot, slot)) for event in new.events)
    command = rewrite(new.command, RefersTo.DIE, typed_slot)
    return replace(new, command=command, events=events, dice=dice, spare=spare)


def _renamed_roll(roll: Roll, names: Mapping[str, str]) -> Roll:
    new = rewrite(roll, RefersTo.COMBATANT, lambda name: names.get(name, name))
    return replace(given_to(roll, new.die), awaits=new.awaits) if new.die else roll


def _renamed_value(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Cause):
        return replace(value, values=_renamed_value(value.values, names))
    if isinstance(value, dict):
        return {key: _renamed_value(each, names) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_renamed_value(each, names) for each in value)
    return names.get(value, value)


def refuse_taken(later: Iterable[Step], names: Mapping[str, str]) -> None:
    """Were two combatants to share a name, the commands of one would pass to the other."""
    wanted = {name.casefold() for name in names.values()}
    for step in later:
        for event in step.events:
            if isinstance(event, CombatantAdded) and event.name.casefold() in wanted:
                raise Refusal(
                    f"Entry {step.number} adds another {event.name}. "
                    f"Choose another name, or first change that one with `fix {step.number} name=…`."
                )
