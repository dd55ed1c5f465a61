"""The dice that a step holds: which are spare, and which the GM has typed anew."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.engine.dice import typed_dice
from events.base import Command
from events.dice import ENGINE_ROLLS, Roll
from events.references import names_in


def unused(held: Iterable[Roll], used: Sequence[Roll]) -> tuple[Roll, ...]:
    """What has to be kept aside. Typed faces are safe on the command, unless it can't say whose they are."""
    return tuple(
        roll
        for roll in dict.fromkeys(held)
        if (roll.engine_faces or _typed_for_owner(roll)) and not any(is_used(roll, other) for other in used)
    )


def is_used(roll: Roll, other: Roll) -> bool:
    """Whether the other roll has all that is worth keeping of this one."""
    if not roll.is_for(other) or not roll.engine_faces.items() <= other.engine_faces.items():
        return False
    if roll.engine_faces and other.late and not roll.late:  # it shows which of the faces were not late
        return False
    return _typed_for_owner(roll) in ((), other.faces[: other.typed])


def _typed_for_owner(roll: Roll) -> tuple[int, ...]:
    typed = roll.faces[: roll.typed]
    return typed if roll.die and ENGINE_ROLLS not in typed else ()


def typed_alike(former: Command, command: Command) -> set[str]:
    """The slots that a correction leaves typed as they were."""
    before = {slot.casefold(): faces for slot, faces in typed_dice(former).items()}
    return {
        slot.casefold() for slot, faces in typed_dice(command).items() if before.get(slot.casefold()) == faces
    }


def retyped(rolls: Iterable[Roll], former: Command, command: Command) -> tuple[Roll, ...]:
    """A step's dice once the GM has given it another command: without what that says was mistyped."""
    changed = {slot.casefold() for slot in typed_dice(former)} - typed_alike(former, command)
    named = names_in(command)
    reassigned = named and named != names_in(former)
    found = []
    for roll in rolls:
        if roll.slot.casefold() in changed:
            roll = replace(roll, faces=(ENGINE_ROLLS,) * roll.typed + roll.faces[roll.typed :])
        if roll.die and roll.slot != roll.die.slot and reassigned and roll.die.owner not in named:
            # The shorthand is free for whomever the command now names.
            roll = replace(roll, slot=roll.die.slot)
        found.append(roll)
    return tuple(found)
