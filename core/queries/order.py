"""Whose turn comes next, as far as that can be known before the turn is passed."""

from collections.abc import Iterator

from core.basics import options
from core.basics.dying import is_lingering
from core.engine.state import State
from core.rules.turns.initiative import after_initiative_lost, takes_turns
from core.rules.turns.rounds import first_waiting


def is_fallen(state: State, name: str) -> bool:
    """A hero or an ally who has collapsed still gets the turn, and with it a chance to wake."""
    if not (who := state.combatants.get(name)):
        return False
    return is_lingering(who) or ((who.collapsed or not who.alive) and not options.is_friend(state, who))


def later_this_round(state: State) -> Iterator[str]:
    """Those who are yet to have a turn, without the fallen."""
    place = state.place if state.active else len(state.order)
    while (later := first_waiting(state, place + 1)) is not None:
        place = later
        if not is_fallen(state, state.order[place]):
            yield state.order[place]


def up_next(state: State) -> str | None:
    """At a round's end there is nobody, if the next one's order is still to be rolled."""
    if name := next(later_this_round(state), None):
        return name
    if not state.round or (options.INITIATIVE.of(state) == "each-round" and not state.order_given):
        return None
    order = after_initiative_lost(state, state.next_order)
    return next((n for n in order if takes_turns(state.combatants[n]) and not is_fallen(state, n)), None)
