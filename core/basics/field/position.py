"""How one combatant stands to another: whether it can strike, and with what flank, cover and arc."""

import json

from msgspec import Struct

from core.basics.field import ways
from core.basics.field.engagement import has_just_left
from core.basics.field.remembering import remembered
from core.basics.options import are_allies
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.machines.stun import STUN_EFFECTS
from events.combat.activity import Pace
from events.combat.attacks import Attack

STRIKING_PACE: Pace = "run"  # nothing is done at a sprint

RULE = Rule("position", topic="The field")
CHARGE_LINKS = RULE.number("charge-links", 2, "how many links a charge crosses", 0, 99)
RULE.rising("nobody strikes at a sprint", CHARGE_LINKS, ways.LINKS[STRIKING_PACE], may_tie=True)

OUT_OF_REACH = RULE.message(
    "not-in-reach", "{name} is in {start}, and {target} is a {pace} away, in {zone}.", forcible=True
)
WALLED_OFF = RULE.message(
    "walled-off", "No missile passes between {start} and {zone}, since {walled} is walled.", forcible=True
)
NOT_BESIDE = RULE.message("not-beside", "{name} is in {start}, and {other} is in {zone}.", forcible=True)


class Position(Struct, frozen=True, gc=False):
    why_not: RuleRefusal | None = None
    way: tuple[str, ...] = ()  # that the attacker takes as it strikes
    is_beside: bool = True  # once it has
    flanker: str = ""  # the ally who gives it the flank
    cover: int = 0
    arc: str = ""  # the zone that a missile comes from
    pace_needed: Pace | None = None  # if nothing is wrong but that the attacker lacks it


def are_apart(one: Combatant, other: Combatant) -> bool:
    return one.zone != other.zone and bool(one.zone and other.zone)


def not_beside(who: Combatant, other: Combatant) -> RuleRefusal | None:
    if not are_apart(who, other):
        return None
    advice = f"Use {move_line(other.zone)} first"
    return NOT_BESIDE(advice, name=who.name, start=who.zone, other=other.name, zone=other.zone)


def move_line(zone: str) -> str:
    return f"`move to={zone if zone.isalnum() else json.dumps(zone, ensure_ascii=False)}`"


def position(
    state: State, attacker: Combatant, target: Combatant, command: Attack, *, ranged: bool, reach: bool
) -> Position:
    """Both must be placed."""
    if ranged:
        return _for_a_missile(state, attacker, target.zone)
    flanker = flanker_of(state, attacker, target)
    if attacker.zone == target.zone or _comes_within_reach(state, attacker, target, command):
        return Position(flanker=flanker)
    may_move = command.needs_the_turn() or command.interrupt
    most = max(ways.links_at(state, command.pace), CHARGE_LINKS.of(state) if command.charge else 0)
    most = most if may_move else 0
    if not most and reach and reaches_past_an_ally(state, attacker, target.zone):
        return Position(is_beside=False, flanker=flanker)
    way, why_not = advised_approach(state, attacker, target.zone, STRIKING_PACE)
    needed = None
    if not why_not and way.links > most:
        needed = ways.pace_for(state, way.links) if may_move else None
        why_not = _too_slow(state, attacker, target, way, may_move=bool(needed))
    return Position(why_not, way.zones if most else (), bool(most), flanker, pace_needed=needed)


def flanker_of(state: State, attacker: Combatant, target: Combatant) -> str:
    for name in () if state.zones[target.zone].holds else target.engaged:
        ally = state.combatants[name]
        if ally is attacker or not ally.zone or ally.sheet.hidden or ally.disoriented:
            continue
        if STUN_EFFECTS[ally.stun].may_act and are_allies(state, attacker, ally):
            return name
    return ""


def reaches_past_an_ally(state: State, who: Combatant, zone: str) -> bool:
    return zone in state.zones[who.zone].next and bool(ways.allies_in(state, who, zone))


def _comes_within_reach(state: State, attacker: Combatant, target: Combatant, command: Attack) -> bool:
    """Out of turn, one may strike whoever rushes in or moves off."""
    if command.meets_a_rush:
        return not ways.approach(state, target, attacker.zone, STRIKING_PACE)[1]
    is_at_a_mover = not (command.needs_the_turn() or (command.interrupt and (command.pace or command.charge)))
    return is_at_a_mover and has_just_left(state, target, attacker.zone)


def _too_slow(
    state: State, attacker: Combatant, target: Combatant, way: ways.Way, *, may_move: bool
) -> RuleRefusal:
    pace = ways.pace_for(state, way.links)
    refusal = OUT_OF_REACH(
        name=attacker.name, start=attacker.zone, target=target.name, pace=pace, zone=target.zone
    )
    if not may_move:
        return refusal
    refusal.offering(f"{pace.capitalize()} there", pace=pace)
    if way.links > CHARGE_LINKS.of(state):
        return refusal.advising(f"`pace={pace}` gets there")
    return refusal.offering("Charge", charge=True, pace=None).advising(
        f"`pace={pace}` or `charge` gets there"
    )


@remembered
def advised_approach(
    state: State, who: Combatant, zone: str, pace: Pace = "sprint"
) -> tuple[ways.Way, RuleRefusal | None]:
    """With the move that would do, where the way is not open."""
    way, why_not = ways.approach(state, who, zone, pace)
    if why_not and (nearer := ways.towards(state, who, zone)):
        why_not.advising(f"{move_line(nearer)} gets {'there' if nearer == zone else 'nearer'}")
    return way, why_not


def _for_a_missile(state: State, who: Combatant, zone: str) -> Position:
    if who.zone == zone:
        return Position(arc=zone)
    return Position(walled_off(state, who, zone), (), False, "", state.zones[zone].cover, who.zone)


def is_in_sight(state: State, start: str, zone: str) -> bool:
    one, other = state.zones[start], state.zones[zone]
    return not (one.walled or other.walled) or start == zone or zone in one.next


@remembered
def walled_off(state: State, who: Combatant, zone: str) -> RuleRefusal | None:
    if is_in_sight(state, who.zone, zone):
        return None
    advice = f"{move_line(place)} gives a shot" if (place := vantage(state, who, zone)) else ""
    return WALLED_OFF(
        advice, walled=zone if state.zones[zone].walled else who.zone, start=who.zone, zone=zone
    )


def vantage(state: State, who: Combatant, zone: str) -> str:
    """The nearest zone that it could move to, and shoot into that one from."""
    for way in ways.ways_from(state, who):
        stop = way.zones[-1]
        if way.links > ways.links_at(state, "sprint"):
            break
        if is_in_sight(state, stop, zone) and ways.has_room(state, who, stop):
            return stop
    return ""
