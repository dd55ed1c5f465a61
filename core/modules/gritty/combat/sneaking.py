"""Sneak attacks, and the shank."""

from typing import Annotated

from msgspec import Struct

from core.basics.blow import Blow
from core.basics.figures import db, standing_terms
from core.basics.terms import TERMS, TermRule
from core.basics.weapons import in_hand
from core.engine.decision import Decision
from core.engine.extension import AFTER, BLOW, CONDITIONS, DAMAGE, RuleState
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.modules.gritty.common import GRITTY, Remembered, doubled, happened_this_round, make_test
from core.modules.gritty.sheets import sneak_term, spot_term
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import acting
from core.rules.actions.checks import roll_modifiers
from events import syntax
from events.base import Action, CombatantEvent, ExemptKey, InvokeKey, ModKey, RollKey, TotalKey
from events.combat.turns import End, Next
from events.dice import Term
from events.errors import Refusal

LEAST_MARGIN = 10

TERMS["unaware"] = TermRule("foe unaware", "Against a ranged sneak attack, DB counts as at most 0.")


class Stalk(Struct, frozen=True):
    target: str = ""
    gap: bool = True
    close: bool = True  # near enough for melee


_STALK = RuleState("gritty-stalk", Stalk)


class Sneak(Action, tag="sneak", frozen=True):
    """Gritty: make this turn's attack a sneak attack. In melee that takes Sneak against Spot (`roll.spot=`).

    sneak Grub roll=70 roll.spot=35
    sneak Grub trusted
    """

    target: Annotated[str, syntax.name("on whom")]
    trusted: Annotated[bool, syntax.flag("the target trusts them, so there is no test")] = False
    no_gap: Annotated[bool, syntax.flag("a shank finds no gap in the armour")] = False
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class Sneaked(CombatantEvent, tag="sneaked", frozen=True):
    target: str  # nobody, once it is over
    gap: bool = True
    close: bool = True

    def tell(self) -> str:
        return f"{self.name}'s next attack on {self.target} is a sneak attack." if self.target else ""

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "unaware"), (self.name, "double")) if self.target else ()


@folds(Sneaked)
def _sneaked(state: State, event: Sneaked) -> None:
    _STALK.change(state.combatants[event.name], target=event.target, gap=event.gap, close=event.close)


@decides(Sneak)
def sneak(decision: Decision, command: Sneak) -> None:
    GRITTY.require(decision.state)
    who, target = acting(decision, command), decision.state.living(command.target)
    if who is target:
        raise Refusal(f"{who.name} is the one who sneaks. Name another target.")
    if decision.state.round and happened_this_round(decision.state, who, "spotted"):
        decision.forbid(who, f"{who.name} has been spotted in this round.")
    melee = in_hand(decision.state, who).attack == "melee"
    if melee and not command.trusted:
        ours = make_test(
            decision,
            who,
            "Sneak test",
            [sneak_term(who), *roll_modifiers(decision, who, command)],
            opposed=True,
        )
        watch = [spot_term(target), *standing_terms(target)]
        if ours.total <= make_test(decision, target, "Spot test", watch, slot="spot", opposed=True).total:
            decision.emit(Sneaked(who.name, ""))
            decision.emit(Remembered(who.name, "spotted"))
            decision.advise(f"{target.name} spots {who.name}.")
            return
    decision.emit(Sneaked(who.name, target.name, not command.no_gap, melee or command.trusted))


def is_sneak_attack(blow: Blow) -> bool:
    stalk = _STALK.of(blow.attacker)
    return "sneak" in blow.marks or (stalk.target == blow.target.name and (stalk.close or blow.ranged))


@BLOW.add(GRITTY)
def _from_hiding(decision: Decision, blow: Blow) -> None:
    attacker, stalk = blow.attacker, _STALK.of(blow.attacker)
    if is_sneak_attack(blow):
        blow.marks.add("sneak")
        blow.ignores_armour |= stalk.gap and "shank" in traits_of(decision.state, blow.weapon.name)
        if blow.ranged:
            blow.terms.append(Term("unaware", max(0, db(decision.state, blow.target)), attacker.name))
        else:
            blow.least_margin, blow.mighty = LEAST_MARGIN, True
    if stalk.target:
        decision.emit(Sneaked(attacker.name, ""))


@DAMAGE.add(GRITTY)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    return doubled(terms, blow.attacker, "sneak") if "sneak" in blow.marks and not blow.ranged else terms


@AFTER.add(GRITTY)
def _lapse(decision: Decision) -> None:
    for who in decision.state.combatants.values() if isinstance(decision.command, Next | End) else ():
        if _STALK.of(who).target:
            decision.emit(Sneaked(who.name, ""))


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"sneaking up on {target}"] if (target := _STALK.of(who).target) else []
