"""Every way that the dice can fall in a piece of the rules, with its probability."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

from core.engine.dice import Dice, Opens
from events.base import Command
from events.dice import Faces, Roll

T = TypeVar("T")
Chances = list[tuple[int, float]]

# A chain is followed for this many extra faces.
# Longer ones, usually under one in a billion, count as ending there.
DEPTH = 6


@cache
def _extra(depth: int, high: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for face in range(1, 101):
        for more, chance in _extra(depth - 1, high).items() if face >= high and depth > 1 else [(0, 1.0)]:
            chances[face + more] += chance / 100
    return chances


@cache
def open_ended(opens: Opens, *, above: int = 0, depth: int = DEPTH) -> Chances:
    """Each value of an open-ended roll whose first face is over `above`, the likeliest first."""
    chances: dict[int, float] = defaultdict(float)
    high, low = opens
    for face in range(above + 1, 101):
        direction = 1 if face >= high else -1 if face <= low else 0
        for more, chance in _extra(depth, high).items() if direction else [(0, 1.0)]:
            chances[face + direction * more] += chance / 100
    return sorted(chances.items(), key=lambda pair: -pair[1])


class _Fork(Exception):
    def __init__(self, chances: Chances) -> None:
        self.chances = chances


class _ChosenDice(Dice):
    """Typed dice fall as typed, and the rest as chosen. One that has no choice yet forks."""

    def __init__(self, command: Command, chosen: tuple[int, ...]) -> None:
        super().__init__(command, seed="")
        self._chosen = iter(chosen)

    def _choice(self, chances: Callable[[], Chances]) -> int:
        if (choice := next(self._chosen, None)) is None:
            raise _Fork(chances())
        return choice

    def open_ended(self, slot: str, purpose: str, opens: Opens, stop_at: int = 0) -> Roll:
        if self.given(slot):
            return super().open_ended(slot, purpose, opens, stop_at)
        return Roll(slot, total=self._choice(lambda: open_ended(opens)))

    def plain(
        self, slot: str, purpose: str, sides: int, count: int = 1, *, surplus_allowed: bool = False
    ) -> Faces:
        if self.given(slot):
            return super().plain(slot, purpose, sides, count, surplus_allowed=surplus_allowed)
        return tuple(
            self._choice(lambda: [(n, 1 / sides) for n in range(1, sides + 1)]) for _ in range(count)
        )


def every_way(command: Command, play: Callable[[Dice], T]) -> Iterator[tuple[T, float]]:
    """Call `play` once for each way that the dice it asks for can fall."""
    waiting: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while waiting:
        chosen, chance = waiting.pop()
        try:
            result = play(_ChosenDice(command, chosen))
        except _Fork as fork:
            waiting += [((*chosen, value), chance * part) for value, part in fork.chances]
        else:
            yield result, chance
