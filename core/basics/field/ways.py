"""The ways across the field: how far each zone is for one combatant, and what bars the rest."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import takewhile
from typing import NamedTuple

from core.basics.field.remembering import remembered
from core.basics.options import are_allies, in_party
from core.engine.messages import RuleRefusal
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from events.combat.activity import PACES, Pace
from events.text import a_few, suggestion

RULE = Rule("ways", topic="The field")
LINKS: dict[Pace, Number] = {
    pace: RULE.number(f"{pace}-links", links, f"how many links a {pace} covers", 1, 99)
    for links, pace in enumerate(PACES, 1)
}
RULE.rising("a faster pace goes farther", *LINKS.values())
ROUGH_LINKS = RULE.number("rough-links", 2, "how many links it counts to enter a rough zone", 1, 99)

NO_ZONE = RULE.message("no-zone", "There is no zone {zone:quoted}.", "Add it first, with `zone NAME`.")
NO_WAY = RULE.message(
    "no-way", "No way leads from {start} to {zone}.", "Link them with `zone NAME next=…`", forcible=True
)
WAY_BARRED = RULE.message("way-barred", "The way to {zone} is barred in {where}, by {label}.", forcible=True)
ONLY_BACK = RULE.message(
    "only-back", "{name} can't get past {label} in {where}, and can only go back to {back}.", forcible=True
)
TOO_FAR = RULE.message(
    "too-far",
    "It is {links:link} from {start} to {zone}, and {name} can cover {most} at most.",
    forcible=True,
)
NO_ROOM = RULE.message(
    "no-room", "There is room in {zone} for {holds} of a side, and it is taken by {label}.", forcible=True
)


class Way(NamedTuple):
    links: int  # a rough zone counts for more
    zones: tuple[str, ...]  # from the start on


def pace_for(state: State, links: int) -> Pace:
    """The slowest that covers them, or else a sprint."""
    for pace, most in LINKS.items():
        if links <= most.of(state):
            return pace
    return "sprint"


def links_at(state: State, pace: Pace | None) -> int:
    return LINKS[pace].of(state) if pace else 0


def zone_called(known: Collection[str], name: str) -> str:
    if name not in known:
        raise NO_ZONE(suggestion(name, known, NO_ZONE.advice), zone=name)
    return name


def standing_in(state: State, zone: str) -> list[Combatant]:
    """Those who block it and fill it."""
    there = [who for who in state.combatants.values() if who.zone == zone]
    return [who for who in there if not (who.has_fallen or who.sheet.hidden)]


@remembered
def foes_in(state: State, who: Combatant, zone: str) -> list[Combatant]:
    return [each for each in standing_in(state, zone) if not are_allies(state, who, each)]


def allies_in(state: State, who: Combatant, zone: str) -> list[Combatant]:
    return [each for each in standing_in(state, zone) if each is not who and are_allies(state, who, each)]


def has_room(state: State, who: Combatant, zone: str) -> bool:
    holds = state.zones[zone].holds
    return not holds or bool(who.sheet.hidden) or len(allies_in(state, who, zone)) < holds


def ways_from(state: State, who: Combatant, to: str = "", *, heeding_foes: bool = True) -> Iterator[Way]:
    """The shortest way to each zone, the nearest first. `to` is where it means to go, if it knows."""
    zones, start = state.zones, who.zone
    occupied = {each.zone for each in state.combatants.values()} if heeding_foes else ()
    waiting: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, (start,))]
    reached, count = {start}, 0
    while waiting:
        links, _, way = heappop(waiting)
        yield Way(links, way)
        onward = zones[way[-1]].next
        if way[-1] in occupied and (links or who.came_from in onward) and foes_in(state, who, way[-1]):
            onward = () if links else (who.came_from,)
        # What a zone costs to enter is the same from every side, so the first way to it is the shortest.
        for zone in onward:
            # The party goes through no zone that it does not know of, though the GM may take it into one.
            if zone not in reached and not (zones[zone].hidden and zone != to and in_party(state, who)):
                reached.add(zone)
                count += 1
                further = ROUGH_LINKS.of(state) if zones[zone].rough else 1
                heappush(waiting, (links + further, count, (*way, zone)))


def way_to(state: State, who: Combatant, zone: str, *, heeding_foes: bool = True) -> Way | None:
    for way in ways_from(state, who, zone, heeding_foes=heeding_foes):
        if way.zones[-1] == zone:
            return way
    return None


def approach(
    state: State, who: Combatant, zone: str, pace: Pace = "sprint"
) -> tuple[Way, RuleRefusal | None]:
    """The way to another zone at that pace, and why it is not open. `force` takes it all the same."""
    way, most = way_to(state, who, zone), links_at(state, pace)
    if way and way.links <= most:
        return way, None if has_room(state, who, zone) else _no_room(state, who, zone)
    if not (direct := way_to(state, who, zone, heeding_foes=False)):
        return Way(links_at(state, "sprint"), (who.zone, zone)), NO_WAY(start=who.zone, zone=zone)
    if way and direct.links > most:
        return way, TOO_FAR(zone=zone, links=way.links, start=who.zone, name=who.name, most=most)
    return direct, _barred(state, who, direct)


def _no_room(state: State, who: Combatant, zone: str) -> RuleRefusal:
    return NO_ROOM(zone=zone, holds=state.zones[zone].holds, label=_names(allies_in(state, who, zone)))


def _barred(state: State, who: Combatant, way: Way) -> RuleRefusal:
    start, first = way.zones[:2]
    may_set_out = who.came_from == first or who.came_from not in state.zones[start].next
    if not may_set_out and (foes := foes_in(state, who, start)):
        return ONLY_BACK(name=who.name, label=_names(foes), where=start, back=who.came_from)
    where = next(zone for zone in way.zones[1:] if foes_in(state, who, zone))
    return WAY_BARRED(zone=way.zones[-1], where=where, label=_names(foes_in(state, who, where)))


def _names(some: list[Combatant]) -> str:
    return a_few([each.name for each in some])


def towards(state: State, who: Combatant, zone: str, pace: Pace | None = "sprint") -> str:
    """The farthest zone on the way there that it can move to at that pace, if there is any."""
    most = links_at(state, pace)
    way = way_to(state, who, zone) or way_to(state, who, zone, heeding_foes=False)
    near = {each.zones[-1] for each in takewhile(lambda one: one.links <= most, ways_from(state, who, zone))}
    stops = reversed(way.zones[1:]) if way else ()
    return next((stop for stop in stops if stop in near and has_room(state, who, stop)), "")
