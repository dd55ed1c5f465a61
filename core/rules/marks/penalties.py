"""What the rules give by themselves: timed penalties, and a critical's bonus. They end as marks do."""

from msgspec.structs import replace

from core.basics.marks import OPENING
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from core.rules.marks import ends
from events.combat.criticals import BonusChanged
from events.combat.turns import FightEnded
from events.conditions.health import PenaltiesTicked, PenaltyEnded, PenaltyImposed
from events.conditions.marks import Mark

RULE = Rule("timed penalties")


@RULE.folds(PenaltyImposed)
def _imposed(state: State, event: PenaltyImposed) -> None:
    state.combatants[event.name].timed += (Mark(event.cause, rolls=-event.amount, rounds=event.rounds),)


@RULE.folds(PenaltiesTicked)
def _ticked(state: State, event: PenaltiesTicked) -> None:
    who = state.combatants[event.name]
    who.timed = tuple(replace(timed, rounds=timed.rounds - 1) for timed in who.timed)


@RULE.folds(PenaltyEnded)
def _ended(state: State, event: PenaltyEnded) -> None:
    who = state.combatants[event.name]
    who.timed = spliced(who.timed, event.index)


@RULE.folds(BonusChanged)
def _bonus_changed(state: State, event: BonusChanged) -> None:
    state.combatants[event.name].opening = (
        Mark(OPENING, ob=event.bonus, until=("used",)) if event.bonus else None
    )


@RULE.clears(FightEnded)
def _opening(who: Combatant) -> None:
    who.opening = None


def impose(decision: Decision, who: Combatant, amount: int, rounds: int, cause: str) -> None:
    """It lasts for `rounds` whole activations, besides one that is under way."""
    decision.emit(PenaltyImposed(who.name, amount, rounds + ends.is_under_way(decision, who), cause))


def open_up(decision: Decision, who: Combatant, bonus: int) -> None:
    """Give a bonus to its next attack, on top of any that it has."""
    decision.emit(BonusChanged(who.name, bonus + (who.opening.ob if who.opening else 0)))


def end_all(decision: Decision, who: Combatant, cause: str = "") -> None:
    for timed in who.timed:
        if cause in ("", timed.name):
            ends.end(decision, who, timed)


def end_worst(decision: Decision, who: Combatant) -> None:
    ends.end(decision, who, min(who.timed, key=lambda timed: timed.rolls))
