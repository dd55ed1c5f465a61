"""The dice of one run. They come from the forecast's seed, and never from the fight's."""

from hashlib import blake2b
from struct import Struct

from core.engine.dice import Dice
from events.base import Command

_NUMBERS = Struct("<16I")  # of one hash


class RunDice(Dice):
    """Each turn has numbers of its own, set by the round and by whose turn it is.

    So two runs that differ by a correction give Ann the same roll in round 4, even if others have rolled
    more or fewer dice by then. That is what makes the difference between them precise.
    """

    def __init__(self, seed: str, run: int) -> None:
        super().__init__(Command(), f"{seed}:{run}")
        self._turn = (0, "")
        self._numbers: list[int] = []

    def begin_turn(self, round_number: int, name: str) -> None:
        self._turn, self._numbers, self.draws = (round_number, name), [], 0

    def draw(self, sides: int) -> int:
        if not self._numbers:
            self.draws += 1
            key = f"{self._seed}:{self._turn[0]}:{self.draws}:{self._turn[1]}"
            self._numbers += _NUMBERS.unpack(blake2b(key.encode()).digest())
        return self._numbers.pop() % sides + 1
