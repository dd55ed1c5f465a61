"""What the field makes of an attack. The blow has it as if it were typed, and the stored command does not."""

from msgspec.structs import replace

from core.basics.blow import Blow
from core.basics.field.position import Position, position
from core.engine.decision import Hooks
from core.engine.state import Combatant, State
from core.hooks import DEFENCES_CHOSEN, REACH
from core.rules.attack.defence import shield_out_of_use
from events.combat.attacks import Attack
from events.setup.equipment import Weapon


def has_reach(hooks: Hooks, state: State, weapon: Weapon) -> bool:
    reach = weapon.reach
    for judge in hooks(REACH):
        reach = judge(state, weapon, reach)
    return reach


def position_for(
    hooks: Hooks, state: State, attacker: Combatant, target: Combatant, weapon: Weapon, command: Attack
) -> Position:
    """Both must be placed."""
    if command.is_bare_handed:
        return position(state, attacker, target, command, ranged=False, reach=False)
    reach = attacker.zone != target.zone and has_reach(hooks, state, weapon)
    return position(state, attacker, target, command, ranged=weapon.attack != "melee", reach=reach)


def set_on_the_field(hooks: Hooks, state: State, blow: Blow) -> None:
    command = blow.command
    declared = replace(command, counter=True) if blow.counter else command
    found = position_for(hooks, state, blow.attacker, blow.target, blow.weapon, declared)
    # What the GM has typed overrules it.
    if found.flanker and (command.flank is not None or command.rear):
        found = replace(found, flanker="")
    if found.cover and command.cover is not None:
        found = replace(found, cover=0)
    if found.flanker or found.cover:
        blow.command = replace(command, **({"flank": True} if found.flanker else {"cover": found.cover}))
    blow.position = found
    if blow.target.facing and not (command.shield or command.rear):
        _meet_with_the_shield(hooks, state, blow)
    blow.shield_covers = not (blow.command.flank or command.rear or blow.command.shield)


def _meet_with_the_shield(hooks: Hooks, state: State, blow: Blow) -> None:
    if blow.arc != blow.target.shield_arc or shield_out_of_use(state, blow.target):
        return
    unasked, blow.command = blow.command, replace(blow.command, shield=True)
    if any(barred(state, blow) for barred in hooks(DEFENCES_CHOSEN)):
        blow.command = unasked
