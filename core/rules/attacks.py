"""An attack, from paying for it to what it inflicts; and the finishing blow."""

from core.blow import Blow
from core.extension import BLOW
from core.figures import db_terms, ob_terms
from core.machines import STUN_EFFECTS
from core.notation import read_effects
from core.options import option
from core.registry import decides, folds, only_recorded
from core.rules import criticals, damage, defence, harm, reactions, stun
from core.rules.acting import COSTS, acting, haste_advice, hastened, pace_terms, pay, require_standing, unable
from core.rules.checks import SUCCESS_FROM, hindrances
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from core.weapons import in_hand
from events.activity import WeaponEmptied, WeaponLoaded
from events.attacks import Attack, AttackResolved, Finish, FinishingBlowStruck, Harm
from events.criticals import BonusChanged
from events.defence import Charged, CounterEarned, CounterEnded
from events.dice import Term
from events.effects import Effects
from events.errors import Refusal

POSITIONS = ("flank", "rear", "surprised")

only_recorded(FinishingBlowStruck)


@folds(AttackResolved)
def _resolved(state: State, event: AttackResolved) -> None:
    attacker = state.combatants[event.name]
    attacker.attacked, attacker.area_attack = True, event.area
    state.combatants[event.target].last_attacker = event.name


@decides(Attack)
def attack(ruling: Ruling, command: Attack) -> None:
    typed_effects = read_effects(command.effect) if command.effect else None
    blow = wind_up(ruling, command)
    _strike(ruling, blow, typed_effects)
    if blow.earns_counter and blow.target.alive and not unable(blow.target):
        ruling.emit(CounterEarned(blow.target.name, blow.attacker.name))


def wind_up(ruling: Ruling, command: Attack) -> Blow:
    """All that comes before the attacker's roll."""
    blow = _declare(ruling, command)
    for hook in BLOW.hooks(ruling.state):
        hook(ruling, blow)
    blow.terms[:0] = _offence(ruling, blow)
    _pay(ruling, blow)
    stun.close_offer(ruling, blow.target)
    blow.terms += _target_terms(ruling.state, blow)
    defence.defend(ruling, blow)
    reactions.react(ruling, blow)
    return blow


def _declare(ruling: Ruling, command: Attack) -> Blow:
    state = ruling.state
    counter = command.counter or _answers_a_deflection(state, command)
    attacker = acting(ruling, command, any_turn=counter or command.out_of_turn)
    target = _target(state, attacker, command.target)
    if not state.round:
        ruling.forbid(attacker, "No fight is under way.", "Begin one with `start`")
    blow = Blow(command, attacker, target, in_hand(state, attacker))
    if counter:
        if attacker.counter != target.name:
            raise Refusal(f"{attacker.name} has earned no counter-attack on {target.name}.")
        ruling.remember(counter=True)
        ruling.emit(CounterEnded(attacker.name))
        blow.counter = blow.free = True
    if command.charge:
        _charge(ruling, attacker)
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


def _charge(ruling: Ruling, who: Combatant) -> None:
    require_standing(who)
    if who.given_up:
        raise Refusal(f"{who.name} has parried in this activation, and so can't charge.")
    ruling.emit(Charged(who.name))


def _pay(ruling: Ruling, blow: Blow) -> None:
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
            ruling.forbid(who, cause, "Use `load`")
        pay(ruling, who, min(weapon.load, who.activity), "load")
        ruling.emit(WeaponLoaded(who.name, weapon.name))
    if not blow.free:
        pay(ruling, who, cost, "attack", haste_advice(who, normal))
        blow.terms.append(Term("haste", cost - normal))
    if weapon.load:
        ruling.emit(WeaponEmptied(who.name, weapon.name))


def _offence(ruling: Ruling, blow: Blow) -> list[Term]:
    state, who, command = ruling.state, blow.attacker, blow.command
    if command.flank and command.rear:
        raise Refusal("An attack comes from the flank or from the rear. Choose one.")
    return [
        *ob_terms(state, who, blow.weapon),
        *hindrances(ruling, who, command),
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


def _strike(ruling: Ruling, blow: Blow, typed_effects: Effects | None) -> None:
    state, attacker, target, weapon = ruling.state, blow.attacker, blow.target, blow.weapon
    low = option(state, "attack-low") == "on"
    needed = None if weapon.name in state.attack_tables else SUCCESS_FROM
    roll = ruling.reckon(f"{attacker.name}'s attack", blow.terms, needed, low=low, stop_at=weapon.fumble)
    outcome = damage.assess(state, ruling.dice, blow, roll)
    ruling.emit(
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
        ruling.emit(event)
    if attacker.bonus:
        ruling.emit(BonusChanged(attacker.name, 0))
    if outcome.result == "hit":
        effects = criticals.score(ruling, blow, outcome.criticals, typed_effects)
        harm.inflict(ruling, Harm(attacker.name, target.name, outcome.damage, effects))
    elif outcome.result == "partial":
        partial = blow.command.partial or harm.PARTIALS[option(state, "partial")]
        harm.inflict(ruling, Harm(attacker.name, target.name, partial=partial))


@decides(Finish)
def finish(ruling: Ruling, command: Finish) -> None:
    who = acting(ruling, command)
    target = _target(ruling.state, who, command.target)
    if in_hand(ruling.state, who).attack != "melee":
        raise Refusal(
            f"A finishing blow is struck in melee, and {who.name} holds a {who.weapon}. Use `wield`."
        )
    if target.stun not in ("unconscious", "collapsed"):
        raise Refusal(f"{target.name} is not unconscious. Make an `attack`, or use `kill`.")
    pay(ruling, who, FULL_ACTIVITY, "finish")
    ruling.emit(FinishingBlowStruck(who.name, target.name))
    harm.inflict(ruling, Harm(who.name, target.name, effects=(Effects(dead=True),)))
