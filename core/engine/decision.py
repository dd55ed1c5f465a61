"""One decision in the making."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from core.engine.dice import Dice, value_of
from core.engine.registry import FOLDS, only_recorded
from core.engine.state import Combatant, State
from events.base import Action, Advised, Command, Event, Overridden
from events.dice import Sum, Term
from events.errors import Refusal

only_recorded(Advised, Overridden)


class PartRefused(Refusal):
    """A refusal of one part of a command. A correction makes the `changes` and goes on."""

    def __init__(self, cause: str, advice: str, **changes: Any) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause
        self.changes = changes


class Decision:
    """Each event is folded as it is emitted, so that later rules see it. `state` is a private copy."""

    def __init__(self, state: State, command: Command, dice: Dice) -> None:
        self.state = state.copy()
        self.command = command
        self.dice = dice
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        FOLDS[type(event)](self.state, event)
        self.events.append(event)

    def advise(self, text: str) -> None:
        self.emit(Advised(text))

    def remember(self, **fields: Any) -> None:
        """Write what was left unsaid into the command, so that it means the same when decided again."""
        self.command = replace(self.command, **fields)

    def forbid(self, who: Combatant, cause: str, advice: str = "", **changes: Any) -> None:
        """Refuse on term_sources of turn, activity or stun, unless the GM forces it."""
        if isinstance(self.command, Action) and self.command.force:
            self.emit(Overridden(who.name, cause))
            return
        advice = f"{advice}, or add `force`." if advice else "Add `force` to override."
        raise PartRefused(cause, advice, **changes) if changes else Refusal(f"{cause} {advice}")

    def roll(
        self,
        purpose: str,
        terms: Iterable[Term],
        needed: int | None = None,
        *,
        slot: str = "roll",
        low: bool = True,
        stop_at: int = 0,
    ) -> Sum:
        """Make an open-ended roll and add up its terms."""
        roll = self.dice.open_ended(slot, purpose, low=low, stop_at=stop_at)
        counted = tuple(term for term in terms if term.value)
        value = value_of(roll)
        return Sum(value, counted, value + sum(term.value for term in counted), needed, roll.faces, slot)
