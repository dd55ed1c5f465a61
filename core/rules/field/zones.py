"""Zones, on the field or prepared with an encounter."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from core.basics.field.engagement import take_off_the_field
from core.basics.field.ways import zone_called
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from events.setup.encounters import Encounter
from events.setup.field import MOST_ZONES, LayZone, Zone, ZoneLaid, ZoneRemoved
from events.text import NAME_ADVICE, is_a_name

_FEATURES = ("holds", "cover", "rough", "walled", "hidden", "party", "x", "y")

RULE = Rule("zones", "Set-up and turns")
BAD_ZONE_NAME = RULE.message(
    "bad-zone-name",
    "{name:quoted} can't be the name of a zone or an encounter.",
    NAME_ADVICE,
)
TOO_MANY_ZONES = RULE.message(
    "too-many-zones",
    "A file holds at most {most} zones, with those of its encounters.",
    "Take one away with `zone NAME remove`.",
)
NEXT_TO_ITSELF = RULE.message("next-to-itself", "The zone {zone} can't be next to itself.")


def zones_of(state: State, encounter: str = "") -> Mapping[str, Zone]:
    """Those on the field, or those prepared with an encounter."""
    if not encounter:
        return state.zones
    prepared = state.encounters.get(encounter.casefold())
    return {zone.name: zone for zone in prepared.zones} if prepared else {}


def open_to(state: State, encounter: str) -> dict[str, Zone]:
    """Where an encounter's members may be put: its own zones, and those on the field."""
    return {**state.zones, **zones_of(state, encounter)}


def _keep(state: State, encounter: str, zones: dict[str, Zone]) -> None:
    if not encounter:
        state.zones = zones
        return
    key = encounter.casefold()
    kept = replace(state.encounters.get(key, Encounter(encounter)), zones=tuple(zones.values()))
    state.encounters = state.encounters | {key: kept}
    if not (kept.zones or kept.members):
        del state.encounters[key]


def _relinked(zones: Mapping[str, Zone], name: str, neighbours: Sequence[str]) -> dict[str, Zone]:
    """With just these linked to that one. Links are listed in the order of the zones."""

    def linked(zone: Zone) -> Zone:
        if (name in zone.next) == (zone.name in neighbours):
            return zone
        return replace(zone, next=tuple(each for each in zones if (each in zone.next) != (each == name)))

    return {key: linked(zone) for key, zone in zones.items()}


@RULE.folds(ZoneLaid)
def _laid(state: State, event: ZoneLaid) -> None:
    zone, known = event.zone, zones_of(state, event.encounter)
    if zone.name in zone.next or not all(name in known for name in zone.next):
        raise LookupError(zone.next)
    _keep(state, event.encounter, _relinked({**known, zone.name: zone}, zone.name, zone.next))


@RULE.folds(ZoneRemoved)
def _removed(state: State, event: ZoneRemoved) -> None:
    zones = _relinked(zones_of(state, event.encounter), event.zone, ())
    del zones[event.zone]
    _keep(state, event.encounter, zones)
    if prepared := state.encounters.get(key := event.encounter.casefold()):
        members = (replace(each, zone="") if each.zone == event.zone else each for each in prepared.members)
        state.encounters = state.encounters | {key: replace(prepared, members=tuple(members))}
    for who in () if event.encounter else state.combatants.values():
        if who.zone == event.zone:
            take_off_the_field(who)
        if who.facing == event.zone:
            who.facing = ""
        if who.came_from == event.zone:
            who.came_from = ""


def _spelt(name: str, known: Iterable[str]) -> str:
    return next((each for each in known if each.casefold() == name.casefold()), name)


def among(known: Mapping[str, Zone], name: str) -> str:
    """As that zone spells it. Refuses one that is not there."""
    return zone_called(known, _spelt(name, known))


def encounter_named(state: State, name: str) -> str:
    """As it is spelt, if it has been prepared already."""
    if name:
        _require_a_name(name)
    return known.name if (known := state.encounters.get(name.casefold())) else name


def _require_a_name(name: str) -> None:
    if not is_a_name(name):
        raise BAD_ZONE_NAME(name=name)


@RULE.decides(LayZone)
def lay_zone(decision: Decision, command: LayZone) -> None:
    _require_a_name(command.name)
    encounter = encounter_named(decision.state, command.encounter)
    known = zones_of(decision.state, encounter)
    if command.remove:
        decision.emit(ZoneRemoved(among(known, command.name), encounter))
        return
    name = _spelt(command.name, known)
    if name.casefold() in map(str.casefold, command.next):
        raise NEXT_TO_ITSELF(zone=name)
    old = known.get(name, Zone(name))
    links = {*old.next, *(among(known, each) for each in command.next)}
    links -= {among(known, each) for each in command.unlink}
    given = {key: value for key in _FEATURES if (value := getattr(command, key)) is not None}
    zone = replace(old, next=tuple(each for each in known if each in links), **given)
    is_dragged = name in known and zone != old == replace(zone, x=old.x, y=old.y)
    decision.emit(ZoneLaid(zone, encounter, is_dragged))
    _require_few(decision.state)


def lay_all(decision: Decision, zones: Iterable[Zone], encounter: str = "") -> None:
    """One after another, each linked to those that are there by then."""
    for zone in zones:
        known = zones_of(decision.state, encounter)
        laid = replace(zone, next=tuple(name for name in known if name in zone.next))
        if known.get(zone.name) != laid:
            decision.emit(ZoneLaid(laid, encounter))
    _require_few(decision.state)


def _require_few(state: State) -> None:
    """One that has come on with its encounter counts once."""
    every = {(zone.encounter, zone.name) for zone in state.zones.values()}
    every |= {(each.name, zone.name) for each in state.encounters.values() for zone in each.zones}
    if len(every) > MOST_ZONES:
        raise TOO_MANY_ZONES(most=MOST_ZONES)


def bring_on(decision: Decision, encounter: Encounter) -> dict[str, str]:
    """Lay out an encounter's field, and give the name that each of its zones has there.

    Between fights, it takes the place of what other encounters left empty. Whatever the GM has made of
    its own zones stands while anyone is in one of them, so reinforcements change nothing.
    """
    state = decision.state
    occupied = {who.zone for who in state.combatants.values()}
    for zone in list(state.zones.values()) if encounter.zones and not state.round else ():
        if zone.encounter not in ("", encounter.name) and zone.name not in occupied:
            decision.emit(ZoneRemoved(zone.name))
    names = {zone.name: _spelt(zone.name, state.zones) for zone in encounter.zones}
    own = set(names.values())
    is_in_use = bool(state.round) or any(
        zone.encounter == encounter.name and zone.name in occupied for zone in state.zones.values()
    )

    def as_laid(zone: Zone) -> Zone:
        old = state.zones.get(names[zone.name], zone)
        links = (*(names[each] for each in zone.next), *(each for each in old.next if each not in own))
        return replace(zone, name=names[zone.name], next=links, party=False, encounter=encounter.name)

    wanted = [zone for zone in encounter.zones if not (is_in_use and names[zone.name] in state.zones)]
    lay_all(decision, list(map(as_laid, wanted)))
    return names
