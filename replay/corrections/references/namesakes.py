"""Keeping apart two combatants who have had one name in turn.

Say that Goblin1 is retired, and a later encounter brings another. If a correction left the first one there,
the second could not come on, and every blow aimed at it would fall on the first. So that is refused.
"""

from collections.abc import Collection

from events.entry import Step
from events.errors import Refusal
from events.references import names_in
from events.setup.combatants import CombatantAdded
from replay.corrections.references.renaming import renaming_by, retired_by


class Namesakes:
    """Give it each step that is decided again, the corrected one first."""

    def __init__(self) -> None:
        self._left_over: set[str] = set()  # who had been retired by now, and no longer is
        self._taken_over: set[str] = set()  # those of their names that a later step gives, even a dropped one
        self._has_retired = False

    def check(self, was: Step, here: Collection[str]) -> None:
        """Of a later step as it stood. `here` are those who are now there before it."""
        if self._left_over:
            self._taken_over |= self._left_over & {*was.command.newcomers(), *was.command.renaming().values()}
            meant = {*names_in(was.command), *was.command.newcomers(), *renaming_by(was).values()}
            if not was.dropped and (confused := meant & self._taken_over & self._left_over):
                raise _confused(was.number, min(confused))
        # Without a retirement in between, a GM may mean to move an `add` to an earlier place.
        if self._has_retired or was.command.numbers_on:
            for event in was.events:
                if isinstance(event, CombatantAdded) and event.name in here:
                    raise _confused(was.number, event.name)

    def follow(self, was: Step | None, here: Collection[str]) -> None:
        """`here` are those who are now there after it."""
        retired = retired_by(was) if was else []
        self._has_retired |= bool(retired)
        if retired or self._left_over:
            self._left_over = {name for name in (*self._left_over, *retired) if name in here}


def _confused(entry: int, name: str) -> Refusal:
    return Refusal(
        f"That would leave a {name} there when entry {entry} brings or names another, and the two would be "
        f"confused. Retire the earlier one first, or have one of them called something else with `fix`."
    )
