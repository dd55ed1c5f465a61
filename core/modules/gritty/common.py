"""What the gritty rules share: the switch, tests, and marks that last a round."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from core.basics.blow import Blow
from core.basics.figures import total
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision, PartRefused
from core.engine.extension import Module, RuleState
from core.engine.registry import decides, folds, only_recorded
from core.engine.state import Combatant, State
from core.rules.actions.checks import CHECK_AGAINST
from core.rules.attack.attacks import attack
from events.base import CombatantEvent, RollEvent
from events.combat.attacks import Attack
from events.dice import Sum, Term

GRITTY = Module("gritty", "gritty house rules: holds, weapon traits, kits, Willpower and Luck")
A_POINT = 5  # of a d20 score
A_STAMINA = 3  # in hit points

TERMS["score"] = TermRule("{note}", "A Luck or Willpower test adds 5 for each point of the score.")
TERMS["double"] = TermRule("doubled ({note})", "Double damage counts the blow once more, before armour.")

Mark = Literal["struck", "beset", "loaded", "failed", "spotted"]


class Marks(Struct, frozen=True):
    latest: dict[Mark, tuple[int, int]] = {}  # the fight and round


_MARKS = RuleState("gritty-marks", Marks)


class Remembered(CombatantEvent, tag="marked", frozen=True):
    """Something that a rule must remember for the rest of the round."""

    mark: Mark
    holds: bool = True


class Tested(RollEvent, tag="tested", frozen=True):
    what: str

    def tell(self) -> str:
        verdict = "" if self.sum.needed is None else ": passed" if self.sum.succeeded else ": failed"
        return f"{self.what}{verdict}."


only_recorded(Tested)


@folds(Remembered)
def _marked(state: State, event: Remembered) -> None:
    who = state.combatants[event.name]
    others = {mark: when for mark, when in _MARKS.of(who).latest.items() if mark != event.mark}
    _MARKS.change(who, latest=others | ({event.mark: (state.fight, state.round)} if event.holds else {}))


def happened_this_round(state: State, who: Combatant, mark: Mark) -> bool:
    return _MARKS.of(who).latest.get(mark) == (state.fight, state.round)


def make_test(
    decision: Decision,
    who: Combatant,
    what: str,
    terms: Iterable[Term],
    *,
    slot: str = "roll",
    opposed: bool = False,
) -> Sum:
    result = decision.roll(f"{who.name}'s {what}", terms, None if opposed else CHECK_AGAINST, slot=slot)
    decision.emit(Tested(who.name, result, what))
    return result


def require_no_defence(blow: Blow, cause: str) -> None:
    """For a target that can do nothing about the blow."""
    command = blow.command
    if command.pool or command.shield or (command.dodge, command.block, command.deflect) != (None,) * 3:
        reactions = dict.fromkeys(("dodge", "block", "deflect", "react_cost", "react_skill"))
        raise PartRefused(cause, "Leave out their defence.", pool=0, shield=False, **reactions)


def doubled(terms: list[Term], who: Combatant, reason: str) -> list[Term]:
    blow_itself = total(term for term in terms if term.rule in ("margin", "table"))
    return [*terms, Term("double", blow_itself, who.name, reason)]


def decided_as_an_attack(command: type[Attack]) -> None:
    @decides(command)
    def decide(decision: Decision, typed: Attack) -> None:
        GRITTY.require(decision.state)
        attack(decision, typed)
