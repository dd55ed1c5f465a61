"""Who is whose foe, and who still stands, for choosing what a form begins with."""

from core.basics.options import is_friend
from core.engine.state import Combatant, State


def foes_of(state: State, who: Combatant) -> set[str]:
    """Where there is a party, the others are taken to have nothing against each other."""
    others = [each for each in state.survivors() if each is not who and not each.left]
    friends = {each.name for each in (who, *others) if is_friend(state, each)}
    if friends:
        return {each.name for each in others if (each.name in friends) != (who.name in friends)}
    return {each.name for each in others if not who.sheet.side or each.sheet.side != who.sheet.side}


def stands(who: Combatant) -> bool:
    return who.alive and not who.left and who.health != "down" and who.stun != "collapsed"
