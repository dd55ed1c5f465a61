"""Spending activity on anything else: a named or priced action, staunching, and readying."""

from collections.abc import Iterator

from core.basics.field.position import not_beside
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import (
    COSTS,
    acting,
    actor_of,
    haste_term,
    hastened,
    may_interrupt,
    no_fight,
    pay,
    possible,
)
from core.rules.conditions import tasks
from events.base import Action
from events.combat.activity import (
    Abandon,
    ActionReadied,
    Deed,
    Forfeit,
    Ready,
    Spend,
    Staunch,
    Task,
    TaskEnded,
)

_WITHOUT_A_ROLL: tuple[Deed, ...] = ("draw", "shift", "sheathe", "pick-up", "drop", "eat", "drink", "power")

RULE = Rule("activity", "Actions", topic="Activity")
STAUNCHING = RULE.number("cost-staunch", 200, "the activity for staunching a point of bleeding", 1)

HASTE_WITHOUT_ROLL = RULE.message(
    "haste-without-roll",
    "Only an action with a roll can be hastened, and {action} has none.",
    "Leave out `cost=`.",
)
HASTE_PENALTY = RULE.message("haste-penalty", "Haste puts its roll at −{penalty}.")
NO_TASK = RULE.message("no-task", "{name} has no action under way that spans rounds.")
NOT_BLEEDING = RULE.message("not-bleeding", "{name} is not bleeding.")
BAD_READY = RULE.message(
    "bad-ready",
    "An action is readied in one's own turn, with its trigger.",
    'For example: `ready "when the door opens"`',
)


def possible_task(
    state: State,
    who: Combatant,
    command: Action,
    why_not: RuleRefusal | None,
    cost: int,
    *,
    needs_fight: bool = False,
) -> PossibleAction:
    """What costs more than a round is begun with whatever activity is left."""
    if cost <= FULL_ACTIVITY:
        return possible(state, who, command, why_not, cost=cost, needs_fight=needs_fight)
    begun = possible(state, who, command, why_not or tasks.busy(who), needs_fight=needs_fight)
    return begun._replace(cost=cost if state.round else 0)


def _priced(state: State, deed: Deed | int) -> tuple[str, int]:
    """What the action is stored as, which must not be reworded, and its cost."""
    return ("an action", deed) if isinstance(deed, int) else (deed, COSTS[deed].of(state))


@RULE.decides(Spend)
def spend(decision: Decision, command: Spend) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    what, normal = _priced(decision.state, command.what)
    if command.cost is not None and what in _WITHOUT_A_ROLL:
        raise HASTE_WITHOUT_ROLL(action=what)
    cost = hastened(decision.state, normal, command.cost)
    if normal > FULL_ACTIVITY:
        tasks.begin(decision, who, Task(what, cost))
    else:
        pay(decision, who, cost, what)
    if haste := haste_term(decision.state, normal, cost).value:
        decision.advise(HASTE_PENALTY.say(penalty=-haste))


@RULE.enumerates(Spend)
def _spending(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for deed, cost in COSTS.items():
        yield possible_task(state, who, Spend(deed), None, cost.of(state), needs_fight=True)


@RULE.decides(Forfeit)
def forfeit(decision: Decision, command: Forfeit) -> None:
    refuse(no_fight(decision.state))
    who = actor_of(decision, command)
    what, cost = _priced(decision.state, command.what)
    pay(decision, who, min(cost, who.activity), f"{what}, forfeited")


@RULE.enumerates(Forfeit)
def _forfeiting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(
        Forfeit("attack", actor=who.name), no_fight(state), min(COSTS["attack"].of(state), who.activity)
    )


@RULE.decides(Abandon)
def abandon(decision: Decision, command: Abandon) -> None:
    who = actor_of(decision, command)
    if not who.task:
        raise NO_TASK(name=who.name)
    decision.emit(TaskEnded(who.name, who.task.what, "abandoned", who.paid))


@RULE.enumerates(Abandon)
def _abandoning(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(Abandon(actor=who.name), None if who.task else NO_TASK(name=who.name))


@RULE.decides(Staunch)
def staunch(decision: Decision, command: Staunch) -> None:
    state = decision.state
    patient = state.living(command.name)
    if not patient.bleed:
        raise NOT_BLEEDING(name=patient.name)
    who = acting(decision, command)
    decision.enforce(who, not_beside(who, patient))
    points = min(command.points or (1 if state.round else patient.bleed), patient.bleed)
    tasks.begin(decision, who, Task("staunch", STAUNCHING.of(state) * points, patient.name, points))


@RULE.enumerates(Staunch)
def _staunching(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for patient in state.survivors():
        if patient.bleed:
            action = possible_task(
                state, who, Staunch(patient.name), not_beside(who, patient), STAUNCHING.of(state)
            )
            yield action._replace(limit=patient.bleed)


@RULE.decides(Ready)
def ready(decision: Decision, command: Ready) -> None:
    refuse(no_fight(decision.state))
    if command.interrupt or not command.trigger.strip():
        raise BAD_READY()
    decision.emit(ActionReadied(acting(decision, command).name, command.trigger))


@RULE.enumerates(Ready)
def _readying(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    if not may_interrupt(state, who):
        yield possible(state, who, Ready("when the chance comes"), needs_fight=True)
