"""Luck tests, and the motivations that win Luck back."""

from typing import Annotated

from core.engine.decision import Decision
from core.engine.extension import AFTER
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.modules.gritty.common import A_POINT, GRITTY, Remembered, happened_this_round, make_test
from core.modules.gritty.sheets import MOTIVES, SPENT, luck_of, motives
from events import syntax
from events.base import CombatantEvent, Command, RollKey, TotalKey
from events.combat.checks import Check, SkillChecked
from events.dice import Term
from events.errors import Refusal


class Luck(Command, tag="luck", frozen=True):
    """Gritty: test Luck, which spends a point.

    luck Aldric roll=60
    luck Aldric retry roll=60
    """

    name: Annotated[str, syntax.name("whose Luck")]
    retry: Annotated[bool, syntax.flag("to save the `check` that they have just failed")] = False
    roll: RollKey = ()
    total: TotalKey = None


class Motive(Command, tag="motive", frozen=True):
    """Gritty: a risk taken for a motivation returns a point of Luck, and a vice refused costs one.

    motive Aldric goal
    motive Aldric vice refused
    """

    name: Annotated[str, syntax.name("whose motivation")]
    which: Annotated[str, syntax.choice("which", MOTIVES, positional=True)]
    refused: Annotated[bool, syntax.flag("the vice was refused")] = False


class LuckChanged(CombatantEvent, tag="luck-changed", frozen=True):
    change: int
    luck: int

    def tell(self) -> str:
        return f"{self.name}'s Luck {self.luck - self.change} → {self.luck}."


@folds(LuckChanged)
def _changed(state: State, event: LuckChanged) -> None:
    who = state.combatants[event.name]
    SPENT.change(who, luck=SPENT.of(who).luck - event.change)


def _change(decision: Decision, who: Combatant, change: int) -> None:
    decision.emit(LuckChanged(who.name, change, luck_of(who) + change))


def is_lucky(decision: Decision, who: Combatant, slot: str = "roll") -> bool:
    """The test uses the score before its point is spent."""
    score = Term("score", A_POINT * luck_of(who), who.name, "Luck")
    result = make_test(decision, who, "Luck test", [score], slot=slot)
    if luck_of(who) > 0:
        _change(decision, who, -1)
    return result.succeeded


def require_luck(who: Combatant) -> None:
    if luck_of(who) <= 0:
        raise Refusal(f"{who.name} has no Luck to spend. `grit NAME luck=11` gives some.")


@decides(Luck)
def luck(decision: Decision, command: Luck) -> None:
    GRITTY.require(decision.state)
    who = decision.state.living(command.name)
    require_luck(who)
    if command.retry:
        if not happened_this_round(decision.state, who, "failed"):
            raise Refusal(f"{who.name} has no failed check to save. Luck may be tried once for each.")
        decision.emit(Remembered(who.name, "failed", holds=False))
    if is_lucky(decision, who) and command.retry:
        decision.advise(f"{who.name}'s failed check counts as a success.")


@decides(Motive)
def motive(decision: Decision, command: Motive) -> None:
    GRITTY.require(decision.state)
    who = decision.state.living(command.name)
    if command.which not in motives(who):
        raise Refusal(f"{who.name} has no {command.which}. Give one with `grit NAME {command.which}=…`.")
    if command.refused:
        if command.which != "vice":
            raise Refusal("Only a vice costs Luck when it is refused.")
        require_luck(who)
    elif not SPENT.of(who).luck:
        raise Refusal(f"{who.name} has spent no Luck, so there is none to return.")
    _change(decision, who, -1 if command.refused else 1)


@AFTER.add(GRITTY)
def _note_a_failed_check(decision: Decision) -> None:
    for event in tuple(decision.events) if isinstance(decision.command, Check) else ():
        if isinstance(event, SkillChecked):
            decision.emit(Remembered(event.name, "failed", holds=not event.sum.succeeded))
