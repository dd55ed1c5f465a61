"""Actions that span rounds: begun with what is left, paid as activations begin, and done when paid."""

from core.engine.decision import Decision
from core.engine.registry import folds
from core.engine.state import Combatant, State
from core.machines import STUN_EFFECTS
from events.combat.activity import Task, TaskBegun, TaskEnded, TaskPaid, WeaponLoaded
from events.conditions.health import BleedingChanged
from events.errors import Refusal


@folds(TaskBegun)
def _begun(state: State, event: TaskBegun) -> None:
    who = state.combatants[event.name]
    who.task, who.owed, who.paid = event.task, event.task.cost, 0


@folds(TaskPaid)
def _paid(state: State, event: TaskPaid) -> None:
    who = state.combatants[event.name]
    who.activity -= event.amount
    who.paid += event.amount
    who.owed = event.owed


@folds(TaskEnded)
def _ended(state: State, event: TaskEnded) -> None:
    who = state.combatants[event.name]
    who.activity += event.refund
    who.task, who.owed, who.paid = None, 0, 0


def begin(decision: Decision, who: Combatant, task: Task) -> None:
    if who.task:
        raise Refusal(f"{who.name} is still busy ({who.task.what}). `abandon` that first.")
    if not decision.state.round:  # nobody is counting
        _complete(decision, who, task)
        return
    decision.emit(TaskBegun(who.name, task))
    _pay(decision, who, task)


def work_on(decision: Decision, who: Combatant) -> None:
    """Pay further, in one's own activation. A stun puts that off until it is resisted."""
    if who.task and who.name == decision.state.active and STUN_EFFECTS[who.stun].may_act:
        _pay(decision, who, who.task)


def cancel(decision: Decision, who: Combatant) -> None:
    if who.task:
        decision.emit(TaskEnded(who.name, who.task.what, "cancelled"))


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
