"""Whom the players can see at one moment, and whose figures they know."""

from collections.abc import Iterable
from copy import copy
from typing import TypeVar

from msgspec import Struct

from core.basics.options import in_party
from core.engine.state import State
from events.base import Removal
from events.entry import Step
from events.references import RefersTo, rewrite

S = TypeVar("S", bound=Struct)

UNSEEN = "someone unseen"


def is_seen(state: State, name: str) -> bool:
    who = state.combatants.get(name)
    return who is not None and not who.sheet.hidden


def is_known(state: State, name: str) -> bool:
    """Whether they know its figures, because it is one of theirs."""
    return is_seen(state, name) and in_party(state, state.combatants[name])


def is_unseen_turn(state: State) -> bool:
    return bool(state.active) and not is_seen(state, state.active)


def retires_anyone(step: Step) -> bool:
    """Such a step is told by the state before it, in which they can still be seen."""
    return bool(step.events) and any(isinstance(event, Removal) for event in step.events)


def party_among(state: State, names: Iterable[str]) -> State:
    """The state with nobody in it but those of them whom the players know."""
    party = copy(state)
    party.combatants = {name: state.combatants[name] for name in names if is_known(state, name)}
    return party


def the_party(state: State) -> State:
    """The same as `party_among` everyone, at a small cost for each of a crowd."""
    party, everyone = copy(state), state.combatants.values()
    sides = {side for side, who in {who.sheet.side: who for who in everyone}.items() if in_party(state, who)}
    party.combatants = {who.name: who for who in everyone if who.sheet.side in sides and not who.sheet.hidden}
    return party


def party_changed(before: State | None, state: State) -> State | None:
    """The state with only those of the party whose figures may differ from before, if there are any."""
    known = before.combatants if before and before.options == state.options else {}
    party = party_among(
        state,
        [
            name
            for name, who in state.combatants.items()
            if (was := known.get(name)) is not who and was != who
        ],
    )
    return party if party.combatants else None


def masked(state: State, value: S) -> S:
    """A copy in which each reference to someone hidden is to "someone unseen"."""
    return rewrite(value, RefersTo.COMBATANT, lambda name: name if is_seen(state, name) else UNSEEN)
