"""Which side is the players'."""

from core.basics.options import option
from core.engine.state import Combatant, State

PARTY_SIDES = ("heroes", "party", "players")


def in_party(state: State, who: Combatant) -> bool:
    named = option(state, "party").casefold()
    return (who.sheet.side or "").casefold() in ((named,) if named else PARTY_SIDES)
