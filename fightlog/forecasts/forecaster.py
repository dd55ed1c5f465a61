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
from typing import Self

import msgspec

from core.engine.book import Rulebook
from core.forecast.tally import Plan, Tallies, play_runs
from events.errors import FightlogError, Refusal
from fightlog.forecasts.batches import Batch, Batches
from fightlog.forecasts.workers import Workers
from projections.forecasts.stopping import LOOK, Stop
from replay.timeline.timeline import Progress

MOST_CORES = 32
_WORTH_A_PROCESS_SECONDS = 0.6  # about twice what it takes to start one
_REMEMBERED = 300  # plans

# It is given a plan's place and its tallies so far, which go on changing once it has returned.
Look = Callable[[int, Tallies], None]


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

    def tallies(
        self, plans: Sequence[Plan], stop: Stop, progress: Progress | None = None, look: Look | None = None
    ) -> list[Tallies]:
        """An exception from `progress` or `look` stops the work. With a margin, the total is a guess."""
        keys = [sha256(msgspec.msgpack.encode((plan, stop))).digest() for plan in plans]
        known = {key: tallies for key in keys if (tallies := self._known.get(key))}
        new = {key: Batches(plan, stop) for key, plan in zip(keys, plans, strict=True) if key not in known}
        places: dict[Batches, list[int]] = {each: [] for each in new.values()}
        for place, key in enumerate(keys):
            if key in new:
                places[new[key]].append(place)
            elif look:
                look(place, known[key])
        try:
            for (batches, numbers), tallies in self._played(list(places), firming_up=bool(stop.within)):
                if not batches.is_done and batches.add(numbers, tallies) and look:
                    for place in places[batches]:
                        look(place, batches.tallies)
                if progress:
                    progress(sum(each.counted for each in places), sum(each.wanted for each in places))
        except BrokenExecutor:
            self.close()
            raise FightlogError("A process that was playing the runs has been stopped. Try again.") from None
        known |= {key: each.tallies for key, each in new.items()}
        with self._lock:
            self._known = dict(list((self._known | known).items())[-_REMEMBERED:])
        return [known[key] for key in keys]

    def _played(self, plans: list[Batches], *, firming_up: bool) -> Iterator[tuple[Batch, Tallies]]:
        """Only a few batches are out at a time, so memory does not grow with the runs."""

        def following() -> Batch | None:
            """Plans that firm up take turns, which grow longer, since a change of plan has its cost."""
            due = [each for each in plans if each.given < each.wanted]
            return min(due, key=lambda each: firming_up * _turn(each)).next() if due else None

        def play_here(batch: Batch) -> tuple[Batch, Tallies]:
            return batch, play_runs(self._rulebook(), batch.of.plan, batch.numbers)

        pickled = lru_cache(1)(lambda batches: pickle.dumps(batches.plan))
        out: dict[Future[Tallies], Batch] = {}
        is_shared, played, began = self._background, 0, time.perf_counter()
        # Starting a process takes several times as long as a first estimate.
        while firming_up and not self._workers and plans and plans[0].given < min(LOOK, plans[0].wanted):
            yield play_here(plans[0].next())
            played = plans[0].given
        # Batches that are out are never cancelled: Python 3.11's pool fails on those if it is then killed.
        while not all(each.is_done for each in plans):
            while is_shared and len(out) < 2 * self._helpers and (batch := following()):
                work = partial(_play_pickled, self._rulebook, pickled(batch.of), batch.numbers)
                out[self._started().submit(work)] = batch
            if not self._background and (batch := following()):
                yield play_here(batch)
                played += len(batch.numbers)
                to_go = (time.perf_counter() - began) * (sum(each.wanted for each in plans) / played - 1)
                is_shared = is_shared or to_go > _WORTH_A_PROCESS_SECONDS
            else:
                wait(out, return_when=FIRST_COMPLETED)
            for future in [future for future in out if future.done()]:
                yield out.pop(future), future.result()

    def _started(self) -> Workers:
        with self._lock:
            self._workers = self._workers or Workers(self._helpers, background=self._background)
            return self._workers


def _turn(batches: Batches) -> int:
    return (batches.given // LOOK).bit_length()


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
