"""The order of telling, which puts cause before effect where the rules record them otherwise."""

from collections.abc import Sequence

from events.base import Advised, CombatantEvent, Event
from events.combat.activity import AmmoSpent, TaskEnded, WeaponEmptied
from events.combat.attacks import AttackResolved
from events.combat.criticals import CriticalScored, MovesChanged
from events.combat.turns import FightEnded
from events.conditions.recovery import Injured, InjuryChanged, Rested
from events.conditions.stun import OfferOpened
from projections.narration.criticals import each_before_its_effects


def in_telling_order(events: Sequence[Event]) -> list[Event]:
    if len(events) < 2:
        return list(events)
    told = _wound_before_what_it_reopens(events)
    told = each_before_its_effects(_harm_before_its_sequels(told))
    told = _each_rest_together(told)
    # The end of the fight is what lands the last blows and clears the rest. An offer follows its stun.
    return sorted(told, key=lambda event: (not isinstance(event, FightEnded), isinstance(event, OfferOpened)))


def _harm_before_its_sequels(events: list[Event]) -> list[Event]:
    """An emptied bow and a spoilt task are recorded before the roll, and moves and advice before the harm."""
    kinds = [type(event) for event in events]
    before_the_roll = events[: kinds.index(AttackResolved)] if AttackResolved in kinds else ()
    after_a_critical = events[kinds.index(CriticalScored) :] if CriticalScored in kinds else ()
    sequels = {
        id(event) for event in before_the_roll if isinstance(event, TaskEnded | WeaponEmptied | AmmoSpent)
    }
    sequels |= {id(event) for event in after_a_critical if isinstance(event, Advised)}
    return sorted(events, key=lambda event: id(event) in sequels or isinstance(event, MovesChanged))


def _each_rest_together(events: list[Event]) -> list[Event]:
    """A rule may answer everyone's rest at the end of the step, where it would seem to be the last one's."""
    rests: dict[str, list[Event]] = {"": []}
    latest = rests[""]
    for event in events:
        if isinstance(event, Rested):
            latest = rests.setdefault(event.name, [])
        own = rests.get(event.name, latest) if isinstance(event, CombatantEvent) else latest
        own.append(event)
    return [event for rest in rests.values() for event in rest]


def _wound_before_what_it_reopens(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    for event in events:
        place = len(told)
        while isinstance(event, Injured) and place and _is_aggravation(told[place - 1]):
            place -= 1
        told.insert(place, event)
    return told


def _is_aggravation(event: Event) -> bool:
    return isinstance(event, InjuryChanged) and event.how == "aggravated"
