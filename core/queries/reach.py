"""Whom an attacker could get at, and how: for a mob, and for a forecast."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.basics.field import ways
from core.basics.field.position import are_apart, vantage
from core.basics.weapons import attacking_with
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.actions import position_of
from core.rules.actions.acting import PACE_COSTS, cannot_move
from events.combat.activity import PACES
from events.combat.attacks import Attack


def in_reach(rulebook: Rulebook, state: State, attack: Attack, targets: Sequence[str]) -> list[Attack]:
    """The attack on each whom it reaches as it is. If there are none, on the nearest that a pace would."""
    who = state.actor_of(attack)
    if not (who and who.zone):
        return [replace(attack, target=name) for name in targets]
    paces: dict[str, int | None] = {}  # by zone: 0 for none, or else which of the paces it takes
    for name in targets:
        if (zone := state.combatants[name].zone) not in paces:
            found = position_of(rulebook, state, replace(attack, target=name))
            is_barred = found.why_not and not found.pace_needed
            paces[zone] = None if is_barred else (None, *PACES).index(found.pace_needed)
    if attack.pace or attack.charge or cannot_move(who):
        paces = {zone: 0 for zone, links in paces.items() if links == 0}
    if (least := min((links for links in paces.values() if links is not None), default=None)) is None:
        return []
    moving = replace(attack, pace=PACES[least - 1]) if least else attack
    return [replace(moving, target=n) for n in targets if paces.get(state.combatants[n].zone) == least]


def _zones_by_distance(state: State, who: Combatant, targets: Iterable[Combatant]) -> Iterator[str]:
    """Those that the targets are in, whatever bars the way."""
    wanted = dict.fromkeys(each.zone for each in targets if are_apart(who, each))
    every = ways.ways_from(state, who, heeding_foes=False) if wanted else ()
    return (zone for way in every if (zone := way.zones[-1]) in wanted)


def nearest(state: State, attack: Attack, targets: Sequence[str]) -> Sequence[str]:
    """Of those who are all out of reach."""
    who, there = state.actor_of(attack), [state.combatants[name] for name in targets]
    zone = next(_zones_by_distance(state, who, there), "") if who else ""
    return [each.name for each in there if each.zone == zone] if zone else targets


def moving_up(state: State, attack: Attack, targets: Sequence[Combatant]) -> str:
    """The zone to move to, for an attacker who can reach none of them; or none if it can get no nearer."""
    who = state.actor_of(attack)
    if not who or cannot_move(who):
        return ""
    pace = next((each for each in reversed(PACES) if PACE_COSTS[each].of(state) <= who.activity), None)
    is_a_shot = attacking_with(state, who, attack).attack != "melee"
    for zone in _zones_by_distance(state, who, targets):
        if nearer := ways.towards(state, who, (is_a_shot and vantage(state, who, zone)) or zone, pace):
            return nearer
    return ""
