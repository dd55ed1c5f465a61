"""Ready fields, each of which has a place for everyone."""

from typing import NamedTuple

from msgspec.structs import replace

from core.basics.options import are_allies, is_a_friendly_side, is_friend
from core.basics.weapons import DEFAULT_WEAPON, in_hand, weapons
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.rules.field import placing, zones
from events.setup.combatants import Sheet
from events.setup.encounters import CombatantPrepared
from events.setup.equipment import Weapon
from events.setup.field import LayField, ReadyField, Zone, ZoneRemoved


class Plan(NamedTuple):
    title: str
    zones: tuple[Zone, ...]  # the party's first
    # Where its foes stand.
    fighters: str
    shooters: str
    lurkers: str  # hidden fighters


PLANS: dict[ReadyField, Plan] = {
    "open": Plan(
        "Open ground",
        (Zone("near", party=True), Zone("middle", ("near",)), Zone("far", ("middle",))),
        *("far", "far", "far"),
    ),
    "doorway": Plan(
        "A doorway",
        (Zone("hall", party=True), Zone("door", ("hall",), holds=2), Zone("room", ("door",), walled=True)),
        *("room", "room", "room"),
    ),
    "bridge": Plan(
        "A bridge",
        (
            Zone("road", party=True),
            Zone("bridge", ("road",), holds=2),
            Zone("bank", ("bridge",)),
            Zone("wall", ("bank",), cover=30),
        ),
        *("bank", "wall", "wall"),
    ),
    "ambush": Plan(
        "An ambush",
        (
            Zone("road", party=True),
            Zone("bend", ("road",)),
            Zone("trees", ("road", "bend"), cover=20),
            Zone("rocks", ("road",), cover=30, rough=True),
        ),
        *("bend", "rocks", "trees"),
    ),
}

RULE = Rule("ready fields", "Set-up and turns")
NO_FIELD = RULE.message("no-field", "There are no zones to clear.")


@RULE.decides(LayField)
def lay_field(decision: Decision, command: LayField) -> None:
    state, plan = decision.state, PLANS.get(command.kind)
    encounter = zones.encounter_named(state, command.encounter)
    if not ((old := list(zones.zones_of(state, encounter))) or plan):
        raise NO_FIELD()
    for name in old:
        decision.emit(ZoneRemoved(name, encounter))
    if not plan:
        return
    zones.lay_all(
        decision, (replace(each, party=each.party and bool(encounter)) for each in plan.zones), encounter
    )
    if encounter:
        _prepare_places(decision, plan, encounter)
    else:
        _put_everyone(decision, plan)


def _post(plan: Plan, sheet: Sheet, weapon: Weapon) -> str:
    return plan.shooters if weapon.attack != "melee" else plan.lurkers if sheet.hidden else plan.fighters


def _put_everyone(decision: Decision, plan: Plan) -> None:
    """Where there is no party, the first side has its place."""
    state, posts = decision.state, {}
    everyone = placing.present(state)
    first = next((who for who in everyone if is_friend(state, who)), everyone[0] if everyone else None)
    for who in everyone:
        is_ours = first is not None and are_allies(state, first, who)
        posts[who.name] = plan.zones[0].name if is_ours else _post(plan, who.sheet, in_hand(state, who))
    for zone in plan.zones:
        placing.put(decision, (who for who in everyone if posts[who.name] == zone.name), zone.name)


def _prepare_places(decision: Decision, plan: Plan, encounter: str) -> None:
    state = decision.state
    for member in state.encounters[encounter.casefold()].members:
        weapon = weapons(state)[member.sheet.weapon or DEFAULT_WEAPON]
        zone = (
            plan.zones[0].name
            if is_a_friendly_side(state, member.sheet.side)
            else _post(plan, member.sheet, weapon)
        )
        decision.emit(CombatantPrepared(encounter, replace(member, zone=zone)))
