"""What the players may know. Every front end and export shows them this, and nothing else.

The hidden are left out. The party is shown in full. A foe shows only what can be seen across a room.
An event is kept from the players unless a rule here lets it through.
"""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.basics.sides import in_party
from core.engine.state import Combatant, State
from events.base import CombatantEvent, Event, Overridden, RollEvent
from events.combat import activity, attacks, criticals, defence, turns
from events.conditions import health, recovery, stun
from events.entry import Conflict
from events.setup import combatants, options
from events.text import sentence
from projections.board.status import CombatantStatus, status_of
from projections.narration.sentences import STUN_STATES, attack_result, tell
from projections.narration.wording import faces

UNSEEN = "someone unseen"


class FoeStatus(Struct, frozen=True):
    name: str
    side: str
    health: health.Health
    stun: str  # the level in effect, or "none"
    bleeding: bool
    prone: bool
    left: bool


class PlayersStatus(Struct, frozen=True):
    entry: int
    fight: int
    round: int
    active: str | None
    order: list[str]
    conflicts: list[Conflict]  # always empty, for their reasons give figures away
    combatants: list[CombatantStatus | FoeStatus]


class Players:
    """The players at one moment. Whoever is hidden or a foe by the end of the account is so throughout."""

    def __init__(self, state: State, last: State | None = None) -> None:
        self._state = state
        self._last = last or state

    def see(self, name: str) -> bool:
        sheets = (state.combatants.get(name) for state in (self._state, self._last))
        return all(who is None or not who.sheet.hidden for who in sheets)

    def know(self, name: str) -> bool:
        who = self._last.combatants.get(name)
        return who is not None and self.see(name) and in_party(self._last, who)

    def board(self, entry: int) -> PlayersStatus:
        state = self._state
        seen = [self._status(who) for who in state.combatants.values() if self.see(who.name)]
        active = state.active if state.active and self.see(state.active) else None
        order = [name for name in state.order if self.see(name)]
        return PlayersStatus(entry, state.fight, state.round, active, order, [], seen)

    def _status(self, who: Combatant) -> CombatantStatus | FoeStatus:
        if self.know(who.name):
            status = status_of(self._state, who)
            return replace(status, conditions=[self._veiled(mark) for mark in status.conditions])
        shown = {"resisting": "none", "collapsed": "unconscious", "woken": "downed"}.get(who.stun, who.stun)
        bleeding = who.alive and who.bleed > 0
        return FoeStatus(who.name, who.sheet.side or "", who.health, shown, bleeding, who.prone, who.left)

    def _veiled(self, text: str) -> str:
        hidden = [name for name in self._state.combatants if name in text and not self.see(name)]
        for name in sorted(hidden, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", UNSEEN, text)
        return text[0].upper() + text[1:] if text.startswith(UNSEEN) else text

    def tell(self, event: Event) -> str:
        if isinstance(event, criticals.CriticalScored):
            return _critical(self, event) if self.see(event.target) else ""
        if isinstance(event, attacks.AttackResolved):
            return _attack(self, event)
        if isinstance(event, CombatantEvent):
            return self._veiled(self._tell_personal(event)) if self.see(event.name) else ""
        if isinstance(event, turns.RoundBegan | turns.FightStarted | turns.FightEnded):
            return tell(event)
        return tell(event) if isinstance(event, options.Noted) and event.public else event.tell_players()

    def _tell_personal(self, event: CombatantEvent) -> str:
        others = [getattr(event, "target", ""), *(term.who for term in _terms(event))]
        ours = self.know(event.name) and all(self.know(name) for name in others if name)
        if ours and not isinstance(event, Overridden):
            return tell(event)
        if isinstance(event, _PLAIN_TO_SEE):
            return tell(event)
        glimpse = _GLIMPSES.get(type(event))
        return glimpse(event) if glimpse else event.tell_players()


def _terms(event: Event) -> tuple[Any, ...]:
    return event.sum.terms if isinstance(event, RollEvent) else ()


def _attack(players: Players, event: attacks.AttackResolved) -> str:
    if not players.see(event.target):
        return f"{event.name} attacks {UNSEEN}." if players.know(event.name) else ""
    ours, on_us = players.know(event.name), players.know(event.target)
    if ours and on_us and all(players.know(term.who) for term in event.sum.terms if term.who):
        return tell(event)
    attacker = event.name if players.see(event.name) else UNSEEN.capitalize()
    rolling = f", rolling {faces(event.sum)}" if ours else ""
    # A roll and the damage together would give away the other side's bonus.
    hit = f"Hit for {event.damage}" if on_us else "Hit"
    result = hit if event.result == "hit" else attack_result(event).capitalize()
    return f"{attacker} attacks {event.target}{rolling}. {result}."


def _critical(players: Players, event: criticals.CriticalScored) -> str:
    if players.know(event.target):
        return tell(event)
    prose = event.effects.text if event.effects else ""
    # A GM's own table may have figures in its prose.
    return "A critical." if not prose or re.search(r"\d", prose) else sentence(f"A critical: {prose}")


_PLAIN_TO_SEE = (
    activity.FootingChanged,
    activity.Interrupted,
    activity.WeaponWielded,
    attacks.FinishingBlowStruck,
    attacks.KnockedBack,
    turns.ActivationBegan,
    turns.Left,
)
_GLIMPSES: dict[type[Event], Callable[[Any], str]] = {
    combatants.CombatantAdded: lambda e: f"{e.name} appears.",
    defence.Reacted: lambda e: f"{e.name} tries to {e.reaction}.",
    health.BleedingChanged: lambda e: f"{e.name} is bleeding." if e.change > 0 else "",
    health.Healed: lambda e: f"{e.name} is healed.",
    health.HealthChanged: lambda e: f"{e.name} is {e.health}.",
    recovery.Injured: lambda e: f"{e.name} is injured.",
    stun.StunChanged: lambda e: f"{e.name} {STUN_STATES[e.state]}.",
}
