"""Which function decides each command, and which folds each event."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from core.engine.state import State
from events.base import Command, Event

if TYPE_CHECKING:
    from core.engine.decision import Decision

C = TypeVar("C", bound=Command)
E = TypeVar("E", bound=Event)
Decider = Callable[["Decision", C], None]
Fold = Callable[[State, E], None]

DECIDERS: dict[type[Command], Decider[Any]] = {}
FOLDS: dict[type[Event], Fold[Any]] = {}


def decides(command: type[C]) -> Callable[[Decider[C]], Decider[C]]:
    def register(decider: Decider[C]) -> Decider[C]:
        DECIDERS[command] = decider
        return decider

    return register


def folds(event: type[E]) -> Callable[[Fold[E]], Fold[E]]:
    def register(fold: Fold[E]) -> Fold[E]:
        FOLDS[event] = fold
        return fold

    return register


def only_recorded(*events: type[Event]) -> None:
    """Register events that tell what happened, but leave the state as it is."""
    FOLDS.update(dict.fromkeys(events, _change_nothing))


def _change_nothing(state: State, event: Event) -> None:
    pass
