"""The actions that only cost activity: moving, handling weapons, staunching, readying."""

from core.registry import decides, folds
from core.rules import stun, tasks
from core.rules.acting import COSTS, PACE_COSTS, acting, actor_of, hastened, pay, require_standing
from core.rules.initiative import require_fight
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from core.weapons import in_hand, known_weapon
from events.activity import (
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
def move(ruling: Ruling, command: Move) -> None:
    require_fight(ruling.state)
    who = acting(ruling, command)
    require_standing(who)
    pay(ruling, who, PACE_COSTS[command.pace], command.pace)


@decides(Stand)
def stand(ruling: Ruling, command: Stand) -> None:
    _change_footing(ruling, acting(ruling, command), prone=False)


@decides(GoProne)
def go_prone(ruling: Ruling, command: GoProne) -> None:
    _change_footing(ruling, acting(ruling, command), prone=True)


def _change_footing(ruling: Ruling, who: Combatant, *, prone: bool) -> None:
    if who.prone == prone:
        raise Refusal(f"{who.name} is already {'prone' if prone else 'standing'}.")
    pay(ruling, who, FOOTING_COST, "prone" if prone else "stand")
    stun.set_footing(ruling, who, prone=prone)


@decides(Load)
def load(ruling: Ruling, command: Load) -> None:
    who = acting(ruling, command)
    weapon = in_hand(ruling.state, who)
    if weapon.name not in who.empty:
        raise Refusal(f"{who.name}'s {weapon.name} {'is loaded' if weapon.load else 'needs no loading'}.")
    if weapon.load > FULL_ACTIVITY:
        tasks.begin(ruling, who, Task("load", weapon.load, weapon.name))
    else:
        pay(ruling, who, weapon.load, "load")
        ruling.emit(WeaponLoaded(who.name, weapon.name))


@decides(Wield)
def wield(ruling: Ruling, command: Wield) -> None:
    who = acting(ruling, command)
    weapon = known_weapon(ruling.state, command.weapon)
    if weapon.name == who.weapon:
        raise Refusal(f"{who.name} already wields that ({weapon.name}).")
    deeds: list[Deed] = ["sheathe"] if command.sheathe else []
    if weapon.hands:
        deeds.append("pick-up" if command.pick_up else "draw")
    for deed in deeds or ["drop"]:
        pay(ruling, who, COSTS[deed], deed)
    ruling.emit(WeaponWielded(who.name, weapon.name))


def _priced(deed: Deed | int) -> tuple[str, int]:
    return ("an action", deed) if isinstance(deed, int) else (deed, COSTS[deed])


@decides(Spend)
def spend(ruling: Ruling, command: Spend) -> None:
    require_fight(ruling.state)
    who = acting(ruling, command)
    what, normal = _priced(command.what)
    if command.cost is not None and what in _WITHOUT_A_ROLL:
        raise Refusal(f"Only an action with a roll can be hastened, and {what} has none. Leave out `cost=`.")
    cost = hastened(normal, command.cost)
    if normal > FULL_ACTIVITY:
        tasks.begin(ruling, who, Task(what, cost))
    else:
        pay(ruling, who, cost, what)
    if cost < normal:
        ruling.advise(f"Haste puts its roll at −{normal - cost}.")


@decides(Forfeit)
def forfeit(ruling: Ruling, command: Forfeit) -> None:
    require_fight(ruling.state)
    who = actor_of(ruling, command)
    what, cost = _priced(command.what)
    pay(ruling, who, min(cost, who.activity), f"{what}, forfeited")


@decides(Abandon)
def abandon(ruling: Ruling, command: Abandon) -> None:
    who = actor_of(ruling, command)
    if not who.task:
        raise Refusal(f"{who.name} has no action under way that spans rounds.")
    ruling.emit(TaskEnded(who.name, who.task.what, "abandoned", who.paid))


@decides(Staunch)
def staunch(ruling: Ruling, command: Staunch) -> None:
    state = ruling.state
    patient = state.living(command.name)
    if not patient.bleed:
        raise Refusal(f"{patient.name} is not bleeding.")
    who = acting(ruling, command)
    points = min(command.points or (1 if state.round else patient.bleed), patient.bleed)
    tasks.begin(ruling, who, Task("staunch", STAUNCHING_A_POINT * points, patient.name, points))


@decides(Ready)
def ready(ruling: Ruling, command: Ready) -> None:
    require_fight(ruling.state)
    if command.interrupt or not command.trigger.strip():
        raise Refusal(
            'An action is readied in one\'s own turn, with its trigger: `ready "when the door opens"`.'
        )
    ruling.emit(ActionReadied(acting(ruling, command).name, command.trigger))
