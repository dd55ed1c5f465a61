"""Moving, standing up and going prone."""

from collections.abc import Iterator

from core.basics.field import ways
from core.basics.field.position import advised_approach
from core.basics.field.ways import Way
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import PACE_COSTS, acting, cannot_move, no_fight, pay, possible
from core.rules.conditions import stun
from events.base import Action
from events.combat.activity import PACES, FootingChanged, GoProne, Move, Stand
from events.setup.field import Disengaged, Moved

RULE = Rule("movement", "Actions", topic="Activity")
STANDING_UP = RULE.number("cost-stand", 25, "the activity for standing up", 0, FULL_ACTIVITY)
GOING_PRONE = RULE.number("cost-prone", 25, "the activity for going prone", 0, FULL_ACTIVITY)

ALREADY_PRONE = RULE.message("already-prone", "{name} is already prone.")
ALREADY_THERE = RULE.message("already-there", "{name} is already in {zone}.")
NOT_PLACED = RULE.message("not-placed", "{name} is not on the field.", "Use `place` first.")
ALREADY_STANDING = RULE.message("already-standing", "{name} is already standing.")


@RULE.folds(FootingChanged)
def _footing_changed(state: State, event: FootingChanged) -> None:
    state.combatants[event.name].prone = event.prone


@RULE.decides(Move)
def move(decision: Decision, command: Move) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    refuse(cannot_move(who))
    if not command.to:
        pay(decision, who, PACE_COSTS[command.pace].of(decision.state), command.pace)
        if who.engaged and not decision.predates(3):
            decision.emit(Disengaged(who.name))
        return
    way, why_not = _way_for(decision.state, who, ways.zone_called(decision.state.zones, command.to))
    decision.enforce(who, why_not)
    pace = max(command.pace, ways.pace_for(decision.state, way.links), key=PACES.index)
    pay(decision, who, PACE_COSTS[pace].of(decision.state), pace)
    decision.emit(Moved(who.name, way.zones))


def _way_for(state: State, who: Combatant, zone: str) -> tuple[Way, RuleRefusal | None]:
    if who.zone in ("", zone):
        return Way(0, ()), ALREADY_THERE(name=who.name, zone=zone) if who.zone else NOT_PLACED(name=who.name)
    return advised_approach(state, who, zone)


@RULE.enumerates(Move)
def _moves(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for pace, cost in PACE_COSTS.items():
        yield possible(state, who, Move(pace), cannot_move(who), cost=cost.of(state), needs_fight=True)
    for zone in state.zones if who.zone else ():
        if zone != who.zone:
            yield possible_move(state, who, zone)


def possible_move(state: State, who: Combatant, zone: str) -> PossibleAction:
    way, why_not = ways.approach(state, who, zone)
    cost = PACE_COSTS[ways.pace_for(state, way.links)].of(state)
    return possible(state, who, Move(to=zone), cannot_move(who) or why_not, cost=cost, needs_fight=True)


def _same_footing(who: Combatant, *, prone: bool) -> RuleRefusal | None:
    return (ALREADY_PRONE if prone else ALREADY_STANDING)(name=who.name) if who.prone == prone else None


@RULE.decides(Stand)
def stand(decision: Decision, command: Stand) -> None:
    _change_footing(decision, command, prone=False)


@RULE.decides(GoProne)
def go_prone(decision: Decision, command: GoProne) -> None:
    _change_footing(decision, command, prone=True)


def _change_footing(decision: Decision, command: Action, *, prone: bool) -> None:
    who = acting(decision, command)
    refuse(_same_footing(who, prone=prone))
    pay(decision, who, (GOING_PRONE if prone else STANDING_UP).of(decision.state), command.verb())
    stun.set_footing(decision, who, prone=prone)


@RULE.enumerates(Stand)
def _standing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(state, who, Stand(), _same_footing(who, prone=False), cost=STANDING_UP.of(state))


@RULE.enumerates(GoProne)
def _going_prone(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(state, who, GoProne(), _same_footing(who, prone=True), cost=GOING_PRONE.of(state))
