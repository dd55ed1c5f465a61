"""Dodging, blocking and deflecting: maneuvers made out of turn."""

from core.basics.blow import Blow
from core.basics.figures import ob_terms, standing_terms, total
from core.basics.options import option
from core.basics.weapons import in_hand
from core.engine.decision import Decision, PartRefused
from core.engine.registry import folds, only_recorded
from core.engine.state import State
from core.machines import STUN_EFFECTS
from core.rules.actions.acting import COSTS, haste_advice, hastened, short_of, unable
from core.rules.actions.checks import ABSOLUTE_FROM, SUCCESS_FROM
from core.rules.attack.defence import shield_out_of_use
from core.rules.conditions import stun
from events.combat.activity import ActivitySpent
from events.combat.defence import REACTIONS, CounterEarned, CounterEnded, Reacted, Reaction
from events.dice import Term
from events.errors import Refusal

DIFFICULTY: dict[Reaction, int] = {"dodge": -30, "deflect": -30, "block": -10}
_NO_REACTION = dict.fromkeys((*REACTIONS, "react_cost", "react_skill"))

only_recorded(Reacted)


@folds(CounterEarned)
def _counter_earned(state: State, event: CounterEarned) -> None:
    state.combatants[event.name].counter = event.target


@folds(CounterEnded)
def _counter_ended(state: State, event: CounterEnded) -> None:
    state.combatants[event.name].counter = ""


def react(decision: Decision, blow: Blow) -> None:
    reaction = _chosen(blow)
    if reaction is None:
        return
    who = blow.target
    if cause := _useless(decision.state, blow, reaction):
        raise PartRefused(cause, f"Leave out `{reaction}`.", **_NO_REACTION)
    if cause := unable(who, parrying=reaction == "deflect"):
        decision.forbid(who, cause, f"Leave out `{reaction}`", **_NO_REACTION)
    haste = _pay(decision, blow, reaction)
    skill = _skill(decision.state, blow, reaction)
    terms = [skill, Term("difficulty", DIFFICULTY[reaction], note=reaction), *standing_terms(who), haste]
    result = decision.roll(f"{who.name}'s {reaction}", terms, SUCCESS_FROM, slot=reaction)
    gain = max(0, result.total - 100) // _divisor(decision.state, blow, reaction, skill)
    absolute = result.total >= ABSOLUTE_FROM
    decision.emit(Reacted(who.name, result, reaction, gain, absolute))
    blow.terms.append(Term("reaction", -gain, who.name, reaction))
    blow.earns_counter = absolute and reaction == "deflect"
    if absolute and reaction == "dodge":
        decision.advise(f"{who.name} may move 10 feet.")
    if absolute and reaction == "block":
        blow.severity_terms.append(Term("block-severity", -1, who.name))
    if reaction == "dodge" and option(decision.state, "dodge-prone") == "on":
        stun.set_footing(decision, who, prone=True)


def _chosen(blow: Blow) -> Reaction | None:
    command = blow.command
    chosen = [reaction for reaction in REACTIONS if getattr(command, reaction) is not None]
    if len(chosen) > 1:
        raise Refusal(f"A defender makes one reaction to an attack. Choose {' or '.join(chosen)}.")
    if not chosen and (command.react_cost, command.react_skill) != (None, None):
        raise Refusal("`react-cost=` and `react-skill=` need a reaction: `dodge`, `block` or `deflect`.")
    return chosen[0] if chosen else None


def _useless(state: State, blow: Blow, reaction: Reaction) -> str:
    if blow.counter:
        return "A counter-attack meets no reaction."
    if reaction == "dodge" and blow.area:
        return "An area attack can't be dodged."
    if reaction == "deflect" and blow.ranged:
        return "Only a melee attack can be deflected."
    if reaction == "block" and not blow.command.cover and (cause := shield_out_of_use(state, blow.target)):
        return f"A block needs a shield or cover, and {cause}"
    return ""


def _pay(decision: Decision, blow: Blow, reaction: Reaction) -> Term:
    who, normal = blow.target, COSTS["reaction"]
    cost = hastened(normal, blow.command.react_cost)
    if cost > who.activity:
        advice = haste_advice(who, normal, "react-cost") or f"Leave out `{reaction}`"
        decision.forbid(who, short_of(who, cost, reaction), advice, **_NO_REACTION)
    if decision.state.round:
        decision.emit(ActivitySpent(who.name, min(cost, who.activity), reaction))
    return Term("haste", cost - normal)


def _skill(state: State, blow: Blow, reaction: Reaction) -> Term:
    who = blow.target
    if blow.command.react_skill is not None:
        return Term("skill", blow.command.react_skill, note="skill")
    if reaction == "dodge":
        return Term("skill", who.figures.dodge, who.name, "Dodge")
    weapon = total(ob_terms(state, who))
    shield = weapon if who.sheet.shield_skill is None else who.sheet.shield_skill
    with_shield = not shield_out_of_use(state, who) and (shield > weapon or not in_hand(state, who).hands)
    if reaction == "block" or with_shield:
        return Term("skill", shield, who.name, "shield skill")
    return Term("skill", weapon, who.name, "OB")


def _divisor(state: State, blow: Blow, reaction: Reaction, skill: Term) -> int:
    if reaction != "deflect":
        return 2 if reaction == "dodge" and blow.ranged else 1
    bare_handed = not in_hand(state, blow.target).hands and skill.note != "shield skill"
    return (2 if bare_handed and blow.weapon.hands else 1) * (
        2 if STUN_EFFECTS[blow.target.stun].parry_halved else 1
    )
