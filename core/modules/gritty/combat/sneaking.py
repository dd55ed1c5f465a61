"""Sneak attacks, and the shank."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Struct

from core.basics.blow import Blow
from core.basics.figures import standing_terms, total
from core.basics.weapons import in_hand
from core.engine.decision import COMMAND_DECIDED, Decision, Requirements, Rules
from core.engine.messages import RuleRefusal
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import ATTACK_DECLARED, CONDITIONS, DAMAGE, TARGET_MEETS_BLOW
from core.modules.gritty.blows import multiplied
from core.modules.gritty.rolls import make_test
from core.modules.gritty.round_flags import RoundFlagSet, happened_this_round
from core.modules.gritty.sheets import sneak_term, spot_term
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import acting, is_senseless, others, possible, senseless
from core.rules.actions.checks import roll_modifiers
from events import syntax
from events.base import Action, CombatantEvent, ExemptKey, InvokeKey, ModKey, RollKey, TotalKey, Visibility
from events.combat.turns import End, Next
from events.dice import Term
from events.references import Name

RULE = Rule("sneaking", "Rule modules")
LEAST_MARGIN = RULE.number("sneak-margin", 10, "the least margin by which a sneak attack in melee hits", 1)
SNEAK_DAMAGE = RULE.number("sneak-damage", 200, "the % of its damage that a sneak attack in melee does", 100)

SNEAKS_ON_SELF = RULE.message("sneaks-on-self", "{name} is the one who sneaks.", "Name another target.")
ALREADY_SPOTTED = RULE.message("already-spotted", "{name} has been spotted in this round.", forcible=True)
SPOTTED = RULE.message("spotted", "{target} spots {name}.")
RULE.term("unaware", "foe unaware", "Against a ranged sneak attack, DB counts as at most 0.")


class Stalk(Struct, frozen=True):
    target: Name = ""
    gap: bool = True
    close: bool = True  # near enough for melee


_STALK = RULE.keeps("gritty-stalk", Stalk)


class Sneak(Action, tag="sneak", frozen=True):
    """Gritty: make this turn's attack a sneak attack. In melee that takes Sneak against Spot (`roll.spot=`).

    sneak Grub roll=70 roll.spot=35
    sneak Grub trusted
    """

    target: Annotated[Name, syntax.name("on whom")]
    trusted: Annotated[bool, syntax.flag("the target trusts them, so there is no test")] = False
    no_gap: Annotated[bool, syntax.flag("a shank finds no gap in the armour")] = False
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class Sneaked(CombatantEvent, tag="sneaked", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    target: Name  # nobody, once it is over
    gap: bool = True
    close: bool = True

    def tell(self) -> str:
        return f"{self.name}'s next attack on {self.target} is a sneak attack." if self.target else ""

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.name, rule) for rule in ("unaware", "double", "multiplied")) if self.target else ()


@RULE.folds(Sneaked)
def _sneaked(state: State, event: Sneaked) -> None:
    _STALK.change(state.combatants[event.name], target=event.target, gap=event.gap, close=event.close)


def _already_spotted(state: State, who: Combatant) -> RuleRefusal | None:
    return (
        ALREADY_SPOTTED(name=who.name) if state.round and happened_this_round(state, who, "spotted") else None
    )


@RULE.enumerates(Sneak)
def _sneaking(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for target in others(state, who):
        yield possible(state, who, Sneak(target.name), _already_spotted(state, who))


@RULE.decides(Sneak)
def sneak(decision: Decision, command: Sneak) -> None:
    who, target = acting(decision, command), decision.state.living(command.target)
    if who is target:
        raise SNEAKS_ON_SELF(name=who.name)
    decision.enforce(who, _already_spotted(decision.state, who))
    melee = in_hand(decision.state, who).attack == "melee"
    is_watched = not is_senseless(target) or decision.dice.given("spot")
    if melee and is_watched and not command.trusted:
        if refusal := senseless(target):
            decision.enforce(who, refusal.advising("Leave out the dice"))
        ours = make_test(
            decision,
            who,
            "Sneak test",
            [sneak_term(who), *roll_modifiers(decision, who, command)],
            opposed=True,
        )
        watch = [spot_term(target), *standing_terms(decision.state, target)]
        if ours.total <= make_test(decision, target, "Spot test", watch, slot="spot", opposed=True).total:
            decision.emit(Sneaked(who.name, ""))
            decision.emit(RoundFlagSet(who.name, "spotted"))
            decision.advise(SPOTTED.say(name=who.name, target=target.name))
            return
    decision.emit(Sneaked(who.name, target.name, not command.no_gap, melee or command.trusted))


def is_sneak_attack(blow: Blow) -> bool:
    stalk = _STALK.of(blow.attacker)
    return "sneak" in blow.tags or (stalk.target == blow.target.name and (stalk.close or blow.ranged))


@RULE.on(ATTACK_DECLARED, order=20)
def _from_hiding(state: State, blow: Blow) -> Requirements:
    attacker, stalk = blow.attacker, _STALK.of(blow.attacker)
    if is_sneak_attack(blow):
        blow.tags.add("sneak")
        blow.ignores_armour |= stalk.gap and "shank" in traits_of(state, blow.weapon.name)
        if not blow.ranged:
            blow.least_margin, blow.mighty = LEAST_MARGIN.of(state), True
    if stalk.target:
        yield Sneaked(attacker.name, "")


@RULE.on(TARGET_MEETS_BLOW, order=50)  # after all that may add armour to the DB
def _catch_unaware(state: State, blow: Blow) -> None:
    if "sneak" in blow.tags and blow.ranged:
        blow.terms.append(Term("unaware", max(0, -total(blow.db_terms(state))), blow.attacker.name))


@RULE.on(DAMAGE, order=20)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    if "sneak" not in blow.tags or blow.ranged:
        return terms
    return multiplied(state, terms, SNEAK_DAMAGE, blow.attacker, "sneak")


@RULE.on(COMMAND_DECIDED, order=20)
def _lose_the_chance(decision: Decision) -> None:
    for who in decision.state.combatants.values() if isinstance(decision.command, Next | End) else ():
        if _STALK.of(who).target:
            decision.emit(Sneaked(who.name, ""))


@RULE.on(CONDITIONS, order=30)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"sneaking up on {target}"] if (target := _STALK.of(who).target) else []
