"""Each event as a sentence for the players, given who is in sight. It is empty if they are not told."""

import re
from collections.abc import Callable
from typing import Any

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import CombatantEvent, Event
from events.combat.activity import Interrupted
from events.combat.attacks import AttackResolved, HarmDeferred, HarmLanded
from events.combat.criticals import CriticalScored, MovesChanged
from events.combat.defence import CounterEarned
from events.combat.turns import Joined, RoundBegan
from events.conditions.health import DamageTaken
from events.conditions.recovery import AidGiven, Injured, InjuryChanged
from events.setup.combatants import WoundsCarried
from events.text import counted, sentence
from projections.narration.sentences import attack_result, tell
from projections.narration.wording import faces
from projections.players.sight import UNSEEN, is_known, is_seen, masked, names_in
from projections.players.visibility import glimpse, visibility

# These may name a foe, but their sentences hold only the figures of the one whom they are about.
_OWN_FIGURES_ONLY = (AidGiven, CounterEarned, DamageTaken, Injured, InjuryChanged, Joined, WoundsCarried)


def tell_players(rulebook: Rulebook, state: State, event: Event) -> str:
    own_words = _OWN_WORDS.get(type(event), _by_visibility)
    text = own_words(rulebook, state, event)
    return f"S{text[1:]}" if text.startswith(UNSEEN) else text


def _by_visibility(rulebook: Rulebook, state: State, event: Event) -> str:
    names = {event.name} if isinstance(event, Joined) else names_in(event)
    ours = [name for name in names if is_known(state, name)]
    # The hidden give themselves away only by what passes between them and the party.
    if not ours and not all(is_seen(state, name) for name in names):
        return ""
    if isinstance(event, CombatantEvent) and not is_seen(state, event.name):
        return tell(rulebook, masked(state, event)) if visibility(event) == "everyone" else ""
    all_ours = (
        is_known(state, event.name) if isinstance(event, _OWN_FIGURES_ONLY) else len(ours) == len(names)
    )
    in_full = visibility(event) == "everyone" or (visibility(event) == "party" and bool(ours) and all_ours)
    return tell(rulebook, masked(state, event)) if in_full else glimpse(masked(state, event))


def _attack(rulebook: Rulebook, state: State, event: AttackResolved) -> str:
    ours, on_us = is_known(state, event.name), is_known(state, event.target)
    if not is_seen(state, event.target):
        return f"{event.name} attacks {UNSEEN}." if ours else ""
    if all(is_known(state, name) for name in names_in(event)):
        return tell(rulebook, event)
    rolling = f", rolling {faces(event.sum)}" if ours else ""
    # A roll and the damage together would give away the other side's bonus.
    hit = f"Hit for {event.damage}" if on_us and event.damage else "Hit"
    result = hit if event.result == "hit" else attack_result(event).capitalize()
    return f"{masked(state, event).name} attacks {event.target}{rolling}. {result}."


def _critical(rulebook: Rulebook, state: State, event: CriticalScored) -> str:
    if is_known(state, event.target):
        return tell(rulebook, masked(state, event))
    if not is_seen(state, event.target):
        return ""
    prose = event.effects.text if event.effects else ""
    # A GM's own table may have figures in its prose.
    return "Critical hit." if not prose or re.search(r"\d", prose) else sentence(f"Critical hit: {prose}")


def _deferred(rulebook: Rulebook, state: State, event: HarmDeferred) -> str:
    """A blow that does no harm is not deferred, and that a foe took none is not for them to know."""
    return tell(rulebook, masked(state, event)) if is_known(state, event.harm.target) else ""


def _landed(rulebook: Rulebook, state: State, event: HarmLanded) -> str:
    if not is_known(state, event.name):
        return ""
    is_plain = is_seen(state, event.attacker)
    return tell(rulebook, event) if is_plain else f"The unseen attack on {event.name} lands."


def _interrupted(rulebook: Rulebook, state: State, event: Interrupted) -> str:
    """Whose turn it was goes unsaid, since that may be someone hidden."""
    return f"{event.name} takes the readied action." if is_seen(state, event.name) else ""


def _moves(rulebook: Rulebook, state: State, event: MovesChanged) -> str:
    offer = f"{event.name} has {counted(event.moves, 'move')} to choose: damage, hinder or shed."
    return offer if event.moves and is_known(state, event.name) else ""


_OWN_WORDS: dict[type[Event], Callable[[Rulebook, State, Any], str]] = {
    AttackResolved: _attack,
    CriticalScored: _critical,
    HarmDeferred: _deferred,
    HarmLanded: _landed,
    Interrupted: _interrupted,
    MovesChanged: _moves,
    RoundBegan: lambda rulebook, state, event: f"Round {event.round}.",  # its order counts the hidden
}
