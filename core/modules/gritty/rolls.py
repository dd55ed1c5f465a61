"""A gritty test: a check, or opposed to another."""

from collections.abc import Iterable
from typing import ClassVar

from core.basics.options import CHECK_VS
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant
from events.base import RollEvent, Visibility
from events.dice import Sum, Term
from events.facts import Wording

RULE = Rule("gritty tests")
RULE.term("score", "{note}", "A Luck or Willpower test has a bonus for each point of the score.")


class Tested(RollEvent, tag="tested", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    what: Wording

    def tell(self) -> str:
        verdict = "" if self.sum.needed is None else ": passed" if self.sum.succeeded else ": failed"
        return f"{self.what}{verdict}."


RULE.records(Tested)


def make_test(
    decision: Decision,
    who: Combatant,
    what: str,
    terms: Iterable[Term],
    *,
    slot: str = "roll",
    opposed: bool = False,
) -> Sum:
    needed = None if opposed else CHECK_VS.of(decision.state)
    result = decision.roll(f"{who.name}'s {what}", terms, needed, slot=slot)
    decision.emit(Tested(who.name, result, what))
    return result
