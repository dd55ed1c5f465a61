"""Timed penalties. Each lasts until so many of its bearer's activations have ended."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State, TimedPenalty, spliced
from core.hooks import ACTIVATION_ENDS, FIGHTING_STOPS
from core.rules.conditions import health
from events.base import TurnPass
from events.combat.turns import End, TurnReached
from events.conditions.health import PenaltiesTicked, PenaltyEnded, PenaltyImposed

RULE = Rule("timed penalties")


@RULE.folds(PenaltyImposed)
def _imposed(state: State, event: PenaltyImposed) -> None:
    state.combatants[event.name].timed += (TimedPenalty(event.amount, event.rounds, event.cause),)


@RULE.folds(PenaltiesTicked)
def _ticked(state: State, event: PenaltiesTicked) -> None:
    who = state.combatants[event.name]
    who.timed = tuple(replace(timed, rounds=timed.rounds - 1) for timed in who.timed)


@RULE.folds(PenaltyEnded)
def _ended(state: State, event: PenaltyEnded) -> None:
    who = state.combatants[event.name]
    who.timed = spliced(who.timed, event.index)


def impose(decision: Decision, who: Combatant, amount: int, rounds: int, cause: str) -> None:
    """It lasts for `rounds` whole activations, besides one that is under way."""
    decision.emit(PenaltyImposed(who.name, amount, rounds + is_under_way(decision, who), cause))


def is_under_way(decision: Decision, who: Combatant) -> bool:
    """The last to act is still the active one as the round ends, though its activation is over."""
    if who.delayed:
        return True
    if isinstance(decision.command, (End, TurnPass)):
        return any(isinstance(each, TurnReached) and each.name == who.name for each in decision.events)
    return who.name == decision.state.active


@RULE.on(ACTIVATION_ENDS, order=20)
def _count_down(decision: Decision, who: Combatant) -> None:
    if not who.timed:
        return
    end(decision, who, [timed for timed in who.timed if timed.rounds == 1])
    if who.timed:
        decision.emit(PenaltiesTicked(who.name))
    health.update_levels(decision, who)


@RULE.on(FIGHTING_STOPS, order=40)
def end_all(decision: Decision, who: Combatant) -> None:
    end(decision, who, who.timed)


def end(decision: Decision, who: Combatant, ending: Iterable[TimedPenalty]) -> None:
    for timed in ending:
        decision.emit(PenaltyEnded(who.name, who.timed.index(timed), timed.cause))


def end_worst(decision: Decision, who: Combatant) -> None:
    end(decision, who, [max(who.timed, key=lambda timed: timed.amount)])
