"""A step's events as a few lines: what was rolled, then what came of it."""

from collections.abc import Callable, Iterator

from core.engine.book import Rulebook
from events.base import Advised, Event, Overridden, RollEvent
from events.combat.activity import ActivitySpent, FootingChanged
from events.combat.attacks import FinishingBlowStruck, HarmLanded
from events.combat.criticals import CriticalScored
from events.combat.defence import PoolChanged, PoolSpent, ShieldUsed
from events.combat.turns import RoundBegan
from events.conditions.effects import STUN_LEVELS
from events.conditions.health import DamageTaken, Healed, HealthChanged
from events.conditions.recovery import Rested
from events.conditions.stun import (
    OfferClosed,
    OfferOpened,
    ResistanceChecked,
    StunApplied,
    StunChanged,
    StunCleared,
)
from events.setup.combatants import CombatantAdded
from projections.narration.sentences import health_words, tell

Teller = Callable[[Event], str]

_ON_ITS_OWN_LINE = (RollEvent, CombatantAdded, Advised, Overridden)
_BEGINS_A_LINE = (*_ON_ITS_OWN_LINE, HarmLanded, Rested, RoundBegan)


def story(
    rulebook: Rulebook, events: tuple[Event, ...], teller: Teller | None = None, *, in_full: bool = False
) -> list[str]:
    """`in_full` tells even what goes without saying, such as the activity that an attack cost."""
    lines: list[str] = []
    previous: Event | None = None
    for event in _in_telling_order(events):
        if not in_full and (_goes_without_saying(event, events) or _is_closed_at_once(event, events)):
            continue
        if not (text := teller(event) if teller else tell(rulebook, event)):
            continue
        if isinstance(event, HealthChanged) and _follows_hit_points(previous, event, lines):
            lines[-1] = f"{lines[-1][:-1]}, {health_words(event.health)}."
        elif (
            not lines or _stands_apart(previous) or _stands_apart(event) or isinstance(event, _BEGINS_A_LINE)
        ):
            lines.append(text)
        else:
            lines[-1] += f" {text}"
        previous = event
    return lines


def _stands_apart(event: Event | None) -> bool:
    return isinstance(event, _ON_ITS_OWN_LINE) or (isinstance(event, CriticalScored) and bool(event.face))


def _follows_hit_points(previous: Event | None, event: HealthChanged, lines: list[str]) -> bool:
    return isinstance(previous, DamageTaken | Healed) and previous.name == event.name and "→" in lines[-1]


def _is_closed_at_once(event: Event, events: tuple[Event, ...]) -> bool:
    return isinstance(event, OfferOpened) and OfferClosed(event.name) in events[events.index(event) :]


def _in_telling_order(events: tuple[Event, ...]) -> Iterator[Event]:
    """A critical is recorded before the blow's damage and an offer before its stun, but told after."""
    held: list[Event] = []
    for event in events:
        if held and isinstance(held[0], CriticalScored) and not _is_the_blow(event):
            yield from held
            held = []
        if isinstance(event, CriticalScored | OfferOpened):
            held.append(event)
        else:
            yield event
    yield from held


def _is_the_blow(event: Event) -> bool:
    is_damage = isinstance(event, DamageTaken) and event.cause == "attack"
    return is_damage or isinstance(event, HealthChanged | CriticalScored)


def _goes_without_saying(event: Event, others: tuple[Event, ...]) -> bool:
    """Whether the rest of its step already tells the table as much."""
    match event:
        case ActivitySpent():
            return any(isinstance(other, RollEvent | FinishingBlowStruck) for other in others)
        case PoolSpent() | ShieldUsed():
            return True
        case StunChanged(state=state) if state in (*STUN_LEVELS, "resisting"):
            return any(_brings_about(other, event) for other in others) or _dies(event.name, others)
        case FootingChanged() | PoolChanged() | StunChanged() | StunCleared():
            return _dies(event.name, others)
    return False


def _brings_about(event: Event, change: StunChanged) -> bool:
    if isinstance(event, StunApplied):
        return (event.name, event.level) == (change.name, change.state)
    return isinstance(event, ResistanceChecked)


def _dies(name: str, events: tuple[Event, ...]) -> bool:
    return HealthChanged(name, "dead") in events
