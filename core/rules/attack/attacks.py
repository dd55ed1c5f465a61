"""An attack, from paying for it to what it inflicts; and the finishing blow."""

from core.basics.blow import Blow
from core.basics.figures import db_terms, ob_terms
from core.basics.options import option
from core.basics.weapons import in_hand
from core.engine.decision import Decision
from core.engine.extension import BLOW
from core.engine.registry import decides, folds, only_recorded
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.machines import STUN_EFFECTS
from core.notation import read_effects
from core.rules.actions.acting import (
    COSTS,
    acting,
    haste_advice,
    hastened,
    pace_terms,
    pay,
    require_standing,
    unable,
)
from core.rules.actions.checks import SUCCESS_FROM, roll_modifiers
from core.rules.attack import criticals, damage, defence, harm, reactions
from core.rules.conditions import stun
from events.combat.activity import WeaponEmptied, WeaponLoaded
from events.combat.attacks import Attack, AttackResolved, Finish, FinishingBlowStruck, Harm
from events.combat.criticals import BonusChanged
from events.combat.defence import Charged, CounterEarned, CounterEnded
from events.conditions.effects import Effects
from events.dice import Term
from events.errors import Refusal

POSITIONS = ("flank", "rear", "surprised")

only_recorded(FinishingBlowStruck)


@folds(AttackResolved)
def _resolved(state: State, event: AttackResolved) -> None:
    attacker = state.combatants[event.name]
    attacker.attacked, attacker.area_attack = True, event.area
    state.combatants[event.target].last_attacker = event.name


@decides(Attack)
def attack(decision: Decision, command: Attack) -> None:
    typed_effects = read_effects(command.effect) if command.effect else None
    blow = wind_up(decision, command)
    _strike(decision, blow, typed_effects)
    if blow.earns_counter and blow.target.alive and not unable(blow.target):
        decision.emit(CounterEarned(blow.target.name, blow.attacker.name))


def wind_up(decision: Decision, command: Attack) -> Blow:
    """All that comes before the attacker's roll."""
    blow = _declare(decision, command)
    for hook in BLOW.hooks(decision.state):
        hook(decision, blow)
    blow.terms[:0] = _offence(decision, blow)
    _pay(decision, blow)
    stun.close_offer(decision, blow.target)
    blow.terms += _target_terms(decision.state, blow)
    defence.defend(decision, blow)
    reactions.react(decision, blow)
    return blow


def _declare(decision: Decision, command: Attack) -> Blow:
    state = decision.state
    counter = command.counter or _answers_a_deflection(state, command)
    attacker = acting(decision, command, any_turn=counter or command.out_of_turn)
    target = _target(state, attacker, command.target)
    if not state.round:
        decision.forbid(attacker, "No fight is under way.", "Begin one with `start`")
    blow = Blow(command, attacker, target, in_hand(state, attacker))
    if counter:
        if attacker.counter != target.name:
            raise Refusal(f"{attacker.name} has earned no counter-attack on {target.name}.")
        decision.remember(counter=True)
        decision.emit(CounterEnded(attacker.name))
        blow.counter = blow.free = True
    if command.charge:
        _charge(decision, attacker)
    return blow


def _answers_a_deflection(state: State, command: Attack) -> bool:
    attacker = state.combatants.get(command.actor or state.active)
    return attacker is not None and attacker.counter == command.target and not command.interrupt


def _target(state: State, attacker: Combatant, name: str) -> Combatant:
    if name == attacker.name:
        raise Refusal(
            f"{name} is the attacker here. Name another target, or another attacker: `NAME: attack …`."
        )
    return state.living(name)


def _charge(decision: Decision, who: Combatant) -> None:
    require_standing(who)
    if who.given_up:
        raise Refusal(f"{who.name} has parried in this activation, and so can't charge.")
    decision.emit(Charged(who.name))


def _pay(decision: Decision, blow: Blow) -> None:
    who, weapon = blow.attacker, blow.weapon
    if blow.command.also:
        if not who.area_attack:
            raise Refusal(
                f"`also` follows an area attack, and {who.name}'s last was not one. Use `area` first."
            )
        return
    normal = COSTS["ranged-attack" if weapon.attack == "ranged" else "attack"]
    cost = hastened(normal, blow.command.cost)
    if weapon.name in who.empty:
        if weapon.load + cost > who.activity:
            cause = (
                f"{who.name}'s {weapon.name} is empty, and loading and shooting take {weapon.load + cost}."
            )
            decision.forbid(who, cause, "Use `load`")
        pay(decision, who, min(weapon.load, who.activity), "load")
        decision.emit(WeaponLoaded(who.name, weapon.name))
    if not blow.free:
        pay(decision, who, cost, "attack", haste_advice(who, normal))
        blow.terms.append(Term("haste", cost - normal))
    if weapon.load:
        decision.emit(WeaponEmptied(who.name, weapon.name))


def _offence(decision: Decision, blow: Blow) -> list[Term]:
    state, who, command = decision.state, blow.attacker, blow.command
    if command.flank and command.rear:
        raise Refusal("An attack comes from the flank or from the rear. Choose one.")
    return [
        *ob_terms(state, who, blow.weapon),
        *roll_modifiers(decision, who, command),
        Term("given-up", -who.given_up, who.name),
        Term("bonus", who.bonus, who.name),
        *(
            Term(position, int(option(state, position)))
            for position in POSITIONS
            if getattr(command, position)
        ),
        *pace_terms(who, command.pace),
    ]


def _target_terms(state: State, blow: Blow) -> list[Term]:
    target = blow.target
    effects = STUN_EFFECTS[target.stun]
    bonus = effects.ranged_bonus if blow.ranged else effects.melee_bonus
    terms = [Term("stun", bonus, target.name, target.stun), *db_terms(state, target, blow.armour)]
    # A table already allows for armour.
    return [term for term in terms if term.rule != "armour-db" or blow.weapon.name not in state.attack_tables]


def _strike(decision: Decision, blow: Blow, typed_effects: Effects | None) -> None:
    state, attacker, target, weapon = decision.state, blow.attacker, blow.target, blow.weapon
    low = option(state, "attack-low") == "on"
    needed = None if weapon.name in state.attack_tables else SUCCESS_FROM
    roll = decision.roll(f"{attacker.name}'s attack", blow.terms, needed, low=low, stop_at=weapon.fumble)
    outcome = damage.assess(state, decision.dice, blow, roll)
    decision.emit(
        AttackResolved(
            attacker.name,
            roll,
            target.name,
            weapon.name,
            outcome.result,
            outcome.damage,
            outcome.terms,
            blow.area,
        )
    )
    for event in outcome.aftermath:
        decision.emit(event)
    if attacker.bonus:
        decision.emit(BonusChanged(attacker.name, 0))
    if outcome.result == "hit":
        effects = criticals.score(decision, blow, outcome.criticals, typed_effects)
        harm.inflict(decision, Harm(attacker.name, target.name, outcome.damage, effects))
    elif outcome.result == "partial":
        partial = blow.command.partial or harm.PARTIALS[option(state, "partial")]
        harm.inflict(decision, Harm(attacker.name, target.name, partial=partial))


@decides(Finish)
def finish(decision: Decision, command: Finish) -> None:
    who = acting(decision, command)
    target = _target(decision.state, who, command.target)
    if in_hand(decision.state, who).attack != "melee":
        raise Refusal(
            f"A finishing blow is struck in melee, and {who.name} holds a {who.weapon}. Use `wield`."
        )
    if target.stun not in ("unconscious", "collapsed"):
        raise Refusal(f"{target.name} is not unconscious. Make an `attack`, or use `kill`.")
    pay(decision, who, FULL_ACTIVITY, "finish")
    decision.emit(FinishingBlowStruck(who.name, target.name))
    harm.inflict(decision, Harm(who.name, target.name, effects=(Effects(dead=True),)))
