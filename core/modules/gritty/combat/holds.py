"""Grappling: taking a hold, what it does to both, and getting free."""

from msgspec import Struct

from core.basics.blow import Blow, Outcome
from core.basics.figures import standing_terms
from core.basics.terms import TERMS, TermRule
from core.basics.weapons import known_weapon
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import AFTER, BEFORE, BLOW, CONDITIONS, HIT, ROLL_TERMS, RuleState
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.modules.gritty.common import A_STAMINA, GRITTY, decided_as_an_attack, make_test
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import actor_of, moves, unable, would_act
from core.rules.actions.checks import skill_term
from events.base import Action, CombatantEvent, Command
from events.combat.attacks import Attack
from events.conditions.health import DamageTaken
from events.conditions.stun import Resist
from events.dice import Term
from events.errors import Refusal

HINDRANCE = 25
CRAMPED = 3 * A_STAMINA

TERMS["held"] = TermRule("held", "The held act at −25, except to counter-grapple.")
TERMS["holding"] = TermRule("foe grappling", "A holder defends against others at −25.")
TERMS["cramped"] = TermRule("in a hold", "In a hold, a weapon that is not close does 9 less.")


class Hold(Struct, frozen=True, omit_defaults=True):
    holding: str = ""
    held_by: str = ""
    garotte: bool = False


HOLD = RuleState("gritty-hold", Hold)


class Grapple(Attack, tag="grapple", frozen=True):
    """Gritty: an unarmed attack that holds instead of hurting. Against a holder, a hit breaks its hold.

    grapple Grub roll=80
    """


class Release(Action, tag="release", frozen=True):
    """Gritty: let go of a hold, for free and at any time.

    release
    """


class HoldTaken(CombatantEvent, tag="hold-taken", frozen=True):
    target: str
    garotte: bool = False

    def tell(self) -> str:
        return f"{self.name} {'garottes' if self.garotte else 'holds'} {self.target}."

    def tell_players(self) -> str:
        return self.tell()

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return (self.target, "held"), (self.name, "holding"), (self.name, "cramped"), (self.target, "cramped")


class HoldBroken(CombatantEvent, tag="hold-broken", frozen=True):
    target: str

    def tell(self) -> str:
        return f"{self.name} no longer holds {self.target}."

    def tell_players(self) -> str:
        return self.tell()


decided_as_an_attack(Grapple)


@folds(HoldTaken)
def _taken(state: State, event: HoldTaken) -> None:
    HOLD.change(state.combatants[event.name], holding=event.target, garotte=event.garotte)
    HOLD.change(state.combatants[event.target], held_by=event.name)


@folds(HoldBroken)
def _broken(state: State, event: HoldBroken) -> None:
    HOLD.change(state.combatants[event.name], holding="", garotte=False)
    HOLD.change(state.combatants[event.target], held_by="")


@decides(Release)
def release(decision: Decision, command: Release) -> None:
    GRITTY.require(decision.state)
    who = actor_of(decision, command)
    if not HOLD.of(who).holding:
        raise Refusal(f"{who.name} holds nobody.")
    decision.emit(HoldBroken(who.name, HOLD.of(who).holding))


def in_a_hold(who: Combatant) -> bool:
    return bool(HOLD.of(who).holding or HOLD.of(who).held_by)


def require_free_to_hold(attacker: Combatant, target: Combatant) -> None:
    if held := HOLD.of(attacker).holding:
        raise Refusal(f"{attacker.name} already holds {held}. `release` them first.")
    if holder := HOLD.of(target).held_by:
        raise Refusal(f"{target.name} is already held by {holder}.")


@BEFORE.add(GRITTY)
def _pin(decision: Decision, command: Command) -> None:
    if (who := would_act(decision.state, command)) and moves(command) and HOLD.of(who).held_by:
        decision.forbid(who, f"{who.name} is held by {HOLD.of(who).held_by}, and can't move.")


@ROLL_TERMS.add(GRITTY)
def _hinder(state: State, who: Combatant, command: Command) -> list[Term]:
    holder = HOLD.of(who).held_by
    acts = isinstance(command, Action) and not isinstance(command, Resist) and command.actor == who.name
    counters = isinstance(command, Grapple) and command.target == holder
    return [Term("held", -HINDRANCE, who.name)] if holder and acts and not counters else []


@BLOW.add(GRITTY)
def _fight_in_a_hold(decision: Decision, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    if isinstance(blow.command, Grapple):
        blow.weapon = known_weapon(decision.state, "unarmed")
        if not HOLD.of(target).holding:
            require_free_to_hold(attacker, target)
    if HOLD.of(target).holding not in ("", attacker.name):
        blow.terms.append(Term("holding", HINDRANCE, target.name))
    if not blow.weapon.hands:
        blow.ignores_armour |= bool(HOLD.of(target).held_by)
    elif in_a_hold(attacker) and "close" in traits_of(decision.state, blow.weapon.name):
        blow.armour_shift -= 1
    elif in_a_hold(attacker):
        blow.damage_terms.append(Term("cramped", -CRAMPED, attacker.name))


@HIT.add(GRITTY)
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
        if not (state.round and who.alive and held.alive) or who.left or held.left or unable(who):
            decision.emit(HoldBroken(who.name, held.name))


@AFTER.add(GRITTY)
def _loosen(decision: Decision) -> None:
    break_lapsed_holds(decision)
    hurt = {
        each.name for each in decision.events if isinstance(each, DamageTaken) and each.cause != "bleeding"
    }
    for number, who in enumerate((who for who in _holders(decision.state) if who.name in hurt), 1):
        if not _keeps_hold(decision, who, f"hold{number}" if number > 1 else "hold"):
            decision.emit(HoldBroken(who.name, HOLD.of(who).holding))


def _keeps_hold(decision: Decision, who: Combatant, slot: str) -> bool:
    terms = [skill_term(who, "endurance"), *standing_terms(who)]
    return make_test(decision, who, "Endurance check to keep hold", terms, slot=slot).succeeded


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    hold = HOLD.of(who)
    marks = {
        f"{'garotting' if hold.garotte else 'holding'} {hold.holding}": hold.holding,
        f"held by {hold.held_by}": hold.held_by,
    }
    return [mark for mark, holds in marks.items() if holds]
