"""What a sentence may know besides its own event."""

from typing import NamedTuple, TypeVar

from core.engine.state import Combatant, State
from events.base import Event
from events.conditions.health import HealthChanged

E = TypeVar("E", bound=Event)


class Context(NamedTuple):
    """A step's events, and the state after them all. A sentence that lacks these says less."""

    events: tuple[Event, ...] = ()
    state: State | None = None

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def after(self, event: Event) -> "Context":
        """With only the events that follow this very one, or else the first that equals it."""
        place = next((n for n, other in enumerate(self.events, 1) if other is event), 0)
        if not place and event in self.events:
            place = self.events.index(event) + 1
        return self._replace(events=self.events[place:])

    def combatant(self, name: str) -> Combatant | None:
        return self.state.combatants.get(name) if self.state else None

    def dies(self, name: str) -> bool:
        return HealthChanged(name, "dead") in self.events

    def is_dead(self, name: str) -> bool:
        who = self.combatant(name)
        return self.dies(name) or (who is not None and not who.alive)


NO_CONTEXT = Context()
