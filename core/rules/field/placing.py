"""Where each combatant stands: by the GM's word, or once it has moved."""

from collections.abc import Container, Iterable, Sequence

from core.basics.field import engagement, ways
from core.basics.field.position import are_apart
from core.basics.options import in_party, is_friend
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from events.combat.turns import FightEnded
from events.setup.field import Disengaged, Moved, Placed, PutOnField
from events.text import a_few

RULE = Rule("placing", "Set-up and turns")
NOWHERE_GIVEN = RULE.message(
    "nowhere-given",
    "Either give a zone, or take them off the field.",
    "For example: `place NAME road`, or `place NAME off`.",
)
OVERFULL = RULE.message("overfull", "That is more of a side than the {holds} that {zone} holds.")
NOT_PLACED = RULE.message("left-unplaced", "Not on the field, and so in reach of everyone: {label}.")
PARTY_UNSEEN = RULE.message("party-in-a-hidden-zone", "The players are not shown {zone} while it is hidden.")


@RULE.folds(Placed)
def _placed(state: State, event: Placed) -> None:
    """Those who are put somewhere together stay engaged."""
    zone = event.zone and state.zones[event.zone].name
    moving = [who for name in event.names if (who := state.combatants[name]).zone != zone]
    for who in moving:
        engagement.take_off_the_field(who)
        who.zone = zone
    for who in moving:
        for other in [state.combatants[name] for name in who.engaged]:
            if not zone or are_apart(who, other):
                engagement.part(who, other)


@RULE.folds(Moved)
def _moved(state: State, event: Moved) -> None:
    who, turn = state.combatants[event.name], (state.round, state.nth)
    *passed, who.zone = (state.zones[name].name for name in event.way)
    who.came_from = passed[-1]
    who.passed, who.passed_in = (*(who.passed if who.passed_in == turn else ()), *passed), turn
    engagement.disengage(state, who)


@RULE.folds(Disengaged)
def _disengaged(state: State, event: Disengaged) -> None:
    engagement.disengage(state, state.combatants[event.name])


@RULE.clears(FightEnded)
def _where_it_stood(who: Combatant) -> None:
    engagement.take_off_the_field(who)
    who.engaged = ()


@RULE.decides(PutOnField)
def place(decision: Decision, command: PutOnField) -> None:
    if bool(command.zone) == command.off:
        raise NOWHERE_GIVEN()
    put(decision, map(decision.state.named, dict.fromkeys(command.names)), command.zone)


def put(decision: Decision, some: Iterable[Combatant], zone: str) -> None:
    state, placed = decision.state, list(some)
    if not placed:
        return
    decision.emit(Placed(tuple(who.name for who in placed), zone and ways.zone_called(state.zones, zone)))
    if not zone:
        return
    if not all(who.has_fallen or ways.has_room(state, who, zone) for who in placed):
        decision.advise(OVERFULL.say(zone=zone, holds=state.zones[zone].holds))
    if state.zones[zone].hidden and any(in_party(state, who) for who in placed):
        decision.advise(PARTY_UNSEEN.say(zone=zone))


def put_newcomers(decision: Decision, names: Sequence[str], zone: str) -> None:
    state = decision.state
    if zone:
        put(decision, map(state.named, names), zone)
    elif state.zones and any(who.zone for who in state.combatants.values()):
        decision.advise(NOT_PLACED.say(label=a_few(names)))


def present(state: State) -> list[Combatant]:
    return [who for who in state.survivors() if not who.left]


def put_the_party(decision: Decision, entrance: str, field: Container[str]) -> None:
    """Those of it, and of its allies, who are not on that field yet. In a fight, only the unplaced."""
    state = decision.state
    elsewhere = (who for who in present(state) if not who.zone or not (state.round or who.zone in field))
    put(decision, (who for who in elsewhere if is_friend(state, who)), entrance)
