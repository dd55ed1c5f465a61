"""The dice of one run. They come from the forecast's seed, and never from the fight's."""

from collections.abc import Iterable
from hashlib import blake2b
from struct import Struct

from core.engine.dice import Dice
from events.base import Command
from events.references import OwnedDie

_COUNT = 16  # of the numbers in one hash
_NUMBERS = Struct(f"<{_COUNT}I")


class RunDice(Dice):
    """Each turn has numbers of its own, set by the round and by whose turn it is.

    So two runs that differ by a correction give Ann the same roll in round 4, even if others have rolled
    more or fewer dice by then. That is what makes the difference between them precise.
    """

    def __init__(self, seed: str, run: int) -> None:
        super().__init__(Command(), f"{seed}:{run}")
        self._numbers: tuple[int, ...] = ()
        self.begin_turn(0, "")

    def begin_turn(self, round_number: int, name: str, nth: int = 0) -> None:
        self._name = f"{name}\0{nth}" if nth else name
        self._round, self._left, self.draws = round_number, 0, 0

    def slot_of(self, die: OwnedDie, shorthand: str = "") -> str:
        """Shorthands are for typing."""
        return die.slot

    def slot_for_a_mark(self, die: OwnedDie, source: str = "", tests: Iterable[str] = ()) -> str:
        return die.slot

    def stay_in_round(self, number: int) -> None:
        """No run is corrected."""

    def draw(self, sides: int) -> int:
        if not self._left:
            self.draws += 1
            key = f"{self._seed}:{self._round}:{self.draws}:{self._name}"
            self._numbers, self._left = _NUMBERS.unpack(blake2b(key.encode()).digest()), _COUNT
        self._left -= 1
        return self._numbers[self._left] % sides + 1
