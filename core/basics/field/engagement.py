"""Who is engaged with whom. Only folds call these, so it needs no event and a correction settles it anew."""

from core.basics.weapons import BUILT_IN
from core.engine.state import Combatant, State


def engage(state: State, attacker: Combatant, target: Combatant, weapon: str) -> None:
    """After an attack between two who are not engaged. A blow at someone who has gone by holds nobody."""
    known = state.weapons.get(weapon) or BUILT_IN.get(weapon)
    if not (known and known.attack == "melee" and state.round) or target.has_fallen or attacker.has_fallen:
        return
    if attacker.zone == target.zone or not has_just_left(state, target, attacker.zone):
        attacker.engaged += (target.name,)
        target.engaged += (attacker.name,)


def part(one: Combatant, other: Combatant) -> None:
    one.engaged = tuple(name for name in one.engaged if name != other.name)
    other.engaged = tuple(name for name in other.engaged if name != one.name)


def disengage(state: State, who: Combatant) -> None:
    for name in who.engaged:
        part(who, state.combatants[name])


def take_off_the_field(who: Combatant) -> None:
    who.zone = who.came_from = ""
    who.passed, who.passed_in = (), (0, 0)


def has_just_left(state: State, who: Combatant, zone: str) -> bool:
    """In the turn that it is still taking."""
    return zone in who.passed and who.name == state.active and who.passed_in == (state.round, state.nth)
