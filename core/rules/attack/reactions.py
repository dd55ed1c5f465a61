"""Dodging, blocking and deflecting: maneuvers made out of turn."""

from collections.abc import Container
from typing import Any

from core.basics import marks, options
from core.basics.blow import Blow
from core.basics.figures import standing_terms, total, unmarked_ob_terms
from core.basics.weapons import for_melee, in_hand
from core.engine.decision import Decision, Requirements
from core.engine.messages import RuleRefusal
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import OTHERS_RETIRE, TURN_PASSES
from core.rules.actions.acting import (
    COSTS,
    bad_haste,
    cannot_afford,
    haste_term,
    hastened,
    unable,
    with_haste,
)
from core.rules.actions.checks import ABSOLUTE_AT, SUCCESS_AT
from core.rules.attack.defence import shield_out_of_use
from core.rules.conditions import stun
from core.rules.marks import ends
from events.combat.activity import ActivitySpent
from events.combat.attacks import Attack
from events.combat.defence import REACTIONS, CounterEarned, CounterEnded, Reacted, Reaction
from events.dice import Term

NO_REACTION: dict[str, Any] = dict.fromkeys((*REACTIONS, "react_cost", "react_skill"))

RULE = Rule("reactions", topic="Defence")
PENALTIES: dict[Reaction, Number] = {
    "dodge": RULE.number("dodge-penalty", 30, "what comes off the roll to dodge", -999),
    "deflect": RULE.number("deflect-penalty", 30, "what comes off the roll to deflect", -999),
    "block": RULE.number("block-penalty", 10, "what comes off the roll to block", -999),
}
DODGE_MISSILE = RULE.number("dodge-missile", 50, "the % of a dodge that counts against a missile")
DEFLECT_UNARMED = RULE.number("deflect-unarmed", 50, "the % of a bare-handed deflection against a weapon")
DODGE_FEET = RULE.number("dodge-feet", 10, "how far one may move after an absolute success at a dodge", 1)
BLOCK_STEPS = RULE.number(
    "block-steps", 1, "the steps off criticals after an absolute success at a block", 0, 5
)

SEVERAL_REACTIONS = RULE.message(
    "several-reactions", "A defender makes one reaction to an attack.", "Choose {reactions: or }."
)
NO_REACTION_CHOSEN = RULE.message(
    "no-reaction-chosen",
    "A reaction's cost and skill need a reaction.",
    "Choose `dodge`, `block` or `deflect`.",
)
COUNTER_MEETS_NO_REACTION = RULE.message("counter-meets-no-reaction", "A counter-attack meets no reaction.")
AREA_NOT_DODGED = RULE.message("area-not-dodged", "An area attack can't be dodged.")
MISSILE_NOT_DEFLECTED = RULE.message("missile-not-deflected", "Only a melee attack can be deflected.")
NOTHING_TO_BLOCK_WITH = RULE.message("nothing-to-block-with", "A block needs a shield or cover, and {why}")
MAY_MOVE = RULE.message("may-move", "{name} may move {label} feet.")
RULE.records(Reacted)


@RULE.folds(CounterEarned)
def _counter_earned(state: State, event: CounterEarned) -> None:
    state.combatants[event.name].counter = event.target


@RULE.folds(CounterEnded)
def _counter_ended(state: State, event: CounterEnded) -> None:
    state.combatants[event.name].counter = ""


@RULE.on(OTHERS_RETIRE, order=20)
def _lose_the_foe(decision: Decision, who: Combatant, names: Container[str]) -> None:
    if who.counter in names:
        decision.emit(CounterEnded(who.name))


@RULE.on(TURN_PASSES, order=20)
def _lose_the_counter_attack(decision: Decision, who: Combatant) -> None:
    if who.counter:
        decision.emit(CounterEnded(who.name))


def is_asked_for(command: Attack) -> bool:
    """Whether the command says anything of a reaction."""
    is_unnamed = command.dodge is None and command.block is None and command.deflect is None
    return not (is_unnamed and command.react_cost is None and command.react_skill is None)


def reacting(state: State, blow: Blow) -> Requirements:
    """All that comes before the defender's roll."""
    command, who, chosen = blow.command, blow.target, _chosen(blow.command)
    if len(chosen) > 1:
        yield SEVERAL_REACTIONS(reactions=chosen)
    if not chosen:
        yield None if (command.react_cost, command.react_skill) == (None, None) else NO_REACTION_CHOSEN()
        return
    reaction, normal = chosen[0], COSTS["reaction"].of(state)
    leave_out = f"Leave out `{reaction}`"
    if refusal := _useless(state, blow, reaction):
        yield refusal.advising(f"{leave_out}.").retry_with(**NO_REACTION)
    if refusal := unable(who, parrying=reaction == "deflect"):
        yield refusal.advising(leave_out).retry_with(**NO_REACTION)
    yield bad_haste(state, normal, command.react_cost)
    cost = command.react_cost or normal
    if refusal := cannot_afford(who, cost, reaction, leave_out):
        yield with_haste(state, refusal, who, normal, "react_cost").retry_with(**NO_REACTION)
    if state.round:
        yield ActivitySpent(who.name, min(cost, who.activity), reaction)


def react(decision: Decision, blow: Blow) -> None:
    who = blow.target
    decision.meet(who, reacting(decision.state, blow))
    if not (chosen := _chosen(blow.command)):
        return
    state, reaction = decision.state, chosen[0]
    needed, command = SUCCESS_AT.of(state), blow.command
    terms = roll_terms(state, who, reaction, command.react_cost, command.react_skill)
    result = decision.roll(f"{who.name}'s {reaction}", terms, needed, slot=reaction)
    gain = _what_counts(state, blow, reaction, max(0, result.total - needed + 1))
    absolute = result.total >= ABSOLUTE_AT.of(state)
    decision.emit(Reacted(who.name, result, reaction, gain, absolute))
    ends.use_up(decision, result.terms)
    blow.terms.append(Term("reaction", -gain, who.name, reaction))
    blow.earns_counter = absolute and reaction == "deflect"
    if absolute and reaction == "dodge":
        decision.advise(MAY_MOVE.say(name=who.name, label=DODGE_FEET.of(state)))
    if absolute and reaction == "block":
        blow.severity_terms.append(Term("block-severity", -BLOCK_STEPS.of(state), who.name))
    if reaction == "dodge" and options.DODGE_PRONE.of(decision.state):
        stun.set_footing(decision, who, prone=True)


def roll_terms(
    state: State, who: Combatant, reaction: Reaction, cost: int | None, skill: int | None = None
) -> list[Term]:
    """`cost` hastens it, and `skill` takes the place of the defender's own."""
    normal = COSTS["reaction"].of(state)
    haste = haste_term(state, normal, hastened(state, normal, cost))
    difficulty = Term("difficulty", -PENALTIES[reaction].of(state), note=reaction)
    skills = _skill(state, who, reaction) if skill is None else [Term("skill", skill, note="skill")]
    return [*skills, difficulty, *standing_terms(state, who), haste]


def _chosen(command: Attack) -> tuple[Reaction, ...]:
    return tuple(reaction for reaction in REACTIONS if getattr(command, reaction) is not None)


def _useless(state: State, blow: Blow, reaction: Reaction) -> RuleRefusal | None:
    if blow.counter:
        return COUNTER_MEETS_NO_REACTION()
    if reaction == "dodge" and blow.area:
        return AREA_NOT_DODGED()
    if reaction == "deflect" and blow.ranged:
        return MISSILE_NOT_DEFLECTED()
    if reaction == "block" and not blow.command.cover and (why := shield_out_of_use(state, blow.target)):
        return NOTHING_TO_BLOCK_WITH(why=why)
    return None


def _skill(state: State, who: Combatant, reaction: Reaction) -> list[Term]:
    if reaction == "dodge":
        return [Term("skill", who.figures.dodge, who.name, "Dodge"), *marks.on_checks(who, "dodge")]
    if reaction == "block" or _uses_shield(state, who):
        return _shield_skill(state, who)
    return _weapon_skill(state, who, "OB" if in_hand(state, who).attack == "melee" else "Brawling OB")


def _weapon_skill(state: State, who: Combatant, title: str = "OB") -> list[Term]:
    weapon = for_melee(state, who)
    skill = Term("skill", total(unmarked_ob_terms(state, who, weapon)), who.name, title)
    return [skill, *marks.on_ob(who.name, who.marks, weapon)]


def _shield_skill(state: State, who: Combatant) -> list[Term]:
    """Unless it is given, it is the OB, marks and all."""
    if who.sheet.shield_skill is None:
        return _weapon_skill(state, who, "shield skill")
    return [Term("skill", who.sheet.shield_skill, who.name, "shield skill")]


def _uses_shield(state: State, who: Combatant) -> bool:
    """Given no skill, a defender deflects with its shield if it is better with that, or has no weapon."""
    if shield_out_of_use(state, who):
        return False
    return (
        total(_shield_skill(state, who)) > total(_weapon_skill(state, who)) or not in_hand(state, who).hands
    )


def _what_counts(state: State, blow: Blow, reaction: Reaction, margin: int) -> int:
    if reaction != "deflect":
        return DODGE_MISSILE.share(state, margin) if reaction == "dodge" and blow.ranged else margin
    with_shield = blow.command.react_skill is None and _uses_shield(state, blow.target)
    if blow.weapon.hands and not (in_hand(state, blow.target).hands or with_shield):
        margin = DEFLECT_UNARMED.share(state, margin)
    return stun.lessened(state, blow.target, margin)
