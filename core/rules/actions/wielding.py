"""Loading a weapon, and changing it for another."""

from collections.abc import Iterator

from core.basics.weapons import in_hand, known_weapon, weapons
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import COSTS, acting, pay, possible
from core.rules.actions.activity import possible_task
from core.rules.conditions import tasks
from events.combat.activity import Deed, Load, Task, WeaponEmptied, WeaponLoaded, WeaponWielded, Wield
from events.combat.turns import FightStarted
from events.setup.equipment import Weapon

RULE = Rule("wielding", "Actions")
ALREADY_LOADED = RULE.message("already-loaded", "{name}'s {weapon} is loaded.")
NEEDS_NO_LOADING = RULE.message("needs-no-loading", "{name}'s {weapon} needs no loading.")
ALREADY_WIELDED = RULE.message("already-wielded", "{name} already wields that ({weapon}).")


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
def _reload_all(who: Combatant) -> None:
    who.empty = ()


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


@RULE.enumerates(Load)
def _loading(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    weapon = in_hand(state, who)
    yield possible_task(state, who, Load(), _nothing_to_load(who, weapon), weapon.load)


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
        pay(decision, who, COSTS[deed].of(decision.state), deed)
    decision.emit(WeaponWielded(who.name, weapon.name))


@RULE.enumerates(Wield)
def _wielding(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for name, weapon in weapons(state).items():
        if name != who.weapon:
            command = Wield(name)
            cost = sum(COSTS[deed].of(state) for deed in _handling(command, weapon))
            yield possible(state, who, command, cost=cost)
