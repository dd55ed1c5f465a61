"""Luck tests, and the motivations that win Luck back."""

from typing import Annotated, ClassVar

from core.engine.decision import Decision
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.modules.gritty.module import PER_D20_POINT
from core.modules.gritty.rolls import make_test
from core.modules.gritty.round_flags import RoundFlagSet, happened_this_round
from core.modules.gritty.sheets import MOTIVES, SPENT, luck_of, motives
from events import syntax
from events.base import CombatantEvent, Command, RollKey, TotalKey, Visibility
from events.combat.checks import Check, SkillChecked
from events.dice import Term
from events.references import Name

RULE = Rule("luck", "Rule modules")
NO_LUCK = RULE.message("no-luck", "{name} has no Luck to spend.", "`grit NAME luck=11` gives some.")
NO_FAILED_CHECK = RULE.message(
    "no-failed-check", "{name} has no failed check to save.", "Luck may be tried once for each."
)
CHECK_SAVED = RULE.message("check-saved", "{name}'s failed check counts as a success.")
NO_SUCH_MOTIVE = RULE.message(
    "no-such-motive", "{name} has no {motive}.", "Give one with `grit NAME {motive}=…`."
)
ONLY_A_VICE = RULE.message("only-a-vice", "Only a vice costs Luck when it is refused.")
NO_LUCK_SPENT = RULE.message("no-luck-spent", "{name} has spent no Luck, so there is none to return.")


class Luck(Command, tag="luck", frozen=True):
    """Gritty: test Luck, which spends a point.

    luck Aldric roll=60
    luck Aldric retry roll=60
    """

    name: Annotated[Name, syntax.name("whose Luck")]
    retry: Annotated[bool, syntax.flag("to save the check that they have just failed")] = False
    roll: RollKey = ()
    total: TotalKey = None


class Motive(Command, tag="motive", frozen=True):
    """Gritty: a risk taken for a motivation returns a point of Luck, and a vice refused costs one.

    motive Aldric goal
    motive Aldric vice refused
    """

    name: Annotated[Name, syntax.name("whose motivation")]
    which: Annotated[str, syntax.choice("which", MOTIVES, positional=True)]
    refused: Annotated[bool, syntax.flag("the vice was refused")] = False


class LuckChanged(CombatantEvent, tag="luck-changed", frozen=True):
    visibility: ClassVar[Visibility] = "party"
    adjusts_terms: ClassVar[bool] = True

    change: int
    luck: int

    def tell(self) -> str:
        return f"{self.name}'s Luck {self.luck - self.change} → {self.luck}."

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "score Luck"),)


@RULE.folds(LuckChanged)
def _changed(state: State, event: LuckChanged) -> None:
    who = state.combatants[event.name]
    SPENT.change(who, luck=SPENT.of(who).luck - event.change)


def _change(decision: Decision, who: Combatant, change: int) -> None:
    decision.emit(LuckChanged(who.name, change, luck_of(who) + change))


def is_lucky(decision: Decision, who: Combatant, slot: str = "roll") -> bool:
    """The test uses the score before its point is spent."""
    score = Term("score", PER_D20_POINT.of(decision.state) * luck_of(who), who.name, "Luck")
    result = make_test(decision, who, "Luck test", [score], slot=slot)
    if luck_of(who) > 0:
        _change(decision, who, -1)
    return result.succeeded


def out_of_luck(who: Combatant) -> RuleRefusal | None:
    return NO_LUCK(name=who.name) if luck_of(who) <= 0 else None


@RULE.decides(Luck)
def luck(decision: Decision, command: Luck) -> None:
    who = decision.state.living(command.name)
    refuse(out_of_luck(who))
    if command.retry:
        if not happened_this_round(decision.state, who, "failed"):
            raise NO_FAILED_CHECK(name=who.name)
        decision.emit(RoundFlagSet(who.name, "failed", holds=False))
    if is_lucky(decision, who) and command.retry:
        decision.advise(CHECK_SAVED.say(name=who.name))


@RULE.decides(Motive)
def motive(decision: Decision, command: Motive) -> None:
    who = decision.state.living(command.name)
    if command.which not in motives(who):
        raise NO_SUCH_MOTIVE(name=who.name, motive=command.which)
    if command.refused:
        if command.which != "vice":
            raise ONLY_A_VICE()
        refuse(out_of_luck(who))
    elif not SPENT.of(who).luck:
        raise NO_LUCK_SPENT(name=who.name)
    _change(decision, who, -1 if command.refused else 1)


@RULE.after(SkillChecked, order=30)
def _note_a_failed_check(decision: Decision, event: SkillChecked) -> None:
    if isinstance(decision.command, Check):
        decision.emit(RoundFlagSet(event.name, "failed", holds=not event.sum.succeeded))
