"""The weapon that an attack is made with, and what using it costs."""

from msgspec.structs import replace

from core.basics import skills
from core.basics.blow import Blow
from core.basics.weapons import NO_SUCH_WEAPON, ability_called, weapons
from core.engine.decision import Requirements
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.abilities import using
from core.rules.actions.acting import (
    ATTACK_COSTS,
    COSTS,
    bad_haste,
    haste_term,
    payment,
)
from core.rules.actions.checks import lacks_skill
from core.rules.attack import area
from events.combat.abilities import Ability
from events.combat.activity import AmmoSpent, WeaponEmptied, WeaponLoaded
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


NO_AMMO = RULE.message(
    "no-ammo", "{name} has no ammunition left.", "Give more with `edit NAME ammo=N`", forcible=True
)


@RULE.folds(AmmoSpent)
def _ammo_spent(state: State, event: AmmoSpent) -> None:
    who = state.combatants[event.name]
    who.sheet = replace(who.sheet, ammo=event.left)


def is_out_of_ammo(who: Combatant, weapon: Weapon) -> bool:
    return who.sheet.ammo == 0 and weapon.kind == "ranged"


def usual_cost(state: State, who: Combatant, weapon: Weapon, ability: Ability | None = None) -> int:
    if ability and ability.cost is not None:
        return ability.cost
    if weapon.attack == "melee":
        return COSTS["attack"].of(state) // (who.sheet.attacks or 1)
    return ATTACK_COSTS[weapon.attack].of(state)


def unusable_weapon(state: State, blow: Blow) -> RuleRefusal | None:
    who, weapon, named = blow.attacker, blow.weapon, blow.command.weapon
    if named and named not in weapons(state):
        return NO_SUCH_WEAPON(name=named)
    if blow.command.ability and (
        refusal := using.of_the_wrong_kind(state, blow.command.ability, attack=True)
    ):
        return refusal
    if (named or blow.command.ability) and weapon.hands and weapon.name != who.weapon:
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
    if ability := ability_called(state, command.ability) if command.ability else None:
        yield from using.spending(who, ability)
    if (ammo := who.sheet.ammo) is not None and weapon.kind == "ranged":
        yield AmmoSpent(who.name, ammo - 1) if ammo else NO_AMMO(name=who.name)
    cost = normal = usual_cost(state, who, weapon, ability)
    if command.cost is not None:
        yield bad_haste(state, normal, command.cost)
        cost = command.cost or normal
    if weapon.name in who.empty:
        if weapon.load + cost > who.activity:
            yield NO_TIME_TO_LOAD(name=who.name, weapon=weapon.name, cost=weapon.load + cost)
        yield from payment(state, who, min(weapon.load, who.activity), "load")
        yield WeaponLoaded(who.name, weapon.name)
    if not blow.free:
        yield from payment(state, who, cost, "attack", normal)
        if cost != normal:
            blow.terms.append(haste_term(state, normal, cost))
    if weapon.load:
        yield WeaponEmptied(who.name, weapon.name)
