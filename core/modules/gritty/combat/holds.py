"""Grappling: taking a hold, what it does to both, and getting free."""

from collections.abc import Container, Iterator
from typing import ClassVar

from msgspec import Struct

from core.basics.blow import Blow, Outcome
from core.basics.field.position import are_apart
from core.basics.figures import standing_terms
from core.basics.weapons import known_weapon
from core.engine.decision import ACTION_DECLARED, COMMAND_DECIDED, Decision, Requirements, Rules
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import ATTACK_DECLARED, CONDITIONS, HIT, OTHERS_RETIRE, ROLL_TERMS
from core.modules.gritty.blows import add_attack_verb
from core.modules.gritty.module import HP_PER_STAMINA
from core.modules.gritty.rolls import make_test
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import actor_of, moves, unable
from core.rules.actions.checks import skill_term
from events.base import Action, CombatantEvent, Command, Visibility
from events.combat.attacks import Attack
from events.conditions.health import DamageTaken
from events.conditions.stun import Resist
from events.dice import Term
from events.references import Name, OwnedDie

RULE = Rule("holds", "Rule modules")
HINDRANCE = RULE.number("held-penalty", 25, "the penalty on what the held do, but for a counter-grapple")
EXPOSED = RULE.number("holder-bonus", HINDRANCE, "what others add against someone who holds a foe")
CRAMPED = RULE.number(
    "cramped-stamina", 3, "the Stamina less that a weapon does in a hold, unless close", 0, 99
)

HOLDS_NOBODY = RULE.message("holds-nobody", "{name} holds nobody.")
ALREADY_HOLDING = RULE.message("already-holding", "{name} already holds {held}.", "`release` them first.")
ALREADY_HELD = RULE.message("already-held", "{name} is already held by {holder}.")
PINNED = RULE.message("pinned", "{name} is held by {holder}, and can't move.", forcible=True)
RULE.term("held", "held", "The held act at a penalty, except to counter-grapple.")
RULE.term("holding", "foe grappling", "Others have a bonus against a holder.")
RULE.term("cramped", "in a hold", "In a hold, a weapon that is not close does less.")


class Hold(Struct, frozen=True, omit_defaults=True):
    holding: Name = ""
    held_by: Name = ""
    garotte: bool = False


HOLD = RULE.keeps("gritty-hold", Hold)


class Grapple(Attack, tag="grapple", frozen=True):
    """Gritty: an unarmed attack that holds instead of hurting. Against a holder, a hit breaks its hold.

    grapple Grub roll=80
    """

    is_bare_handed: ClassVar[bool] = True


class Release(Action, tag="release", frozen=True):
    """Gritty: let go of a hold, for free and at any time.

    release
    """

    in_any_turn: ClassVar[bool] = True


class HoldTaken(CombatantEvent, tag="hold-taken", frozen=True):
    visibility: ClassVar[Visibility] = "everyone"

    target: Name
    garotte: bool = False

    def tell(self) -> str:
        return f"{self.name} {'garottes' if self.garotte else 'holds'} {self.target}."

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return (self.target, "held"), (self.name, "holding"), (self.name, "cramped"), (self.target, "cramped")


class HoldBroken(CombatantEvent, tag="hold-broken", frozen=True):
    visibility: ClassVar[Visibility] = "everyone"

    target: Name

    def tell(self) -> str:
        return f"{self.name} no longer holds {self.target}."


add_attack_verb(RULE, Grapple)


@RULE.folds(HoldTaken)
def _taken(state: State, event: HoldTaken) -> None:
    HOLD.change(state.combatants[event.name], holding=event.target, garotte=event.garotte)
    HOLD.change(state.combatants[event.target], held_by=event.name)


@RULE.folds(HoldBroken)
def _broken(state: State, event: HoldBroken) -> None:
    HOLD.change(state.combatants[event.name], holding="", garotte=False)
    HOLD.change(state.combatants[event.target], held_by="")


@RULE.decides(Release)
def release(decision: Decision, command: Release) -> None:
    who = actor_of(decision, command)
    if not HOLD.of(who).holding:
        raise HOLDS_NOBODY(name=who.name)
    decision.emit(HoldBroken(who.name, HOLD.of(who).holding))


@RULE.enumerates(Release)
def _releasing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(
        Release(actor=who.name), None if HOLD.of(who).holding else HOLDS_NOBODY(name=who.name)
    )


def in_a_hold(who: Combatant) -> bool:
    return bool(HOLD.of(who).holding or HOLD.of(who).held_by)


def cannot_hold(attacker: Combatant, target: Combatant) -> RuleRefusal | None:
    if held := HOLD.of(attacker).holding:
        return ALREADY_HOLDING(name=attacker.name, held=held)
    holder = HOLD.of(target).held_by
    return ALREADY_HELD(name=target.name, holder=holder) if holder else None


@RULE.on(ACTION_DECLARED, order=10)
def _pin(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    if moves(command) and (holder := HOLD.of(who).held_by):
        yield PINNED(name=who.name, holder=holder)


@RULE.on(ROLL_TERMS, order=10)
def _hinder(state: State, who: Combatant, command: Command) -> list[Term]:
    holder = HOLD.of(who).held_by
    acts = isinstance(command, Action) and not isinstance(command, Resist) and command.actor == who.name
    counters = isinstance(command, Grapple) and command.target == holder
    return [Term("held", -HINDRANCE.of(state), who.name)] if holder and acts and not counters else []


@RULE.on(ATTACK_DECLARED, order=40)  # before any hook that asks about the weapon of a grapple
def _fight_in_a_hold(state: State, blow: Blow) -> Requirements:
    attacker, target = blow.attacker, blow.target
    if isinstance(blow.command, Grapple):
        blow.weapon = known_weapon(state, "unarmed")
        if not HOLD.of(target).holding:
            yield cannot_hold(attacker, target)
    if HOLD.of(target).holding not in ("", attacker.name):
        blow.terms.append(Term("holding", EXPOSED.of(state), target.name))
    if not blow.weapon.hands:
        blow.ignores_armour |= bool(HOLD.of(target).held_by)
    elif in_a_hold(attacker) and "close" in traits_of(state, blow.weapon.name):
        blow.armour_shift -= 1
    elif in_a_hold(attacker):
        blow.damage_terms.append(
            Term("cramped", -CRAMPED.of(state) * HP_PER_STAMINA.of(state), attacker.name)
        )


@RULE.on(HIT, order=20)
def _hold_instead(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not isinstance(blow.command, Grapple):
        return hit
    target, held = blow.target.name, HOLD.of(blow.target).holding
    return Outcome(
        "hit", aftermath=(HoldBroken(target, held) if held else HoldTaken(blow.attacker.name, target),)
    )


def _holders(state: State) -> list[Combatant]:
    return [who for who in state.combatants.values() if HOLD.of(who).holding]


def break_lapsed_holds(decision: Decision) -> None:
    state = decision.state
    for who in _holders(state):
        held = state.combatants[HOLD.of(who).holding]
        is_parted = who.left or held.left or are_apart(who, held)
        if not (state.round and who.alive and held.alive) or is_parted or unable(who):
            decision.emit(HoldBroken(who.name, held.name))


@RULE.on(COMMAND_DECIDED, order=50)
def _loosen(decision: Decision) -> None:
    break_lapsed_holds(decision)
    hurt = {
        each.name for each in decision.events if isinstance(each, DamageTaken) and each.cause != "bleeding"
    }
    for number, who in enumerate((who for who in _holders(decision.state) if who.name in hurt), 1):
        slot = decision.dice.slot_of(
            OwnedDie(who.name, test="hold"), f"hold{number}" if number > 1 else "hold"
        )
        if not _keeps_hold(decision, who, slot):
            decision.emit(HoldBroken(who.name, HOLD.of(who).holding))


@RULE.on(OTHERS_RETIRE, order=40)
def _let_go(decision: Decision, who: Combatant, names: Container[str]) -> None:
    if (held := HOLD.of(who).holding) in names:
        decision.emit(HoldBroken(who.name, held))
    if (holder := HOLD.of(who).held_by) in names:
        decision.emit(HoldBroken(holder, who.name))


def _keeps_hold(decision: Decision, who: Combatant, slot: str) -> bool:
    terms = [skill_term(who, "endurance"), *standing_terms(decision.state, who)]
    return make_test(decision, who, "Endurance check to keep hold", terms, slot=slot).succeeded


@RULE.on(CONDITIONS, order=40)
def _conditions(state: State, who: Combatant) -> list[str]:
    hold = HOLD.of(who)
    labels = {
        f"{'garotting' if hold.garotte else 'holding'} {hold.holding}": hold.holding,
        f"held by {hold.held_by}": hold.held_by,
    }
    return [label for label, holds in labels.items() if holds]
