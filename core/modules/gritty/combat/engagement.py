"""Attacking someone who moves past, and keeping shorter weapons off with reach."""

from typing import ClassVar

from core.basics.blow import Blow
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision
from core.engine.extension import BLOW
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.modules.gritty.combat.holds import in_a_hold
from core.modules.gritty.combat.sneaking import is_sneak_attack
from core.modules.gritty.common import GRITTY, Remembered, decided_as_an_attack, happened_this_round
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import unable
from events.combat.attacks import Attack
from events.dice import Term
from events.errors import Refusal

PASSING = 10
REACH = 25

TERMS["passing"] = TermRule("foe passing", "Whoever has not acted may attack a foe moving past, at +10.")
TERMS["reach"] = TermRule(
    "foe's reach", "A shorter weapon has −25 until the reach weapon strikes that round."
)


class Intercept(Attack, tag="intercept", frozen=True):
    """Gritty: not having acted this round, attack whoever is moving past, first and at +10.

    Aldric: intercept Grub roll=60
    """

    out_of_turn: ClassVar[bool] = True


class Impale(Attack, tag="impale", frozen=True):
    """Gritty: a foe rushes in past a reach weapon, which hits for certain and for free. The foe then attacks.

    Aldric: impale Grub roll=60
    """

    out_of_turn: ClassVar[bool] = True


decided_as_an_attack(Intercept)
decided_as_an_attack(Impale)


def _keeps_foes_off(state: State, who: Combatant) -> bool:
    ready = not (happened_this_round(state, who, "struck") or unable(who) or in_a_hold(who))
    return ready and "reach" in traits_of(state, who.weapon)


@BLOW.add(GRITTY)
def _engage(decision: Decision, blow: Blow) -> None:
    state, attacker, command = decision.state, blow.attacker, blow.command
    if isinstance(command, Intercept | Impale):
        _out_of_turn(decision, blow)
    if "reach" in traits_of(state, blow.weapon.name):
        decision.emit(Remembered(attacker.name, "struck"))
    elif not (blow.ranged or command.flank or command.rear or command.surprised or is_sneak_attack(blow)):
        blow.terms.append(Term("reach", -REACH * _keeps_foes_off(state, blow.target), blow.target.name))


def _out_of_turn(decision: Decision, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    if blow.ranged:
        raise Refusal(f"That is done in melee, and {attacker.name} holds a {attacker.weapon}.")
    if target.name != decision.state.active:
        decision.forbid(attacker, f"It is not {target.name}'s turn, so they are not moving.")
    if isinstance(blow.command, Intercept):
        if attacker.activity < FULL_ACTIVITY:
            decision.forbid(attacker, f"{attacker.name} has already acted in this round.")
        blow.terms.append(Term("passing", PASSING))
    elif _keeps_foes_off(decision.state, attacker):
        blow.free, blow.least_margin = True, 1
    else:
        raise Refusal(f"{attacker.name} has no reach weapon that is still to strike in this round.")
