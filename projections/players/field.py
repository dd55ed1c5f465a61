"""The field as the players know it. Whoever is in a hidden zone seems not to be placed at all."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.engine.state import Combatant, State
from events.base import Event
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.defence import ShieldUsed
from events.setup.field import Moved, Placed, Zone, ZoneLaid, ZoneRemoved
from projections.players.sight import is_seen
from projections.zones import zone_facts

SOMEWHERE_UNSEEN = "a place unseen"


def has_secrets(state: State) -> bool:
    everyone = state.combatants.values()
    return any(zone.hidden or zone.x or zone.y for zone in state.zones.values()) or any(
        who.faces_the_unseen or (who.engaged and who.sheet.hidden) for who in everyone
    )


def take_out_secrets(state: State) -> None:
    """Of a copy of the state."""
    shown = [zone for zone in state.zones.values() if not zone.hidden]
    names = {zone.name for zone in shown}
    # The drawing is closed up, since an empty row or column would be where a hidden zone is.
    columns, rows = (_ranks(cells) for cells in ([zone.x for zone in shown], [zone.y for zone in shown]))
    state.zones = {
        zone.name: replace(
            zone, next=tuple(n for n in zone.next if n in names), x=columns.get(zone.x), y=rows.get(zone.y)
        )
        for zone in shown
    }
    for who in state.combatants.values():
        _as_they_see(state, who)


def _ranks(places: Iterable[int | None]) -> dict[int | None, int]:
    return {place: rank for rank, place in enumerate(sorted({each for each in places if each is not None}))}


def _as_they_see(state: State, who: Combatant) -> None:
    who.engaged = () if who.sheet.hidden else tuple(name for name in who.engaged if is_seen(state, name))
    if who.zone not in state.zones:
        who.zone = who.came_from = ""
    if who.came_from not in state.zones:
        who.came_from = ""
    who.passed = tuple(zone for zone in who.passed if zone in state.zones)
    if who.facing and (who.faces_the_unseen or who.facing not in state.zones):
        who.facing = who.shield_arc = ""
        who.faces_the_unseen = False


def as_perceived(events: Iterable[Event], before: State, after: State) -> Iterator[Event]:
    """Both states are in disguise, so a zone or a place that is in neither is not for them to hear of."""
    is_of_a_zone, laid = False, set[str]()
    for event in events:
        match event:
            case ZoneLaid() | ZoneRemoved():
                name = event.zone.name if isinstance(event, ZoneLaid) else event.zone
                if not (event.encounter or name in laid):
                    laid.add(name)
                    yield from _news_of(before.zones.get(name), after.zones.get(name))
            case Placed():
                zone = event.zone if event.zone in after.zones else ""
                if names := tuple(
                    n for n in event.names if is_seen(after, n) and _zone_of(before, n) != zone
                ):
                    yield Placed(names, zone)
            case Moved():
                known = [zone if zone in after.zones else "" for zone in event.way]
                if is_seen(after, event.name) and (known[0] or known[-1]):
                    yield Moved(event.name, (known[0], *filter(None, known[1:-1]), known[-1]))
            case ZoneAttacked():
                is_of_a_zone = True
                yield event if event.zone in after.zones else replace(event, zone=SOMEWHERE_UNSEEN)
            case AttackResolved() if is_of_a_zone and not is_seen(after, event.target):
                continue  # nobody aimed at it
            case ShieldUsed() if event.facing:
                yield ShieldUsed(event.name, event.use)
            case _:
                yield event


def _zone_of(state: State, name: str) -> str:
    return state.combatants[name].zone if is_seen(state, name) else ""


def _news_of(was: Zone | None, now: Zone | None) -> Iterator[Event]:
    if was and not now:
        yield ZoneRemoved(was.name)
    elif now and not (was and zone_facts(was) == zone_facts(now)):
        yield ZoneLaid(replace(now, encounter=""))
