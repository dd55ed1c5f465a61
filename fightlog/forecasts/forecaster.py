"""Playing the runs in batches, here or in other processes.

A run depends only on its plan and its number, and tallies add up in any order. So the answer is the same
however the batches are shared out.
"""

import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import lru_cache, partial
from hashlib import sha256
from typing import NamedTuple, Self

import msgspec

from core.engine.book import Rulebook
from core.forecast.tally import Plan, Tallies, play_runs
from events.errors import FightlogError, Refusal
from fightlog.forecasts.workers import Workers
from replay.timeline.timeline import Progress

MOST_CORES = 32
_COMBATANTS_A_BATCH = 160  # a twentieth of a second or so, which is how soon a cancelled forecast stops
_WORTH_A_PROCESS_SECONDS = 0.6  # about twice what it takes to start one
_REMEMBERED = 300  # plans


class _Batch(NamedTuple):
    place: int  # of its plan
    numbers: range


class Forecaster:
    """Several threads may use one at once. It remembers its latest answers."""

    def __init__(self, rulebook: Callable[[], Rulebook], cores: int, *, background: bool) -> None:
        """A rulebook can't be sent to another process, so it is given as a function that can."""
        if not 1 <= cores <= MOST_CORES:
            raise Refusal(f"A forecast uses from 1 to {MOST_CORES} cores.")
        self._rulebook, self._background = rulebook, background
        self._helpers = cores if background else cores - 1
        self._workers: Workers | None = None
        self._known: dict[bytes, Tallies] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            workers, self._workers = self._workers, None
        if workers:
            workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def tallies(self, plans: Sequence[Plan], runs: int, progress: Progress | None = None) -> list[Tallies]:
        """If `progress` raises an exception, the work stops."""
        keys = [sha256(msgspec.msgpack.encode((plan, runs))).digest() for plan in plans]
        known = {key: tallies for key in keys if (tallies := self._known.get(key))}
        new = {key: plan for key, plan in zip(keys, plans, strict=True) if key not in known}
        sums, done = [Tallies() for _ in new], 0
        try:
            for batch, tallies in self._played(list(new.values()), runs):
                sums[batch.place].add(tallies)
                done += len(batch.numbers)
                if progress:
                    progress(done, runs * len(new))
        except BrokenExecutor:
            self.close()
            raise FightlogError("A process that was playing the runs has been stopped. Try again.") from None
        known |= zip(new, sums, strict=True)
        with self._lock:
            self._known = dict(list((self._known | known).items())[-_REMEMBERED:])
        return [known[key] for key in keys]

    def _played(self, plans: list[Plan], runs: int) -> Iterator[tuple[_Batch, Tallies]]:
        """Only a few batches are out at a time, so memory does not grow with the runs."""
        batches, pickled = _batches(plans, runs), lru_cache(1)(lambda place: pickle.dumps(plans[place]))
        out: dict[Future[Tallies], _Batch] = {}
        is_shared, played, began = self._background, 0, time.perf_counter()
        # Batches that are out are never cancelled: Python 3.11's pool fails on those if it is then killed.
        while True:
            while is_shared and len(out) < 2 * self._helpers and (batch := next(batches, None)):
                work = partial(_play_pickled, self._rulebook, pickled(batch.place), batch.numbers)
                out[self._started().submit(work)] = batch
            if not self._background and (batch := next(batches, None)):
                yield batch, play_runs(self._rulebook(), plans[batch.place], batch.numbers)
                played += len(batch.numbers)
                to_go = (time.perf_counter() - began) * (runs * len(plans) / played - 1)
                is_shared = is_shared or to_go > _WORTH_A_PROCESS_SECONDS
            elif out:
                wait(out, return_when=FIRST_COMPLETED)
            else:
                return
            for future in [future for future in out if future.done()]:
                yield out.pop(future), future.result()

    def _started(self) -> Workers:
        with self._lock:
            self._workers = self._workers or Workers(self._helpers, background=self._background)
            return self._workers


def _batches(plans: list[Plan], runs: int) -> Iterator[_Batch]:
    for place, plan in enumerate(plans):
        size = max(1, _COMBATANTS_A_BATCH // max(8, plan.headcount()))
        for first in range(0, runs, size):
            yield _Batch(place, range(first, min(first + size, runs)))


@lru_cache(maxsize=4)
def _unpickled(plan: bytes) -> Plan:
    """Loaded tables make a plan slow to read, and the next batch most often has the same one."""
    found: Plan = pickle.loads(plan)
    return found


def _play_pickled(rulebook: Callable[[], Rulebook], plan: bytes, numbers: range) -> Tallies:
    try:
        return play_runs(rulebook(), _unpickled(plan), numbers)
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None  # a rule's own can't be sent back
