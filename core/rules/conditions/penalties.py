"""Timed penalties. Each lasts until so many of its bearer's activations have ended."""

from msgspec.structs import replace

from core.engine.decision import Decision
from core.engine.registry import folds
from core.engine.state import Combatant, State, Timed
from events.conditions.health import PenaltiesTicked, PenaltyEnded, PenaltyImposed


@folds(PenaltyImposed)
def _imposed(state: State, event: PenaltyImposed) -> None:
    state.combatants[event.name].timed += (Timed(event.amount, event.rounds, event.cause),)


@folds(PenaltiesTicked)
def _ticked(state: State, event: PenaltiesTicked) -> None:
    who = state.combatants[event.name]
    who.timed = tuple(replace(timed, rounds=timed.rounds - 1) for timed in who.timed)


@folds(PenaltyEnded)
def _ended(state: State, event: PenaltyEnded) -> None:
    who = state.combatants[event.name]
    who.timed = who.timed[: event.index] + who.timed[event.index + 1 :]


def impose(decision: Decision, who: Combatant, amount: int, rounds: int, cause: str) -> None:
    under_way = who.name == decision.state.active  # an activation already begun doesn't count
    decision.emit(PenaltyImposed(who.name, amount, rounds + under_way, cause))


def tick(decision: Decision, who: Combatant) -> None:
    end(decision, who, [timed for timed in who.timed if timed.rounds == 1])
    if who.timed:
        decision.emit(PenaltiesTicked(who.name))


def end(decision: Decision, who: Combatant, ending: list[Timed] | tuple[Timed, ...]) -> None:
    for timed in ending:
        decision.emit(PenaltyEnded(who.name, who.timed.index(timed), timed.cause))


def end_worst(decision: Decision, who: Combatant) -> None:
    end(decision, who, [max(who.timed, key=lambda timed: timed.amount)])
