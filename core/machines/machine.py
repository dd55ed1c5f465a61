"""A plain `transitions` table with no callbacks, whose answers are remembered."""

from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

S = TypeVar("S", bound=str)
Transition = tuple[str, tuple[S, ...], S]  # trigger, sources, destination


class IllegalTransition(ValueError):
    """In a decision it is a fault of ours, and in a fold it is damage."""


class Machine(Generic[S]):
    def __init__(self, table: tuple[Transition[S], ...]) -> None:
        self.table = table
        self.after = cache(self._fire)

    def _fire(self, state: S, trigger: str) -> S:
        """The state that a trigger leads to."""
        from transitions import MachineError

        model = SimpleNamespace(state=state)
        try:
            self._machine.events[trigger].trigger(model)
        except MachineError:
            raise IllegalTransition(f"There is no way to {trigger} from {state}.") from None
        reached: S = model.state
        return reached

    @cached_property
    def _machine(self) -> Any:
        import transitions  # slow to load, and most commands change nobody's level

        states = sorted({destination for _, _, destination in self.table})
        rows: list[Any] = [[trigger, list(sources), reached] for trigger, sources, reached in self.table]
        return transitions.Machine(None, states, initial=None, transitions=rows, auto_transitions=False)
