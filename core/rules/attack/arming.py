"""The weapon that an attack is made with, and what using it costs."""

from core.basics import skills
from core.basics.blow import Blow
from core.basics.weapons import NO_SUCH_WEAPON, weapons
from core.engine.decision import Requirements
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.actions.acting import (
    COSTS,
    bad_haste,
    payment,
)
from core.rules.actions.checks import lacks_skill
from core.rules.attack import area
from events.combat.activity import WeaponEmptied, WeaponLoaded
from events.dice import Term
from events.setup.equipment import Weapon

RULE = Rule("arming")
NEEDS_A_HAND = RULE.message(
    "needs-a-hand", "The {weapon} needs a hand, and {name} is not holding it.", "Use `wield {weapon}` first."
)
NO_TIME_TO_LOAD = RULE.message(
    "no-time-to-load",
    "{name}'s {weapon} is empty, and loading and shooting take {cost}.",
    "Use `load`",
    forcible=True,
)


def usual_cost(who: Combatant, weapon: Weapon) -> int:
    if weapon.attack == "melee":
        return COSTS["attack"] // (who.sheet.attacks or 1)
    return COSTS["attack" if weapon.attack == "thrown" else "ranged-attack"]


def unusable_weapon(state: State, blow: Blow) -> RuleRefusal | None:
    who, weapon, named = blow.attacker, blow.weapon, blow.command.weapon
    if named and named not in weapons(state):
        return NO_SUCH_WEAPON(name=named)
    if named and weapon.hands and weapon.name != who.weapon:
        return NEEDS_A_HAND(name=who.name, weapon=weapon.name)
    if weapon.attack == "spell" and not skills.training(who.sheet, weapon):
        refusal = lacks_skill(who, skill := skills.usual_skill(weapon))
        return refusal and refusal.advising(f"Add it with `edit NAME skill.{skill}=N`.")
    return None


def paying(state: State, blow: Blow) -> Requirements:
    command, who, weapon = blow.command, blow.attacker, blow.weapon
    if command.one_roll or command.also:
        yield area.out_of_place(blow)
    if command.also:
        blow.terms += area.haste_terms(who)
        return
    cost = normal = usual_cost(who, weapon)
    if command.cost is not None:
        yield bad_haste(normal, command.cost)
        cost = command.cost or normal
    if weapon.name in who.empty:
        if weapon.load + cost > who.activity:
            yield NO_TIME_TO_LOAD(name=who.name, weapon=weapon.name, cost=weapon.load + cost)
        yield from payment(state, who, min(weapon.load, who.activity), "load")
        yield WeaponLoaded(who.name, weapon.name)
    if not blow.free:
        yield from payment(state, who, cost, "attack", normal)
        if cost != normal:
            blow.terms.append(Term("haste", cost - normal))
    if weapon.load:
        yield WeaponEmptied(who.name, weapon.name)
