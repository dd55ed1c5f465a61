"""One plan's runs, handed out in batches and added up again."""

from typing import NamedTuple

from core.forecast.tally import Plan, Tallies
from projections.forecasts.stopping import LOOK, Stop

_COMBATANTS_A_BATCH = 160  # a twentieth of a second or so, which is how soon a cancelled forecast stops


class Batch(NamedTuple):
    of: "Batches"
    numbers: range


class Batches:
    """With a margin they count in the order of their numbers, so any number of cores stops alike."""

    def __init__(self, plan: Plan, stop: Stop) -> None:
        self.plan = plan
        self.tallies = Tallies()
        self.given = self.counted = 0  # runs
        self.wanted = min(LOOK, stop.runs) if stop.within else stop.runs  # as far as can yet be told
        self._stop = stop
        self._early: dict[int, Tallies] = {}  # by their first run
        most = max(1, _COMBATANTS_A_BATCH // plan.headcount())
        self._size = max(size for size in range(1, LOOK + 1) if LOOK % size == 0 and size <= most)

    @property
    def is_done(self) -> bool:
        return self.counted >= self.wanted

    def next(self) -> Batch:
        first, self.given = self.given, min(self.given + self._size, self._stop.runs)
        return Batch(self, range(first, self.given))

    def add(self, numbers: range, tallies: Tallies) -> bool:
        """Whether there is a new estimate to look at."""
        self._early[numbers.start if self._stop.within else self.counted] = tallies
        has_looked = False
        while not self.is_done and (following := self._early.pop(self.counted, None)):
            self.tallies.add(following)
            self.counted += following.plain.endings.total()
            if self._stop.within and self.counted % LOOK == 0:
                self.wanted, has_looked = self._stop.runs_needed(self.tallies), True
        return has_looked or self.is_done
