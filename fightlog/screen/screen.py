"""`Fight.screen()`: what the GM screen shows."""

from collections.abc import Callable
from functools import partial

from events.errors import Refusal
from fightlog.queries import odds
from fightlog.results import AttackPreview
from fightlog.screen import disputes, parried, view
from replay.timeline.timeline import Timeline


class Screen:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def view(self, at: int | None = None, *, everyone: bool = False, actor: str = "") -> view.View:
        """The board, the camp, and what the active combatant may do; or `actor`, out of turn."""
        return view.view(self._timeline, at, everyone=everyone, actor=actor)

    def attack_preview(
        self, line: str, *, parry_step: int = 10, parry: int | None = None
    ) -> Callable[[], AttackPreview]:
        """Read an attack, and return a function that works out its defences, odds and parry splits.

        That function is the slow part. It doesn't use the fight, so it can run in another thread.
        With `parry`, the odds are those after giving up so much OB, and that is the only split.
        """
        if parry_step < 1:
            raise Refusal("The parry splits go up in steps of at least 1.")
        return partial(
            odds.preview, self._timeline.rulebook, *odds.read_attack(self._timeline, line), parry_step, parry
        )

    def correctable(self, number: int) -> disputes.Correctable:
        """A step's own form, filled in as it now stands, and what else could be done to it."""
        return disputes.correctable(self._timeline, number)

    def hearing(self, challenge: int) -> disputes.Hearing:
        """An open challenge, by its own entry's number, with a preview of the change that it asks for."""
        return disputes.hearing(self._timeline, challenge)

    def disputes(self) -> disputes.Disputes:
        """The corrections in force, and the conflicts and left-over effects, by cause."""
        return disputes.disputes(self._timeline)

    def parry_limit(self, attack: int) -> int:
        """The most OB that the defender in this entry could have given up in their last turn."""
        return parried.limit(self._timeline, attack)

    def had_parried(self, attack: int, amount: int) -> list[str]:
        """The corrections that put that parry into that turn, and its pool onto the attack."""
        return parried.lines(self._timeline, attack, amount)
