"""`Fight.screen()`: what the GM screen shows, and its forms."""

from collections.abc import Callable
from functools import partial

from fightlog.queries import odds
from fightlog.screen import disputes, parried, view
from fightlog.screen.forms import Forms


class Screen(Forms):
    def view(self, at: int | None = None, *, everyone: bool = False, actor: str = "") -> view.View:
        """The board, the camp, and what the active combatant may do; or `actor`, out of turn."""
        return view.view(self._timeline, at, everyone=everyone, actor=actor)

    def attack_preview(self, line: str, parry: int = 0) -> Callable[[], odds.AttackPreview]:
        """Read an attack, and return a function that works out its odds after giving up so much OB.

        That function is the slow part. It doesn't use the fight, so it can run in another thread.
        """
        return partial(odds.preview, self._timeline.rulebook, *odds.read_attack(self._timeline, line), parry)

    def correctable(self, number: int) -> disputes.Correctable:
        """A step's own form, filled in as it now stands, and what else could be done to it."""
        return disputes.correctable(self._timeline, number)

    def whole_line(self, number: int) -> disputes.WholeLine:
        """The group's line that a step is part of, with one form for all of its members."""
        return disputes.whole_line(self._timeline, number)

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
