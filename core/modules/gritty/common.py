"""What the gritty rules share: their switch, tests, and what they remember for a round."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

from core.basics.blow import Blow
from core.basics.figures import total
from core.engine.decision import Decision
from core.engine.messages import RuleRefusal
from core.engine.options import switch
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.actions.checks import CHECK_AGAINST
from core.rules.attack.attacks import attack, offers_of
from core.rules.attack.reactions import NO_REACTION
from events.base import CombatantEvent, RollEvent, Visibility
from events.combat.attacks import Attack
from events.dice import Sum, Term
from events.facts import Wording

GRITTY = switch("gritty", "gritty house rules: holds, weapon traits, kits, Willpower and Luck")
A_POINT = 5  # what a point of a d20 score is worth on a d100
A_STAMINA = 3  # the hit points that a point of Stamina is worth

RULE = Rule("gritty tests")
RULE.term("score", "{note}", "A Luck or Willpower test adds 5 for each point of the score.")
RULE.term("double", "doubled ({note})", "Double damage counts the blow once more, before armour.")

Happening = Literal["struck", "beset", "loaded", "failed", "spotted"]


class Happenings(Struct, frozen=True):
    latest: dict[Happening, tuple[int, int]] = {}  # the fight and round


_HAPPENINGS = RULE.keeps("gritty-happenings", Happenings)


class Remembered(CombatantEvent, tag="marked", frozen=True):
    """Something that a rule must remember for the rest of the round."""

    visibility: ClassVar[Visibility] = "gm"

    mark: Happening
    holds: bool = True

    def tell(self) -> str:
        return ""  # it is bookkeeping


class Tested(RollEvent, tag="tested", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    what: Wording

    def tell(self) -> str:
        verdict = "" if self.sum.needed is None else ": passed" if self.sum.succeeded else ": failed"
        return f"{self.what}{verdict}."


RULE.records(Tested)


@RULE.folds(Remembered)
def _remembered(state: State, event: Remembered) -> None:
    who = state.combatants[event.name]
    others = {what: when for what, when in _HAPPENINGS.of(who).latest.items() if what != event.mark}
    _HAPPENINGS.change(who, latest=others | ({event.mark: (state.fight, state.round)} if event.holds else {}))


def happened_this_round(state: State, who: Combatant, what: Happening) -> bool:
    return _HAPPENINGS.of(who).latest.get(what) == (state.fight, state.round)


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


def no_defence(blow: Blow, refusal: RuleRefusal) -> RuleRefusal | None:
    """For a target that can do nothing about the blow: the refusal, if it tries."""
    command = blow.command
    if command.pool or command.shield or (command.dodge, command.block, command.deflect) != (None,) * 3:
        return refusal.advising("Leave out their defence.").adjustable(pool=0, shield=False, **NO_REACTION)
    return None


def doubled(terms: list[Term], who: Combatant, reason: str) -> list[Term]:
    blow_itself = total(term for term in terms if term.rule in ("margin", "table"))
    return [*terms, Term("double", blow_itself, who.name, reason)]


def add_attack_verb(rule: Rule, verb: type[Attack]) -> None:
    """A verb that is decided as any attack is. The rule's hooks make the difference."""
    rule.decides(verb)(attack)
    rule.offers(verb)(offers_of(verb))
