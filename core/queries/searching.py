"""Finding where a costly test begins to hold, in few tries."""

from bisect import bisect_left
from collections.abc import Callable, Sequence


def first_where(holds: Callable[[int], bool], values: Sequence[int], guess: int) -> int:
    """The index of the first value that passes, or their length. All the values after it must pass too.

    A right guess at that index takes at most two tries.
    """
    if guess > 0 and holds(values[guess - 1]):
        # What holds sooner than was guessed often holds from the start.
        return 0 if guess == 1 or holds(values[0]) else bisect_left(values, True, 1, guess - 1, key=holds)
    if guess == len(values) or holds(values[guess]):
        return guess
    return bisect_left(values, True, guess + 1, key=holds)
