"""The board and the story, as the players see them."""

import re

from msgspec.structs import replace

from core.basics.options import in_party
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.base import CombatantEvent, Event, RollEvent
from events.combat.attacks import AttackResolved
from events.combat.criticals import CriticalScored
from events.dice import Term
from events.text import sentence
from projections.board.status import CombatantStatus, FoeStatus, PlayersStatus, status_of
from projections.narration.sentences import attack_result, tell
from projections.narration.wording import faces
from projections.players.visibility import glimpse, visibility

UNSEEN = "someone unseen"


class Players:
    """The players at one moment. Whoever is hidden or a foe in the state `last` is so throughout."""

    def __init__(self, rulebook: Rulebook, state: State, last: State | None = None) -> None:
        self.rulebook = rulebook
        self._state = state
        self._last = last or state

    def see(self, name: str) -> bool:
        """Whether they know that this combatant is there."""
        sheets = (state.combatants.get(name) for state in (self._state, self._last))
        return all(who is None or not who.sheet.hidden for who in sheets)

    def know(self, name: str) -> bool:
        """Whether they know its figures, because it is one of theirs."""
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
            status = status_of(self.rulebook, self._state, who)
            return replace(
                status, conditions=[self._without_hidden_names(label) for label in status.conditions]
            )
        stun = {"resisting": "none", "collapsed": "unconscious", "woken": "downed"}.get(who.stun, who.stun)
        bleeding = who.alive and who.bleed > 0
        return FoeStatus(who.name, who.sheet.side or "", who.health, stun, bleeding, who.prone, who.left)

    def _without_hidden_names(self, text: str) -> str:
        hidden = [name for name in self._state.combatants if name in text and not self.see(name)]
        for name in sorted(hidden, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", UNSEEN, text)
        return text[0].upper() + text[1:] if text.startswith(UNSEEN) else text

    def tell(self, event: Event) -> str:
        if isinstance(event, CriticalScored):
            return _critical(self, event) if self.see(event.target) else ""
        if isinstance(event, AttackResolved):
            return _attack(self, event)
        if not isinstance(event, CombatantEvent):
            return tell(self.rulebook, event) if visibility(event) == "everyone" else glimpse(event)
        if not self.see(event.name):
            return ""
        seen_by = visibility(event)
        in_full = seen_by == "everyone" or (seen_by == "party" and self._all_theirs(event))
        return self._without_hidden_names(tell(self.rulebook, event) if in_full else glimpse(event))

    def _all_theirs(self, event: CombatantEvent) -> bool:
        involved = [event.name, getattr(event, "target", ""), *(term.who for term in _terms(event))]
        return all(self.know(name) for name in involved if name)


def _terms(event: Event) -> tuple[Term, ...]:
    return event.sum.terms if isinstance(event, RollEvent) else ()


def _attack(players: Players, event: AttackResolved) -> str:
    if not players.see(event.target):
        return f"{event.name} attacks {UNSEEN}." if players.know(event.name) else ""
    ours, on_us = players.know(event.name), players.know(event.target)
    if ours and on_us and all(players.know(term.who) for term in event.sum.terms if term.who):
        return tell(players.rulebook, event)
    attacker = event.name if players.see(event.name) else UNSEEN.capitalize()
    rolling = f", rolling {faces(event.sum)}" if ours else ""
    # A roll and the damage together would give away the other side's bonus.
    hit = f"Hit for {event.damage}" if on_us else "Hit"
    result = hit if event.result == "hit" else attack_result(event).capitalize()
    return f"{attacker} attacks {event.target}{rolling}. {result}."


def _critical(players: Players, event: CriticalScored) -> str:
    if players.know(event.target):
        return tell(players.rulebook, event)
    prose = event.effects.text if event.effects else ""
    # A GM's own table may have figures in its prose.
    return "A critical." if not prose or re.search(r"\d", prose) else sentence(f"A critical: {prose}")
