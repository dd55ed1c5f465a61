"""Which combatants a step has changed, so that following a crowd costs little more than following a few."""

from copy import copy
from itertools import compress, count
from operator import ne

from core.engine.state import Combatant, State


class Changed:
    """Give it each state in turn."""

    def __init__(self) -> None:
        self._known: list[Combatant] = []
        self.is_everyone = True  # since someone has come, gone or been renamed

    def since(self, state: State, *, everyone: bool = False) -> list[Combatant]:
        """Those who differ from the last state, or everyone. Any who are folded away are left out."""
        now, known = list(state.combatants.values()), self._known
        places = list(compress(count(), map(ne, now, known)))
        has_moved = len(now) != len(known) or any(_who(now[n]) != _who(known[n]) for n in places)
        self.is_everyone = everyone or has_moved or not known
        for place in places:
            known[place] = copy(now[place])
        known[len(now) :] = []
        known += map(copy, now[len(known) :])
        return [who for who in (now if self.is_everyone else (now[n] for n in places)) if not who.bygone]


def _who(who: Combatant) -> tuple[object, ...]:
    return who.serial, who.name, who.bygone, who.sheet.hidden
