"""Attacking someone who moves past, and keeping shorter weapons off with reach."""

from typing import ClassVar

from core.basics.blow import Blow
from core.basics.field.engagement import has_just_left
from core.basics.options import are_allies
from core.basics.weapons import in_hand
from core.engine.decision import Decision, Requirements
from core.engine.rule import Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ATTACK_DECLARED
from core.modules.gritty.blows import add_attack_verb
from core.modules.gritty.combat.holds import in_a_hold
from core.modules.gritty.combat.sneaking import is_sneak_attack
from core.modules.gritty.module import GRITTY
from core.modules.gritty.round_flags import RoundFlagSet, happened_this_round
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import unable
from events.combat.attacks import Attack
from events.dice import Term
from events.setup.field import Moved

RULE = Rule("engagement", "Rule modules")
PASSING = RULE.number("intercept-bonus", 10, "the bonus for intercepting a foe who moves past", -999)
REACH = RULE.number("reach-penalty", 25, "the penalty for a shorter weapon, until the reach weapon strikes")

ONLY_IN_MELEE = RULE.message("only-in-melee", "That is done in melee, and {name} holds a {weapon}.")
TARGET_NOT_MOVING = RULE.message(
    "target-not-moving", "It is not {target}'s turn, so they are not moving.", forcible=True
)
ALREADY_ACTED = RULE.message("already-acted", "{name} has already acted in this round.", forcible=True)
NO_REACH_READY = RULE.message(
    "no-reach-ready", "{name} has no reach weapon that is still to strike in this round."
)
MAY_INTERCEPT = RULE.message(
    "may-intercept",
    "{name} may intercept {target}, who moves off.",
    "For example: `{name}: intercept {target}`",
)
RULE.term("passing", "foe passing", "Whoever has not acted may attack a foe moving past, with a bonus.")
RULE.term("reach", "foe's reach", "A shorter weapon has a penalty until the reach weapon strikes that round.")


class Intercept(Attack, tag="intercept", frozen=True):
    """Gritty: not having acted this round, attack whoever is moving past, first and with a bonus.

    Aldric: intercept Grub roll=60
    """

    out_of_turn: ClassVar[bool] = True


class Impale(Attack, tag="impale", frozen=True):
    """Gritty: a foe rushes in past a reach weapon, which hits for certain and for free. The foe then attacks.

    Aldric: impale Grub roll=60
    """

    out_of_turn: ClassVar[bool] = True
    meets_a_rush: ClassVar[bool] = True


add_attack_verb(RULE, Intercept)
add_attack_verb(RULE, Impale)


def _keeps_foes_off(state: State, who: Combatant) -> bool:
    ready = not (happened_this_round(state, who, "struck") or unable(who) or in_a_hold(who))
    return ready and "reach" in traits_of(state, who.weapon)


@RULE.on(ATTACK_DECLARED, order=50)
def _engage(state: State, blow: Blow) -> Requirements:
    attacker, command = blow.attacker, blow.command
    if isinstance(command, Intercept | Impale):
        yield from _meet_a_moving_foe(state, blow)
    avoids_reach = blow.ranged or command.flank or command.rear or command.surprised or is_sneak_attack(blow)
    if "reach" in traits_of(state, blow.weapon.name):
        yield RoundFlagSet(attacker.name, "struck")
    elif not avoids_reach and _keeps_foes_off(state, blow.target):
        blow.terms.append(Term("reach", -REACH.of(state), blow.target.name))


def _meet_a_moving_foe(state: State, blow: Blow) -> Requirements:
    attacker, target = blow.attacker, blow.target
    if blow.ranged:
        yield ONLY_IN_MELEE(name=attacker.name, weapon=attacker.weapon)
    if target.name != state.active:
        yield TARGET_NOT_MOVING(target=target.name)
    if isinstance(blow.command, Intercept):
        if attacker.activity < FULL_ACTIVITY:
            yield ALREADY_ACTED(name=attacker.name)
        blow.terms.append(Term("passing", PASSING.of(state)))
    elif _keeps_foes_off(state, attacker):
        blow.free, blow.least_margin = True, 1
    else:
        yield NO_REACH_READY(name=attacker.name)


def may_intercept(state: State, who: Combatant) -> bool:
    """Whether the foe whose turn it is has just moved off from it. The hidden are not seen to go."""
    mover = state.combatants.get(state.active)
    if not (mover and has_just_left(state, mover, who.zone) and GRITTY.of(state)) or mover.zone == who.zone:
        return False
    if mover.has_fallen or mover.sheet.hidden or who.has_fallen or are_allies(state, who, mover):
        return False
    return who.activity >= FULL_ACTIVITY and not unable(who) and in_hand(state, who).attack == "melee"


@RULE.after(Moved, order=70)
def _offer_to_intercept(decision: Decision, event: Moved) -> None:
    for who in decision.state.combatants.values():
        if (
            who.zone in event.way
            and event.name == decision.state.active
            and may_intercept(decision.state, who)
        ):
            decision.advise(MAY_INTERCEPT.say(name=who.name, target=event.name))
