"""What the target of an attack could meet it with. The rules are asked by trying."""

from msgspec import Struct
from msgspec.structs import replace

from core.basics.weapons import in_hand
from core.engine.dice import Dice
from core.engine.state import State
from core.rulebook import decide
from core.rules.attack.defence import usable_pool
from events.combat.attacks import Attack
from events.errors import Refusal


class Defences(Struct, frozen=True):
    pool: int = 0
    shield: int = 0
    pool_needs_shield: bool = False  # as against a missile


def defences(state: State, attack: Attack) -> Defences:
    """None at all if the attack itself would be refused."""
    attacker, target = state.combatants.get(attack.actor or state.active), state.combatants.get(attack.target)
    if not (attacker and target):
        return Defences()
    ranged = in_hand(state, attacker).attack != "melee"
    shield = bool(target.sheet.shield) and _allowed(state, replace(attack, pool=0, shield=True))
    pool = usable_pool(target, ranged=ranged, shield=shield)
    if pool and not _allowed(state, replace(attack, pool=pool, shield=shield)):
        pool = 0
    return Defences(pool, (target.sheet.shield or 0) * shield, ranged)


def _allowed(state: State, attack: Attack) -> bool:
    try:
        decide(state, attack, Dice(attack, "", lenient=True))
    except Refusal:
        return False
    return True
