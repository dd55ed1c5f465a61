"""The actions that only cost activity: moving, handling weapons, staunching, readying."""

from core.basics.weapons import in_hand, known_weapon
from core.engine.decision import Decision
from core.engine.registry import decides, folds
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import COSTS, PACE_COSTS, acting, actor_of, hastened, pay, require_standing
from core.rules.conditions import stun, tasks
from core.rules.turns.initiative import require_fight
from events.combat.activity import (
    Abandon,
    ActionReadied,
    Deed,
    FootingChanged,
    Forfeit,
    GoProne,
    Load,
    Move,
    Ready,
    Spend,
    Stand,
    Staunch,
    Task,
    TaskEnded,
    WeaponEmptied,
    WeaponLoaded,
    WeaponWielded,
    Wield,
)
from events.errors import Refusal

FOOTING_COST = 25
STAUNCHING_A_POINT = 200
_WITHOUT_A_ROLL: tuple[Deed, ...] = ("draw", "shift", "sheathe", "pick-up", "drop", "eat", "drink", "power")


@folds(FootingChanged)
def _footing_changed(state: State, event: FootingChanged) -> None:
    state.combatants[event.name].prone = event.prone


@folds(WeaponLoaded)
def _loaded(state: State, event: WeaponLoaded) -> None:
    who = state.combatants[event.name]
    who.empty = tuple(weapon for weapon in who.empty if weapon != event.weapon)


@folds(WeaponEmptied)
def _emptied(state: State, event: WeaponEmptied) -> None:
    state.combatants[event.name].empty += (event.weapon,)


@folds(WeaponWielded)
def _wielded(state: State, event: WeaponWielded) -> None:
    state.combatants[event.name].weapon = event.weapon


@decides(Move)
def move(decision: Decision, command: Move) -> None:
    require_fight(decision.state)
    who = acting(decision, command)
    require_standing(who)
    pay(decision, who, PACE_COSTS[command.pace], command.pace)


@decides(Stand)
def stand(decision: Decision, command: Stand) -> None:
    _change_footing(decision, acting(decision, command), prone=False)


@decides(GoProne)
def go_prone(decision: Decision, command: GoProne) -> None:
    _change_footing(decision, acting(decision, command), prone=True)


def _change_footing(decision: Decision, who: Combatant, *, prone: bool) -> None:
    if who.prone == prone:
        raise Refusal(f"{who.name} is already {'prone' if prone else 'standing'}.")
    pay(decision, who, FOOTING_COST, "prone" if prone else "stand")
    stun.set_footing(decision, who, prone=prone)


@decides(Load)
def load(decision: Decision, command: Load) -> None:
    who = acting(decision, command)
    weapon = in_hand(decision.state, who)
    if weapon.name not in who.empty:
        raise Refusal(f"{who.name}'s {weapon.name} {'is loaded' if weapon.load else 'needs no loading'}.")
    if weapon.load > FULL_ACTIVITY:
        tasks.begin(decision, who, Task("load", weapon.load, weapon.name))
    else:
        pay(decision, who, weapon.load, "load")
        decision.emit(WeaponLoaded(who.name, weapon.name))


@decides(Wield)
def wield(decision: Decision, command: Wield) -> None:
    who = acting(decision, command)
    weapon = known_weapon(decision.state, command.weapon)
    if weapon.name == who.weapon:
        raise Refusal(f"{who.name} already wields that ({weapon.name}).")
    deeds: list[Deed] = ["sheathe"] if command.sheathe else []
    if weapon.hands:
        deeds.append("pick-up" if command.pick_up else "draw")
    for deed in deeds or ["drop"]:
        pay(decision, who, COSTS[deed], deed)
    decision.emit(WeaponWielded(who.name, weapon.name))


def _priced(deed: Deed | int) -> tuple[str, int]:
    return ("an action", deed) if isinstance(deed, int) else (deed, COSTS[deed])


@decides(Spend)
def spend(decision: Decision, command: Spend) -> None:
    require_fight(decision.state)
    who = acting(decision, command)
    what, normal = _priced(command.what)
    if command.cost is not None and what in _WITHOUT_A_ROLL:
        raise Refusal(f"Only an action with a roll can be hastened, and {what} has none. Leave out `cost=`.")
    cost = hastened(normal, command.cost)
    if normal > FULL_ACTIVITY:
        tasks.begin(decision, who, Task(what, cost))
    else:
        pay(decision, who, cost, what)
    if cost < normal:
        decision.advise(f"Haste puts its roll at −{normal - cost}.")


@decides(Forfeit)
def forfeit(decision: Decision, command: Forfeit) -> None:
    require_fight(decision.state)
    who = actor_of(decision, command)
    what, cost = _priced(command.what)
    pay(decision, who, min(cost, who.activity), f"{what}, forfeited")


@decides(Abandon)
def abandon(decision: Decision, command: Abandon) -> None:
    who = actor_of(decision, command)
    if not who.task:
        raise Refusal(f"{who.name} has no action under way that spans rounds.")
    decision.emit(TaskEnded(who.name, who.task.what, "abandoned", who.paid))


@decides(Staunch)
def staunch(decision: Decision, command: Staunch) -> None:
    state = decision.state
    patient = state.living(command.name)
    if not patient.bleed:
        raise Refusal(f"{patient.name} is not bleeding.")
    who = acting(decision, command)
    points = min(command.points or (1 if state.round else patient.bleed), patient.bleed)
    tasks.begin(decision, who, Task("staunch", STAUNCHING_A_POINT * points, patient.name, points))


@decides(Ready)
def ready(decision: Decision, command: Ready) -> None:
    require_fight(decision.state)
    if command.interrupt or not command.trigger.strip():
        raise Refusal(
            'An action is readied in one\'s own turn, with its trigger: `ready "when the door opens"`.'
        )
    decision.emit(ActionReadied(acting(decision, command).name, command.trigger))
