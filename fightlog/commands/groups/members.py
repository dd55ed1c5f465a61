"""Who a group's members are for one command, and each one's own copy of that command."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TypeVar

from msgspec.structs import replace

from core.engine.dice import MAIN_ROLL, main_roll_fields
from core.engine.messages import UNUSED_DIE
from core.engine.state import Combatant, State
from events.base import Command
from events.references import OwnedDie
from fightlog.language.grammar import grammar_of
from fightlog.language.naming.groups import Group

C = TypeVar("C", bound=Command)
_NEARLY = 0.8  # how like a member's name a die's must be to pass for a slip


def absence(state: State, who: Combatant, command: Command) -> str:
    """Why a side or a pattern does not stand for this member. Those who fled are back for a rest."""
    if command.is_for_the_absent:
        return ""
    if not who.alive:
        return "dead"
    return "gone" if who.left and (state.round or command.fight_role) else ""


def present(state: State, group: Group, command: Command) -> tuple[list[str], dict[str, str]]:
    """Its members, and why not the others. For those listed by name, only the rules say."""
    reasons = {
        name: reason
        for name in group.members
        if name not in group.named and (reason := absence(state, state.combatants[name], command))
    }
    return [name for name in group.members if name not in reasons], reasons


def with_dice_of(command: C, member: str, group: Sequence[str]) -> C:
    """`roll.Goblin3=` becomes that one's own roll, and what is typed for the others is left out."""
    rolls, own = {}, {}
    for slot, faces in command.rolls.items():
        die = OwnedDie.in_slot(slot, group, bare=True)
        if die and die.slot == member and MAIN_ROLL in grammar_of(type(command)).arguments:
            own = dict.fromkeys(main_roll_fields(type(command))) | {MAIN_ROLL: faces}
        elif not die and (meant := get_close_matches(slot, group, 1, _NEARLY)):  # before any die is rolled
            raise UNUSED_DIE(f"Did you mean {meant[0]}?", slot=slot)
        elif not die or die.owner == member:
            rolls[slot] = faces
    return replace(command, rolls=rolls, **own)
