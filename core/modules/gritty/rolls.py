"""A gritty test: a roll against 100, or opposed to another."""

from collections.abc import Iterable
from typing import ClassVar

from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant
from core.rules.actions.checks import CHECK_AGAINST
from events.base import RollEvent, Visibility
from events.dice import Sum, Term
from events.facts import Wording

RULE = Rule("gritty tests")
RULE.term("score", "{note}", "A Luck or Willpower test adds 5 for each point of the score.")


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
    result = decision.roll(f"{who.name}'s {what}", terms, None if opposed else CHECK_AGAINST, slot=slot)
    decision.emit(Tested(who.name, result, what))
    return result
