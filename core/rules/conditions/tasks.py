"""Actions that span rounds: begun with what is left, paid as activations begin, and done when paid."""

from collections.abc import Container

from core.basics.field.position import are_apart
from core.engine.decision import Decision
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ACTIVATION_BEGINS, FIGHTING_STOPS, OTHERS_RETIRE
from core.machines.stun import STUN_EFFECTS
from events.combat.activity import Task, TaskBegun, TaskEnded, TaskPaid, WeaponLoaded
from events.combat.turns import FightEnded, RoundBegan
from events.conditions.health import BleedingChanged

RULE = Rule("tasks")
BUSY = RULE.message("busy", "{name} is still busy ({task}).", "`abandon` that first.")


@RULE.folds(TaskBegun)
def _begun(state: State, event: TaskBegun) -> None:
    who = state.combatants[event.name]
    who.task, who.owed, who.paid = event.task, event.task.cost, 0


@RULE.folds(TaskPaid)
def _paid(state: State, event: TaskPaid) -> None:
    who = state.combatants[event.name]
    who.activity -= event.amount
    who.paid += event.amount
    who.owed = event.owed


@RULE.folds(TaskEnded)
def _ended(state: State, event: TaskEnded) -> None:
    who = state.combatants[event.name]
    who.activity += event.refund
    who.task, who.owed, who.paid = None, 0, 0


@RULE.clears(RoundBegan, FightEnded)
def _payments(who: Combatant) -> None:
    who.paid = 0


def busy(who: Combatant) -> RuleRefusal | None:
    return BUSY(name=who.name, task=who.task.what) if who.task else None


def begin(decision: Decision, who: Combatant, task: Task) -> None:
    refuse(busy(who))
    if not decision.state.round:  # outside a fight, nobody counts activity
        _complete(decision, who, task)
        return
    decision.emit(TaskBegun(who.name, task))
    _pay(decision, who, task)


@RULE.on(ACTIVATION_BEGINS, order=20)
def work_on(decision: Decision, who: Combatant) -> None:
    """Pay further, in one's own activation. A stun puts that off until it is resisted."""
    if not (who.task and who.name == decision.state.active and STUN_EFFECTS[who.stun].may_act):
        return
    if who.task.has_patient and are_apart(who, decision.state.combatants[who.task.target]):
        cancel(decision, who)
    else:
        _pay(decision, who, who.task)


def cancellation(who: Combatant) -> tuple[TaskEnded, ...]:
    return (TaskEnded(who.name, who.task.what, "cancelled"),) if who.task else ()


@RULE.on(FIGHTING_STOPS, order=10)
def cancel(decision: Decision, who: Combatant) -> None:
    decision.meet(who, cancellation(who))


@RULE.on(OTHERS_RETIRE, order=10)
def _lose_the_patient(decision: Decision, who: Combatant, names: Container[str]) -> None:
    if who.task and who.task.has_patient and who.task.target in names:
        cancel(decision, who)


def _pay(decision: Decision, who: Combatant, task: Task) -> None:
    if amount := min(who.owed, who.activity):
        decision.emit(TaskPaid(who.name, task.what, amount, who.owed - amount))
    if not who.owed:
        _complete(decision, who, task)


def _complete(decision: Decision, who: Combatant, task: Task) -> None:
    decision.emit(TaskEnded(who.name, task.what, "done"))
    if task.what == "load":
        decision.emit(WeaponLoaded(who.name, task.target))
    elif task.what == "staunch":
        patient = decision.state.combatants[task.target]
        if patient.alive and (stopped := min(task.points, patient.bleed)):
            decision.emit(BleedingChanged(patient.name, -stopped, patient.bleed - stopped))
