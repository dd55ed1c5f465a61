"""Matching each of a blow's criticals to the events that came of it.

All of them are recorded first, then the blow's own damage, and then the effects of one after another.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.rules.attack.criticals import NO_TABLE
from events.base import Advised, Event
from events.combat.activity import FootingChanged, TaskEnded
from events.combat.criticals import BonusChanged, CriticalScored
from events.combat.defence import PoolChanged
from events.conditions.effects import Effects
from events.conditions.health import BleedingChanged, DamageTaken, DyingChanged, HealthChanged, PenaltyImposed
from events.conditions.recovery import Injured, InjuryChanged
from events.conditions.stun import OfferClosed, OfferOpened, StunApplied, StunChanged, StunCleared

_KNOCK_ON = (
    *(DamageTaken, DyingChanged, HealthChanged, InjuryChanged, TaskEnded),
    *(FootingChanged, OfferClosed, OfferOpened, PoolChanged, StunChanged, StunCleared),
)
_OF_THE_HARM = (
    CriticalScored,
    BleedingChanged,
    BonusChanged,
    Injured,
    PenaltyImposed,
    StunApplied,
    *_KNOCK_ON,
)


def each_before_its_effects(events: Sequence[Event]) -> list[Event]:
    """The criticals moved to after the blow's damage, and each to where its own effects begin."""
    told: list[Event] = []
    waiting: deque[CriticalScored] = deque()
    due: list[str] = []  # the effects that the critical last told has still to show
    for event, previous in zip(events, (None, *events), strict=False):
        if isinstance(event, CriticalScored):
            waiting.append(event)
            continue
        if kind := _effect_shown(event, previous):
            while waiting and kind not in due:
                told.append(critical := waiting.popleft())
                due = effects_in_words(critical.effects or Effects())
            due = due[due.index(kind) + 1 :] if kind in due else []
        elif not isinstance(event, _KNOCK_ON):
            told += waiting
            waiting.clear()
        told.append(event)
    return [*told, *waiting]


def effects_in_words(effects: Effects) -> list[str]:
    """In the order in which they are applied."""
    places = [location or effects.location for _, location in effects.injuries]
    counts = {
        "bonus": bool(effects.bonus),
        "hits": effects.hits > 0,
        "injury": len(places) + sum(limb not in places for limb in effects.severed),
        "death": effects.dead,
        "penalty": len(effects.penalties),
        "stun": len(effects.stuns),
        "bleeding": bool(effects.bleed),
        "dying": bool(effects.dies),
    }
    return [kind for kind, count in counts.items() for _ in range(count)]


def _effect_shown(event: Event, previous: Event | None) -> str:
    match event:
        case DamageTaken(cause="critical"):
            return "hits"
        case HealthChanged(health="dead") if not isinstance(previous, DamageTaken):
            return "death"
        case BonusChanged() if event.bonus:
            return "bonus"
        case DyingChanged() if event.rounds and not event.line:
            return "dying"
    kinds = {Injured: "injury", PenaltyImposed: "penalty", StunApplied: "stun", BleedingChanged: "bleeding"}
    return kinds.get(type(event), "")


def too_late(events: Iterable[Event]) -> Iterator[CriticalScored]:
    """The criticals whose target was dead before their turn came."""
    dead = set()
    for event in each_before_its_effects(tuple(e for e in events if isinstance(e, _OF_THE_HARM))):
        if isinstance(event, HealthChanged) and event.health == "dead":
            dead.add(event.name)
        elif isinstance(event, CriticalScored) and event.target in dead:
            yield event


def without_wounds_to_the_dead(events: Sequence[Event], *, in_full: bool = False) -> list[Event]:
    """A critical that came too late loses its prose, and is left out unless it gave the attacker a bonus."""
    late = list(too_late(events)) if any(isinstance(event, CriticalScored) for event in events) else []
    kept: list[Event] = []
    for event in events:
        if late and isinstance(event, Advised) and event.cause and event.cause.code == NO_TABLE.code:
            continue
        if not (isinstance(event, CriticalScored) and any(event is each for each in late)):
            kept.append(event)
        elif event.effects and event.effects.bonus:
            kept.append(replace(event, effects=Effects(bonus=event.effects.bonus)))
        elif in_full:
            kept.append(replace(event, effects=None))
    return kept
