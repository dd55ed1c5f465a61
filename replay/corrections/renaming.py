"""Carrying a corrected name over into the steps that follow."""

from collections.abc import Mapping

from msgspec.structs import replace

from events.entry import Step
from events.references import OwnedDie, RefersTo, rewrite


def renamed(step: Step, names: Mapping[str, str]) -> Step:
    """The step with each old name changed to its new one, ready to be decided again."""
    step = rewrite(step, RefersTo.COMBATANT, lambda name: names.get(name, name))
    slots = {OwnedDie(old).slot: OwnedDie(new).slot for old, new in names.items()}
    # A slot that the GM typed may be in any letter case.
    typed_slots = {old.casefold(): new for old, new in slots.items()}
    command = rewrite(step.command, RefersTo.DIE, lambda slot: typed_slots.get(slot.casefold(), slot))
    return replace(rewrite(step, RefersTo.DIE, lambda slot: slots.get(slot, slot)), command=command)
