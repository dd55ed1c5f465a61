"""Actions that span rounds: begun with what is left, paid as activations begin, and done when paid."""

from core.machines import STUN_EFFECTS
from core.registry import folds
from core.ruling import Ruling
from core.state import Combatant, State
from events.activity import Task, TaskBegun, TaskEnded, TaskPaid, WeaponLoaded
from events.errors import Refusal
from events.health import BleedingChanged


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


def begin(ruling: Ruling, who: Combatant, task: Task) -> None:
    if who.task:
        raise Refusal(f"{who.name} is still busy ({who.task.what}). `abandon` that first.")
    if not ruling.state.round:  # nobody is counting
        _complete(ruling, who, task)
        return
    ruling.emit(TaskBegun(who.name, task))
    _pay(ruling, who, task)


def work_on(ruling: Ruling, who: Combatant) -> None:
    """Pay further, in one's own activation. A stun puts that off until it is resisted."""
    if who.task and who.name == ruling.state.active and STUN_EFFECTS[who.stun].may_act:
        _pay(ruling, who, who.task)


def cancel(ruling: Ruling, who: Combatant) -> None:
    if who.task:
        ruling.emit(TaskEnded(who.name, who.task.what, "cancelled"))


def _pay(ruling: Ruling, who: Combatant, task: Task) -> None:
    if amount := min(who.owed, who.activity):
        ruling.emit(TaskPaid(who.name, task.what, amount, who.owed - amount))
    if not who.owed:
        _complete(ruling, who, task)


def _complete(ruling: Ruling, who: Combatant, task: Task) -> None:
    ruling.emit(TaskEnded(who.name, task.what, "done"))
    if task.what == "load":
        ruling.emit(WeaponLoaded(who.name, task.target))
    elif task.what == "staunch":
        patient = ruling.state.combatants[task.target]
        if patient.alive and (stopped := min(task.points, patient.bleed)):
            ruling.emit(BleedingChanged(patient.name, -stopped, patient.bleed - stopped))
