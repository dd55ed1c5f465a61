"""Sneak attacks, and the shank."""

from typing import Annotated

from msgspec import Struct

from core.blow import Blow
from core.extension import AFTER, BLOW, CONDITIONS, DAMAGE, Pocket
from core.figures import db, standing_terms
from core.modules.gritty.common import GRITTY, Marked, doubled, has_mark, make_test
from core.modules.gritty.sheets import sneak_term, spot_term
from core.modules.gritty.traits import traits_of
from core.registry import decides, folds
from core.rules.acting import acting
from core.rules.checks import hindrances
from core.ruling import Ruling
from core.state import Combatant, State
from core.terms import TERMS, TermRule
from core.weapons import in_hand
from events import words
from events.base import Action, ExemptKey, InvokeKey, ModKey, Personal, RollKey, TotalKey
from events.dice import Term
from events.errors import Refusal
from events.turns import End, Next

LEAST_MARGIN = 10

TERMS["unaware"] = TermRule("foe unaware", "Against a ranged sneak attack, DB counts as at most 0.")


class Stalk(Struct, frozen=True):
    target: str = ""
    gap: bool = True
    close: bool = True  # near enough for melee


_STALK = Pocket("gritty-stalk", Stalk)


class Sneak(Action, tag="sneak", frozen=True):
    """Gritty: make this turn's attack a sneak attack. In melee that takes Sneak against Spot (`roll.spot=`).

    sneak Grub roll=70 roll.spot=35
    sneak Grub trusted
    """

    target: Annotated[str, words.name("on whom")]
    trusted: Annotated[bool, words.flag("the target trusts them, so there is no test")] = False
    no_gap: Annotated[bool, words.flag("a shank finds no gap in the armour")] = False
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class Sneaked(Personal, tag="sneaked", frozen=True):
    target: str  # nobody, once it is over
    gap: bool = True
    close: bool = True

    def tell(self) -> str:
        return f"{self.name}'s next attack on {self.target} is a sneak attack." if self.target else ""

    def grounds(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "unaware"), (self.name, "double")) if self.target else ()


@folds(Sneaked)
def _sneaked(state: State, event: Sneaked) -> None:
    _STALK.change(state.combatants[event.name], target=event.target, gap=event.gap, close=event.close)


@decides(Sneak)
def sneak(ruling: Ruling, command: Sneak) -> None:
    GRITTY.require(ruling.state)
    who, target = acting(ruling, command), ruling.state.living(command.target)
    if who is target:
        raise Refusal(f"{who.name} is the one who sneaks. Name another target.")
    if ruling.state.round and has_mark(ruling.state, who, "spotted"):
        ruling.forbid(who, f"{who.name} has been spotted in this round.")
    melee = in_hand(ruling.state, who).attack == "melee"
    if melee and not command.trusted:
        ours = make_test(
            ruling, who, "Sneak test", [sneak_term(who), *hindrances(ruling, who, command)], opposed=True
        )
        watch = [spot_term(target), *standing_terms(target)]
        if ours.total <= make_test(ruling, target, "Spot test", watch, slot="spot", opposed=True).total:
            ruling.emit(Sneaked(who.name, ""))
            ruling.emit(Marked(who.name, "spotted"))
            ruling.advise(f"{target.name} spots {who.name}.")
            return
    ruling.emit(Sneaked(who.name, target.name, not command.no_gap, melee or command.trusted))


def is_sneak_attack(blow: Blow) -> bool:
    stalk = _STALK.of(blow.attacker)
    return "sneak" in blow.marks or (stalk.target == blow.target.name and (stalk.close or blow.ranged))


@BLOW.add(GRITTY)
def _from_hiding(ruling: Ruling, blow: Blow) -> None:
    attacker, stalk = blow.attacker, _STALK.of(blow.attacker)
    if is_sneak_attack(blow):
        blow.marks.add("sneak")
        blow.ignores_armour |= stalk.gap and "shank" in traits_of(ruling.state, blow.weapon.name)
        if blow.ranged:
            blow.terms.append(Term("unaware", max(0, db(ruling.state, blow.target)), attacker.name))
        else:
            blow.least_margin, blow.mighty = LEAST_MARGIN, True
    if stalk.target:
        ruling.emit(Sneaked(attacker.name, ""))


@DAMAGE.add(GRITTY)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    return doubled(terms, blow.attacker, "sneak") if "sneak" in blow.marks and not blow.ranged else terms


@AFTER.add(GRITTY)
def _lapse(ruling: Ruling) -> None:
    for who in ruling.state.combatants.values() if isinstance(ruling.command, Next | End) else ():
        if _STALK.of(who).target:
            ruling.emit(Sneaked(who.name, ""))


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"sneaking up on {target}"] if (target := _STALK.of(who).target) else []
