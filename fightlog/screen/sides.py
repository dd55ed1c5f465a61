"""Who is whose foe, and who still stands, for choosing what a form begins with."""

from core.basics.options import are_allies
from core.engine.state import Combatant, State


def foes_of(state: State, who: Combatant) -> set[str]:
    others = (each for each in state.survivors() if not each.left)
    return {each.name for each in others if not are_allies(state, who, each)}


def stands(who: Combatant) -> bool:
    return who.alive and not who.left and who.health != "down" and who.stun != "collapsed"
