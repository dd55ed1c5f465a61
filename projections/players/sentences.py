"""Each event as a sentence for the players, given who is in sight. It is empty if they are not told."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import CombatantEvent, Event
from events.challenges import Challenged, ChallengeRuled
from events.combat.abilities import AbilityUsed
from events.combat.activity import Interrupted
from events.combat.attacks import AttackResolved, FinishingBlowStruck, HarmDeferred, HarmLanded, ZoneAttacked
from events.combat.checks import CheckForced
from events.combat.criticals import CriticalScored, MovesChanged
from events.combat.defence import CounterEarned
from events.combat.turns import ActivationDelayed, Joined, RoundBegan
from events.conditions.health import DamageTaken
from events.conditions.marks import MarkEnded, MarkPlaced
from events.conditions.recovery import AidGiven, Injured, InjuryChanged
from events.references import names_in
from events.setup.combatants import Renamed, WoundsCarried
from events.text import counted, sentence
from projections.narration.context import Context
from projections.narration.sentences import tell
from projections.narration.topics.abilities import spell_of
from projections.narration.topics.attacks import attack_result
from projections.narration.topics.challenges import challenged_for_players, ruled
from projections.narration.wording import faces
from projections.players.sight import UNSEEN, is_known, is_seen, masked, party_among
from projections.players.visibility import glimpse, visibility

# These may name a foe, but their sentences hold only the figures of the one whom they are about.
_OWN_FIGURES_ONLY = (
    AidGiven,
    CheckForced,
    CounterEarned,
    DamageTaken,
    Injured,
    InjuryChanged,
    Joined,
    MarkPlaced,
    WoundsCarried,
)


class Glimpse(Event, frozen=True):
    """What the players noticed, in place of events that they may not have. It is never stored."""

    stands_for: str  # an event's tag
    name: str
    words: str  # those that follow the name


class Teller:
    """Words the events that they perceived of one step. `state` is the one after it."""

    def __init__(self, rulebook: Rulebook, state: State, perceived: tuple[Event, ...] = ()) -> None:
        self.state = state
        named = (event.name for event in perceived if isinstance(event, CombatantEvent))
        self.context = Context(perceived, party_among(state, named))
        self._rulebook = rulebook

    def __call__(self, event: Event) -> str:
        text = _OWN_WORDS.get(type(event), _by_visibility)(self, event)
        return f"S{text[1:]}" if text.startswith(UNSEEN) else text

    def in_full(self, event: Event) -> str:
        """The GM's sentence, made from nothing but what the players know."""
        return tell(self._rulebook, masked(self.state, event), self.context)


def _by_visibility(teller: Teller, event: Event) -> str:
    state, seen_by = teller.state, visibility(event)
    names = {event.name} if isinstance(event, Joined | MarkEnded) else names_in(event)
    ours = {name for name in names if is_known(state, name)}
    # The hidden give themselves away only by what passes between them and the party.
    if not ours and not all(is_seen(state, name) for name in names):
        return ""
    if seen_by == "everyone":
        return teller.in_full(event)
    if isinstance(event, CombatantEvent) and not is_seen(state, event.name):
        return ""
    figures_of = {event.name} if isinstance(event, _OWN_FIGURES_ONLY) else names
    if seen_by == "party" and ours and figures_of <= ours:
        return teller.in_full(event)
    return glimpse(masked(state, event))


def _attack(teller: Teller, event: AttackResolved) -> str:
    state = teller.state
    if not is_seen(state, event.target):
        return f"{event.name} attacks {UNSEEN}." if is_known(state, event.name) else ""
    if all(is_known(state, name) for name in names_in(event)):
        return teller.in_full(event)
    return attack_in_brief(
        state, event, spell_of(event, teller.context) if is_known(state, event.name) else ""
    )


def attack_in_brief(state: State, event: AttackResolved, spell: str = "") -> str:
    """Of one whose target is in sight."""
    ours, on_us = is_known(state, event.name), is_known(state, event.target)
    rolling = f", rolling {faces(event.sum)}" if ours else ""
    # A roll and the damage together would give away the other side's bonus.
    result = attack_result(event).capitalize() if on_us or event.result != "hit" else "Hit"
    # The field's own flank is there for all to see. One that was typed may be the GM's secret.
    is_flanked = is_seen(state, event.name) and any(t.rule == "flank" and t.who for t in event.sum.terms)
    how = f"{spell}{' from the flank' * is_flanked}{rolling}"
    return f"{masked(state, event).name} attacks {event.target}{how}. {result}."


def _zone_attacked(teller: Teller, event: ZoneAttacked) -> str:
    """Their sum and a foe's fate together would give its DB away."""
    if not is_known(teller.state, event.name):
        return glimpse(event) if is_seen(teller.state, event.name) else ""
    return f"{event.name} attacks all in {event.zone} with {event.weapon}, rolling {faces(event.sum)}."


def _ability(teller: Teller, event: AbilityUsed) -> str:
    """What a foe's is called, and how often it can be used, is on its sheet."""
    state = teller.state
    if not is_known(state, event.name):
        return f"{event.name} uses a power." if is_seen(state, event.name) else ""
    return teller.in_full(
        replace(event, targets=tuple(name for name in event.targets if is_seen(state, name)))
    )


def _critical(teller: Teller, event: CriticalScored) -> str:
    if is_known(teller.state, event.target):  # a flag on the table's cell is for the GM
        return teller.in_full(replace(event, effects=event.effects and replace(event.effects, doubt="")))
    if not is_seen(teller.state, event.target):
        return ""
    # A GM's own table may have figures in its prose, and a flagged cell may tell of what did not happen.
    prose = event.effects.text if event.effects and not event.effects.doubt else ""
    has_figures = re.search(r"(?i)\d|\b(?:rounds|rnds?|(?:a|one|next) (?:round|turn))\b", prose)
    return "Critical hit." if has_figures or not prose else sentence(f"Critical hit: {prose}")


def _deferred(teller: Teller, event: HarmDeferred) -> str:
    """A blow that does no harm is not deferred, and that a foe took none is not for them to know."""
    if not is_known(teller.state, event.harm.target):
        return ""
    if any(
        isinstance(each, AttackResolved | FinishingBlowStruck | MovesChanged)
        for each in teller.context.events
    ):
        return teller.in_full(event)
    return f"{event.harm.target} will suffer more at the end of the round."  # by the moves that a foe chose


def _landed(teller: Teller, event: HarmLanded) -> str:
    return teller.in_full(event) if is_known(teller.state, event.name) else ""


def _interrupted(teller: Teller, event: Interrupted) -> str:
    """Whose turn it was goes unsaid, since that may be someone hidden."""
    return f"{event.name} takes the readied action." if is_seen(teller.state, event.name) else ""


def _moves(teller: Teller, event: MovesChanged) -> str:
    state = teller.state
    if not (event.moves and is_known(state, event.name)):
        return ""
    has_fallen = is_seen(state, event.target) and not state.combatants[event.target].alive
    choices = "only shed" if has_fallen else "damage, hinder or shed"
    return f"{event.name} has {counted(event.moves, 'move')} to choose: {choices}."


def _delayed(teller: Teller, event: ActivationDelayed) -> str:
    if not is_seen(teller.state, event.name):
        return ""
    return teller.in_full(event) if is_seen(teller.state, event.after) else f"{event.name} waits."


_OWN_WORDS: dict[type[Event], Callable[[Teller, Any], str]] = {
    AbilityUsed: _ability,
    ActivationDelayed: _delayed,
    AttackResolved: _attack,
    Challenged: lambda teller, event: (
        challenged_for_players(event) if is_known(teller.state, event.by) else ""
    ),
    ChallengeRuled: lambda teller, event: (
        ruled(event, for_players=True) if is_known(teller.state, event.by) else ""
    ),
    CriticalScored: _critical,
    Glimpse: lambda teller, event: f"{event.name} {event.words}.",
    HarmDeferred: _deferred,
    HarmLanded: _landed,
    Interrupted: _interrupted,
    MovesChanged: _moves,
    ZoneAttacked: _zone_attacked,
    Renamed: lambda teller, event: f"{event.name} is now called {event.new}.",
    RoundBegan: lambda teller, event: f"Round {event.round}.",  # its order counts the hidden
}
