"""What the language needs to know of a fight."""

from collections.abc import Sequence
from typing import Protocol

from events.base import Command


class Scene(Protocol):
    def names(self) -> Sequence[str]:
        """The combatants."""

    def weapons(self) -> Sequence[str]:
        """The weapons, built in or defined."""

    def before(self, entry: int) -> "Scene":
        """The scene just before an entry. Refuses a number that can't be corrected."""

    def command(self, entry: int) -> Command:
        """An entry's command as it now stands. Refuses a number that can't be corrected."""
