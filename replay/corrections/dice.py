"""The dice that a step holds: which are spare, and which the GM has typed anew."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.engine.dice import may_claim, typed_dice
from events.base import Command
from events.dice import ENGINE_ROLLS, Roll
from events.entry import Step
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


def retyped(step: Step, command: Command) -> Step:
    """A step's dice once the GM has given it another command: without what that says was mistyped."""
    changed = {slot.casefold() for slot in typed_dice(step.command)} - typed_alike(step.command, command)
    named, named_before = names_in(command), names_in(step.command)
    # A shorthand goes back to the die that had it, once the command names its owner again.
    regained = {r.slot: r.die for r in step.spare if may_claim(r, named) and not may_claim(r, named_before)}

    def corrected(roll: Roll) -> Roll:
        loses_its_slot = regained.get(roll.slot, roll.die) != roll.die
        if loses_its_slot or roll.slot.casefold() in changed:
            roll = replace(roll, faces=(ENGINE_ROLLS,) * roll.typed + roll.faces[roll.typed :])
        return replace(roll, slot=roll.die.slot) if loses_its_slot and roll.die else roll

    return replace(step, dice=tuple(map(corrected, step.dice)), spare=tuple(map(corrected, step.spare)))
