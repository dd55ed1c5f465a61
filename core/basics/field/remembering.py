"""Answers that are kept while a state is only being asked about, as a turn's choices ask the same often."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from core.engine.state import Combatant, State

P = ParamSpec("P")
T = TypeVar("T")

_KEPT: ContextVar[tuple[State | None, dict[object, Any]]] = ContextVar("kept")
_NOTHING: tuple[None, dict[object, Any]] = None, {}


@contextmanager
def unchanging(state: State) -> Iterator[None]:
    """Nothing in the block may fold an event into this state."""
    kept = _KEPT.get(_NOTHING)
    token = _KEPT.set(kept if kept[0] is state else (state, {}))
    try:
        yield
    finally:
        _KEPT.reset(token)


def remembered(
    ask: Callable[Concatenate[State, Combatant, P], T],
) -> Callable[Concatenate[State, Combatant, P], T]:
    @wraps(ask)
    def answer(state: State, who: Combatant, /, *more: P.args, **keys: P.kwargs) -> T:
        of, answers = _KEPT.get(_NOTHING)
        if of is not state:
            return ask(state, who, *more, **keys)
        if (key := (ask, who.name, *more, *keys.items())) not in answers:
            answers[key] = ask(state, who, *more, **keys)
        found: T = answers[key]
        return found

    return answer
