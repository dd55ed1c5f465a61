"""The garotte: a hold that silences, and chokes each round."""

from collections.abc import Iterator
from typing import ClassVar

from core.basics.blow import Blow, Outcome
from core.basics.figures import armour_worth, total
from core.engine.decision import ACTION_DECLARED, Decision, Requirements
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ATTACK_DECLARED, DEFENCES_CHOSEN, HIT
from core.modules.gritty.blows import no_defence
from core.modules.gritty.combat.holds import (
    HOLD,
    Grapple,
    HoldTaken,
    Release,
    break_lapsed_holds,
    cannot_hold,
)
from core.modules.gritty.combat.sneaking import is_sneak_attack
from core.modules.gritty.module import HP_PER_STAMINA
from core.modules.gritty.sheets import GRIT, natural_tier
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import takes_effort
from core.rules.conditions import health
from events.base import Action, CombatantEvent, Visibility
from events.combat.turns import ActivationBegan
from events.dice import Term
from events.references import OwnedDie
from events.setup.combatants import ARMOURS

RULE = Rule("garotte")
OPENLY = RULE.number("garotte-penalty", 25, "the penalty for a garotte that is no sneak attack")
CHOKING = RULE.number("garotte-damage", 1, "the Stamina that a garotte takes each round, besides a d6", 0, 99)

GAROTTING = RULE.message(
    "garotting", "{name} is using a garotte, and can do nothing else.", "Use `release`", forcible=True
)
GAROTTING_UNDEFENDED = RULE.message(
    "garotting-undefended", "{name} is using a garotte, and can do nothing else."
)
GAROTTE_USELESS = RULE.message(
    "garotte-useless", "A garotte is useless on {name}.", "`wield` something else."
)
RULE.term("garotte", "garotte", "A garotte has a penalty unless it is a sneak attack.")
RULE.term("choke", "choking, {note}", "A garotte's damage is in Stamina, less only natural armour.")


class Choked(CombatantEvent, tag="choked", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    terms: tuple[Term, ...]

    def tell(self) -> str:
        hide = f", less {-total(self.terms[1:])} for natural armour" if self.terms[1:] else ""
        return f"{self.name} is choked for {self.terms[0].note}{hide}."


RULE.records(Choked)


def is_silenced(state: State, who: Combatant) -> bool:
    holder = HOLD.of(who).held_by
    return bool(holder) and HOLD.of(state.combatants[holder]).garotte


def _is_garotte(state: State, blow: Blow) -> bool:
    return "garotte" in traits_of(state, blow.weapon.name) and not isinstance(blow.command, Grapple)


def _choking(state: State, dice: Dice, victim: Combatant) -> tuple[Term, ...]:
    slot = dice.slot_of(OwnedDie(victim.name, test="choke"), "choke")
    (face,) = dice.plain(slot, f"the garotte on {victim.name}", 6)
    tier = natural_tier(victim)
    hide = [Term("armour", -armour_worth(state, tier), victim.name, ARMOURS[tier])] if tier else []
    scale, more = HP_PER_STAMINA.of(state), CHOKING.of(state)
    return Term("choke", scale * (face + more), note=f"{scale} × ({face}+{more})"), *hide


@RULE.on(ACTION_DECLARED, order=20)
def _keep_both_hands_on_it(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    if HOLD.of(who).garotte and takes_effort(command) and not isinstance(command, Release):
        yield GAROTTING(name=who.name)


@RULE.on(DEFENCES_CHOSEN, order=10)
def _too_busy_to_defend(state: State, blow: Blow) -> RuleRefusal | None:
    target = blow.target
    return no_defence(blow, GAROTTING_UNDEFENDED(name=target.name)) if HOLD.of(target).garotte else None


@RULE.on(ATTACK_DECLARED, order=60)
def _throw_the_loop(state: State, blow: Blow) -> Requirements:
    if not _is_garotte(state, blow):
        return
    if GRIT.of(blow.target).bloodless or GRIT.of(blow.target).many_headed:
        yield GAROTTE_USELESS(name=blow.target.name)
    yield cannot_hold(blow.attacker, blow.target)
    blow.terms.append(Term("garotte", 0 if is_sneak_attack(blow) else -OPENLY.of(state)))


@RULE.on(HIT, order=30)
def _tighten(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not _is_garotte(state, blow):
        return hit
    terms = _choking(state, dice, blow.target)
    taken = HoldTaken(blow.attacker.name, blow.target.name, garotte=True)
    return Outcome("hit", max(0, total(terms)), terms, aftermath=(taken,))


@RULE.after(ActivationBegan, order=60)  # once holds that have lapsed are broken
def _choke(decision: Decision, event: ActivationBegan) -> None:
    combatants = decision.state.combatants
    if (hold := HOLD.of(combatants[event.name])).garotte:
        victim = combatants[hold.holding]
        terms = _choking(decision.state, decision.dice, victim)
        decision.emit(Choked(victim.name, terms))
        health.hurt(decision, victim, total(terms), "garotte", event.name)
        break_lapsed_holds(decision)
