"""A step's events as a few lines: what was rolled, then what came of it."""

from collections.abc import Callable, Iterator

from events.base import Advised, Event, Overridden, RollEvent
from events.combat.attacks import HarmLanded
from events.combat.criticals import CriticalScored
from events.combat.turns import RoundBegan
from events.conditions.health import DamageTaken, Healed, HealthChanged
from events.conditions.recovery import Rested
from events.conditions.stun import OfferClosed, OfferOpened
from events.setup.combatants import CombatantAdded
from projections.narration.sentences import goes_without_saying, health_words, tell

Teller = Callable[[Event], str]

_ON_ITS_OWN_LINE = (RollEvent, CombatantAdded, Advised, Overridden)
_BEGINS_A_LINE = (*_ON_ITS_OWN_LINE, HarmLanded, Rested, RoundBegan)


def story(events: tuple[Event, ...], teller: Teller = tell, *, in_full: bool = False) -> list[str]:
    """`in_full` tells even what goes without saying, such as the activity that an attack cost."""
    lines: list[str] = []
    previous: Event | None = None
    for event in _in_telling_order(events):
        if not in_full and (goes_without_saying(event, events) or _lapsed_at_once(event, events)):
            continue
        if not (told := teller(event)):
            continue
        if isinstance(event, HealthChanged) and _follows_hit_points(previous, event, lines):
            lines[-1] = f"{lines[-1][:-1]}, {health_words(event.health)}."
        elif (
            not lines or _stands_apart(previous) or _stands_apart(event) or isinstance(event, _BEGINS_A_LINE)
        ):
            lines.append(told)
        else:
            lines[-1] += f" {told}"
        previous = event
    return lines


def _stands_apart(event: Event | None) -> bool:
    return isinstance(event, _ON_ITS_OWN_LINE) or (isinstance(event, CriticalScored) and bool(event.face))


def _follows_hit_points(previous: Event | None, event: HealthChanged, lines: list[str]) -> bool:
    return isinstance(previous, DamageTaken | Healed) and previous.name == event.name and "→" in lines[-1]


def _lapsed_at_once(event: Event, events: tuple[Event, ...]) -> bool:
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
