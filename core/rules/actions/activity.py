"""The actions that only cost activity: moving, handling weapons, staunching, readying."""

from collections.abc import Iterator

from core.basics.weapons import in_hand, known_weapon, weapons
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import (
    COSTS,
    PACE_COSTS,
    acting,
    actor_of,
    hastened,
    may_interrupt,
    must_stand,
    no_fight,
    pay,
    possible,
)
from core.rules.conditions import stun, tasks
from events.base import Action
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
from events.combat.turns import FightStarted
from events.setup.equipment import Weapon

FOOTING_COST = 25
STAUNCHING_A_POINT = 200
_WITHOUT_A_ROLL: tuple[Deed, ...] = ("draw", "shift", "sheathe", "pick-up", "drop", "eat", "drink", "power")

RULE = Rule("activity", "Actions")
ALREADY_PRONE = RULE.message("already-prone", "{name} is already prone.")
ALREADY_STANDING = RULE.message("already-standing", "{name} is already standing.")
ALREADY_LOADED = RULE.message("already-loaded", "{name}'s {weapon} is loaded.")
NEEDS_NO_LOADING = RULE.message("needs-no-loading", "{name}'s {weapon} needs no loading.")
ALREADY_WIELDED = RULE.message("already-wielded", "{name} already wields that ({weapon}).")
HASTE_WITHOUT_ROLL = RULE.message(
    "haste-without-roll",
    "Only an action with a roll can be hastened, and {action} has none.",
    "Leave out `cost=`.",
)
HASTE_PENALTY = RULE.message("haste-penalty", "Haste puts its roll at −{penalty}.")
NO_TASK = RULE.message("no-task", "{name} has no action under way that spans rounds.")
NOT_BLEEDING = RULE.message("not-bleeding", "{name} is not bleeding.")
BAD_READY = RULE.message(
    "bad-ready", 'An action is readied in one\'s own turn, with its trigger: `ready "when the door opens"`.'
)


@RULE.folds(FootingChanged)
def _footing_changed(state: State, event: FootingChanged) -> None:
    state.combatants[event.name].prone = event.prone


@RULE.folds(WeaponLoaded)
def _loaded(state: State, event: WeaponLoaded) -> None:
    who = state.combatants[event.name]
    who.empty = tuple(weapon for weapon in who.empty if weapon != event.weapon)


@RULE.folds(WeaponEmptied)
def _emptied(state: State, event: WeaponEmptied) -> None:
    state.combatants[event.name].empty += (event.weapon,)


@RULE.folds(WeaponWielded)
def _wielded(state: State, event: WeaponWielded) -> None:
    state.combatants[event.name].weapon = event.weapon


@RULE.clears(FightStarted)
def _empty_weapons(who: Combatant) -> None:
    who.empty = ()


@RULE.decides(Move)
def move(decision: Decision, command: Move) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    refuse(must_stand(who))
    pay(decision, who, PACE_COSTS[command.pace], command.pace)


@RULE.offers(Move)
def _moves(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for pace, cost in PACE_COSTS.items():
        yield possible(state, who, Move(pace), must_stand(who), cost=cost, needs_fight=True)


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
    pay(decision, who, FOOTING_COST, command.verb())
    stun.set_footing(decision, who, prone=prone)


@RULE.offers(Stand)
def _standing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(state, who, Stand(), _same_footing(who, prone=False), cost=FOOTING_COST)


@RULE.offers(GoProne)
def _going_prone(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(state, who, GoProne(), _same_footing(who, prone=True), cost=FOOTING_COST)


def _nothing_to_load(who: Combatant, weapon: Weapon) -> RuleRefusal | None:
    message = ALREADY_LOADED if weapon.load else NEEDS_NO_LOADING
    return None if weapon.name in who.empty else message(name=who.name, weapon=weapon.name)


@RULE.decides(Load)
def load(decision: Decision, command: Load) -> None:
    who = acting(decision, command)
    weapon = in_hand(decision.state, who)
    refuse(_nothing_to_load(who, weapon))
    if weapon.load > FULL_ACTIVITY:
        tasks.begin(decision, who, Task("load", weapon.load, weapon.name))
    else:
        pay(decision, who, weapon.load, "load")
        decision.emit(WeaponLoaded(who.name, weapon.name))


@RULE.offers(Load)
def _loading(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    weapon = in_hand(state, who)
    yield _possibly_a_task(state, who, Load(), _nothing_to_load(who, weapon), weapon.load)


def _possibly_a_task(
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


def _handling(command: Wield, weapon: Weapon) -> list[Deed]:
    deeds: list[Deed] = ["sheathe"] if command.sheathe else []
    if weapon.hands:
        deeds.append("pick-up" if command.pick_up else "draw")
    return deeds or ["drop"]


@RULE.decides(Wield)
def wield(decision: Decision, command: Wield) -> None:
    who = acting(decision, command)
    weapon = known_weapon(decision.state, command.weapon)
    if weapon.name == who.weapon:
        raise ALREADY_WIELDED(name=who.name, weapon=weapon.name)
    for deed in _handling(command, weapon):
        pay(decision, who, COSTS[deed], deed)
    decision.emit(WeaponWielded(who.name, weapon.name))


@RULE.offers(Wield)
def _wielding(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for name, weapon in weapons(state).items():
        if name != who.weapon:
            command = Wield(name)
            yield possible(state, who, command, cost=sum(COSTS[deed] for deed in _handling(command, weapon)))


def _priced(deed: Deed | int) -> tuple[str, int]:
    return ("an action", deed) if isinstance(deed, int) else (deed, COSTS[deed])


@RULE.decides(Spend)
def spend(decision: Decision, command: Spend) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    what, normal = _priced(command.what)
    if command.cost is not None and what in _WITHOUT_A_ROLL:
        raise HASTE_WITHOUT_ROLL(action=what)
    cost = hastened(normal, command.cost)
    if normal > FULL_ACTIVITY:
        tasks.begin(decision, who, Task(what, cost))
    else:
        pay(decision, who, cost, what)
    if cost < normal:
        decision.advise(HASTE_PENALTY.say(penalty=normal - cost))


@RULE.offers(Spend)
def _spending(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for deed, cost in COSTS.items():
        yield _possibly_a_task(state, who, Spend(deed), None, cost, needs_fight=True)


@RULE.decides(Forfeit)
def forfeit(decision: Decision, command: Forfeit) -> None:
    refuse(no_fight(decision.state))
    who = actor_of(decision, command)
    what, cost = _priced(command.what)
    pay(decision, who, min(cost, who.activity), f"{what}, forfeited")


@RULE.offers(Forfeit)
def _forfeiting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(
        Forfeit("attack", actor=who.name), no_fight(state), min(COSTS["attack"], who.activity)
    )


@RULE.decides(Abandon)
def abandon(decision: Decision, command: Abandon) -> None:
    who = actor_of(decision, command)
    if not who.task:
        raise NO_TASK(name=who.name)
    decision.emit(TaskEnded(who.name, who.task.what, "abandoned", who.paid))


@RULE.offers(Abandon)
def _abandoning(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(Abandon(actor=who.name), None if who.task else NO_TASK(name=who.name))


@RULE.decides(Staunch)
def staunch(decision: Decision, command: Staunch) -> None:
    state = decision.state
    patient = state.living(command.name)
    if not patient.bleed:
        raise NOT_BLEEDING(name=patient.name)
    who = acting(decision, command)
    points = min(command.points or (1 if state.round else patient.bleed), patient.bleed)
    tasks.begin(decision, who, Task("staunch", STAUNCHING_A_POINT * points, patient.name, points))


@RULE.offers(Staunch)
def _staunching(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for patient in state.survivors():
        if patient.bleed:
            action = _possibly_a_task(state, who, Staunch(patient.name), None, STAUNCHING_A_POINT)
            yield action._replace(limit=patient.bleed)


@RULE.decides(Ready)
def ready(decision: Decision, command: Ready) -> None:
    refuse(no_fight(decision.state))
    if command.interrupt or not command.trigger.strip():
        raise BAD_READY()
    decision.emit(ActionReadied(acting(decision, command).name, command.trigger))


@RULE.offers(Ready)
def _readying(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    if not may_interrupt(state, who):
        yield possible(state, who, Ready("when the chance comes"), needs_fight=True)
