"""What someone on the field does before it attacks: whom it can get at, and whether it moves."""

from typing import Any

from msgspec import Struct

from core.basics.field import position, ways
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.forecast.sides import Side
from core.queries.actions import can_afford_an_attack
from core.queries.reach import moving_up
from core.rules.actions.acting import PACE_COSTS, cannot_move
from core.rules.attack.placement import has_reach
from events.combat.attacks import Attack


class Manoeuvre(Struct, frozen=True):
    """With no targets and no move, it stands its ground."""

    targets: list[Combatant] = []
    move_to: str = ""  # as an action of its own
    closing: dict[str, Any] | None = None  # the attack's pace, or its charge


def manoeuvre(
    rulebook: Rulebook, state: State, who: Combatant, own: Side, other: Side, *, careful: bool
) -> Manoeuvre:
    if own.weapons[who.name].attack != "melee":
        return _of_a_shooter(state, who, own, other, careful=careful)
    near = [foe for foe in other.standing if foe.zone == who.zone or not foe.zone]
    if not near and has_reach(rulebook.hooks_in(state), state, own.weapons[who.name]):
        near = [foe for foe in other.standing if position.reaches_past_an_ally(state, who, foe.zone)]
    if near:
        return Manoeuvre(_flanked(state, who, near) if careful else near)
    return Manoeuvre() if cannot_move(who) else _closing_in(state, who, own, other, careful=careful)


def _flanked(state: State, who: Combatant, foes: list[Combatant]) -> list[Combatant]:
    """Or else all of them."""
    if len(foes) == 1:
        return foes
    return [foe for foe in foes if foe.engaged and foe.zone and position.flanker_of(state, who, foe)] or foes


def _closing_in(state: State, who: Combatant, own: Side, other: Side, *, careful: bool) -> Manoeuvre:
    held = {foe.zone for foe in other.standing}
    for way in ways.ways_from(state, who):
        if (zone := way.zones[-1]) not in held:
            continue
        if careful and (door := _door_to_hold(state, way, own, other)):
            return Manoeuvre(move_to="" if door == who.zone else ways.towards(state, who, door))
        if way.links <= ways.links_at(state, position.STRIKING_PACE) and ways.has_room(state, who, zone):
            there = [foe for foe in other.standing if foe.zone == zone]
            if careful and way.links <= position.CHARGE_LINKS.of(state) and not who.given_up:
                return Manoeuvre(_flanked(state, who, there), closing={"charge": True})
            return Manoeuvre(there, closing={"pace": ways.pace_for(state, way.links)})
        if way.links == 1 and len(held) == 1:  # it waits for room
            return Manoeuvre()
    return _moving_up(state, who, own, other)


def _door_to_hold(state: State, way: ways.Way, own: Side, other: Side) -> str:
    """The first narrow place short of the foe, for a side that has more fighters coming at it than it is."""
    door = next((zone for zone in way.zones[:-1] if state.zones[zone].holds), "")
    fighters = door and sum(other.weapons[foe.name].attack == "melee" for foe in other.standing)
    return door if fighters and fighters > len(own.standing) else ""


def _moving_up(state: State, who: Combatant, own: Side, other: Side) -> Manoeuvre:
    attack = Attack("", actor=who.name, weapon=own.weapons[who.name].name)
    return Manoeuvre(move_to=moving_up(state, attack, other.standing))


def _of_a_shooter(state: State, who: Combatant, own: Side, other: Side, *, careful: bool) -> Manoeuvre:
    """It comes forward only to get a shot, and picks its mark among those with the least cover."""
    zones = {foe.zone for foe in other.standing}
    if careful and who.zone in zones and (back := _falling_back(state, who, own, zones)):
        return Manoeuvre(move_to=back)
    cover = {
        zone: state.zones[zone].cover if zone not in ("", who.zone) and careful else 0
        for zone in zones
        if not zone or position.is_in_sight(state, who.zone, zone)
    }
    if not cover:
        return _moving_up(state, who, own, other)
    least = min(cover.values())
    return Manoeuvre([foe for foe in other.standing if cover.get(foe.zone) == least])


def _falling_back(state: State, who: Combatant, own: Side, foes_zones: set[str]) -> str:
    """Behind a fighter who stays to bar the way, if it can still shoot afterwards."""
    free = [zone for zone in state.zones[who.zone].next if zone not in foes_zones]
    if (
        not free
        or cannot_move(who)
        or not can_afford_an_attack(state, who, own.weapons[who.name], PACE_COSTS["walk"].of(state))
    ):
        return ""
    if not any(each.zone == who.zone and own.weapons[each.name].attack == "melee" for each in own.standing):
        return ""
    return next((zone for zone in free if not ways.approach(state, who, zone, "walk")[1]), "")
