"""The garotte: a hold that silences, and chokes each round."""

from core.basics.blow import Blow, Outcome
from core.basics.figures import ARMOUR_A_TIER, total
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import AFTER, BEFORE, BLOW, HIT
from core.engine.registry import only_recorded
from core.engine.state import Combatant, State
from core.modules.gritty.combat.holds import (
    HOLD,
    Grapple,
    HoldTaken,
    Release,
    break_lapsed_holds,
    require_free_to_hold,
)
from core.modules.gritty.combat.sneaking import is_sneak_attack
from core.modules.gritty.common import A_STAMINA, GRITTY, require_no_defence
from core.modules.gritty.sheets import GRIT, natural_tier
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import would_act
from core.rules.conditions import health
from events.base import CombatantEvent, Command
from events.combat.turns import ActivationBegan
from events.dice import Term
from events.errors import Refusal
from events.setup.combatants import ARMOURS

OPENLY = 25

TERMS["garotte"] = TermRule("garotte", "A garotte has −25 unless it is a sneak attack.")
TERMS["choke"] = TermRule("choking, {note}", "A garotte does 3 × (1d6+1), less only natural armour.")


class Choked(CombatantEvent, tag="choked", frozen=True):
    terms: tuple[Term, ...]

    def tell(self) -> str:
        hide = f", less {-total(self.terms[1:])} for natural armour" if self.terms[1:] else ""
        return f"{self.name} is choked for {self.terms[0].note}{hide}."


only_recorded(Choked)


def is_silenced(state: State, who: Combatant) -> bool:
    holder = HOLD.of(who).held_by
    return bool(holder) and HOLD.of(state.combatants[holder]).garotte


def _is_garotte(state: State, blow: Blow) -> bool:
    return "garotte" in traits_of(state, blow.weapon.name) and not isinstance(blow.command, Grapple)


def _choking(dice: Dice, victim: Combatant) -> tuple[Term, ...]:
    (face,) = dice.plain("choke", f"the garotte on {victim.name}", 6)
    tier = natural_tier(victim)
    hide = [Term("armour", -ARMOUR_A_TIER * tier, victim.name, ARMOURS[tier])] * bool(tier)
    return Term("choke", A_STAMINA * (face + 1), note=f"{A_STAMINA} × ({face}+1)"), *hide


@BEFORE.add(GRITTY)
def _keep_both_hands_on_it(decision: Decision, command: Command) -> None:
    who = would_act(decision.state, command)
    if who and HOLD.of(who).garotte and not isinstance(command, Release):
        decision.forbid(who, f"{who.name} is using a garotte, and can do nothing else.", "Use `release`")


@BLOW.add(GRITTY)
def _loop(decision: Decision, blow: Blow) -> None:
    if HOLD.of(blow.target).garotte:
        require_no_defence(blow, f"{blow.target.name} is using a garotte, and can do nothing else.")
    if not _is_garotte(decision.state, blow):
        return
    if GRIT.of(blow.target).bloodless or GRIT.of(blow.target).many_headed:
        raise Refusal(f"A garotte is useless on {blow.target.name}. `wield` something else.")
    require_free_to_hold(blow.attacker, blow.target)
    blow.terms.append(Term("garotte", 0 if is_sneak_attack(blow) else -OPENLY))


@HIT.add(GRITTY)
def _tighten(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not _is_garotte(state, blow):
        return hit
    terms = _choking(dice, blow.target)
    taken = HoldTaken(blow.attacker.name, blow.target.name, garotte=True)
    return Outcome("hit", max(0, total(terms)), terms, aftermath=(taken,))


@AFTER.add(GRITTY)
def _choke(decision: Decision) -> None:
    state = decision.state
    if ActivationBegan(state.active) in decision.events and HOLD.of(state.combatants[state.active]).garotte:
        victim = state.combatants[HOLD.of(state.combatants[state.active]).holding]
        terms = _choking(decision.dice, victim)
        decision.emit(Choked(victim.name, terms))
        health.hurt(decision, victim, total(terms), "garotte", state.active)
        break_lapsed_holds(decision)
