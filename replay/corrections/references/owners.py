"""Whose each die is, in a step from a release that stored only its slot."""

from collections.abc import Collection

from msgspec.structs import replace

from events.base import RollEvent
from events.dice import Roll
from events.entry import Step
from events.references import OwnedDie, named_injury


def with_owners(step: Step, names: Collection[str]) -> Step:
    if all(roll.die or not _may_be_owned(step, roll) for roll in step.rolls):
        return step
    dice, spare = (tuple(_owned(step, roll, names) for roll in rolls) for rolls in (step.dice, step.spare))
    return replace(step, dice=dice, spare=spare)


def _may_be_owned(step: Step, roll: Roll) -> bool:
    return step.command.rolls_for_each or "." in roll.slot or bool(_rolled_for_injury(step, roll))


def _owned(step: Step, roll: Roll, names: Collection[str]) -> Roll:
    typed = OwnedDie.in_slot(roll.slot, names, bare=step.command.rolls_for_each)
    return replace(roll, die=roll.die or _rolled_for_injury(step, roll) or typed)


def _rolled_for_injury(step: Step, roll: Roll) -> OwnedDie | None:
    for event in step.events:
        if isinstance(event, RollEvent) and event.sum.slot == roll.slot and (injury := named_injury(event)):
            return OwnedDie(injury.patient, injury.number or 0)
    return None


def given_to(roll: Roll, die: OwnedDie) -> Roll:
    """The roll as another die. A shorthand slot stays, since the command has it typed that way."""
    return replace(roll, die=die, slot=die.slot if roll.die and roll.slot == roll.die.slot else roll.slot)
