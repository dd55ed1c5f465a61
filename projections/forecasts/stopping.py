"""Stopping as soon as a forecast is within a margin, with a margin that is honest all the same.

The usual margin is for a number of runs that was settled beforehand. If the results decide when to stop, a
streak of luck looks like certainty and ends the forecast just when it is most wrong. Three things make up
for that:

- The runs are looked at only after every `LOOK` of them, in the order of their numbers.
- The margin is the wider side of Wilson's interval, which stays wide after a streak.
- It spans a little more than the usual 1.96 standard errors, and half a run besides, since few runs move the
  share in coarse steps.

With the looks fixed, the chance of ending within the margin can be worked out exactly for any true chance.
`tests/forecasts/test_margins.py` does so, and must still pass if any figure here is changed.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import NamedTuple

from core.forecast.tally import Tallies
from projections.forecasts.margins import margin, paired_margin, sides

LOOK = 20
_Z = 2.05


def share_margin(share: float, runs: int) -> float:
    return max(sides(share, runs, _Z)) + 0.5 / runs


def difference_margin(gained: float, lost: float, runs: int) -> float:
    """From the shares of pairs that gained and lost, whose Wilson intervals are added as Newcombe adds two.

    A pair that gains can't also lose, so the two are correlated.
    """
    (fewer_gain, more_gain), (fewer_lose, more_lose) = sides(gained, runs, _Z), sides(lost, runs, _Z)
    correlation = sqrt(gained * lost / neither) if (neither := (1 - gained) * (1 - lost)) else 1
    ends = (more_gain, fewer_lose), (fewer_gain, more_lose)
    return max(sqrt(a * a + b * b + 2 * correlation * a * b) for a, b in ends) + 0.5 / runs


def _gained_and_lost(changes: Counter[int]) -> tuple[float, float]:
    return changes[1] / changes.total(), changes[-1] / changes.total()


class Stop(NamedTuple):
    """When a forecast has had enough runs, and so which margins are true of it."""

    runs: int  # at most
    within: float = 0  # a margin from 0 to 1, or else it has all those runs

    def margin(self, share: float, runs: int) -> float:
        return (share_margin if self.within else margin)(share, runs)

    def paired_margin(self, changes: Counter[int]) -> float:
        if not self.within:
            return paired_margin(changes)
        return difference_margin(*_gained_and_lost(changes), changes.total())

    def runs_needed(self, so_far: Tallies) -> int:
        """In all, if the rest go as these have. It is no more than these once every margin is within."""
        runs = so_far.plain.endings.total()
        margins: list[Callable[[int], float]] = [partial(share_margin, so_far.plain.wins / runs)]
        if so_far.wins:
            margins.append(partial(share_margin, so_far.changed.wins / runs))
            margins += (
                partial(difference_margin, *_gained_and_lost(n)) for n in (so_far.wins, so_far.deaths)
            )
        looks = range(runs, self.runs, LOOK)
        place = bisect_left(looks, True, key=lambda look: all(each(look) <= self.within for each in margins))
        return looks[place] if place < len(looks) else self.runs
