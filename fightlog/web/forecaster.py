"""The server's one forecaster, and the threads that wait for it."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fightlog.fight import Fight
from fightlog.web.slow import Job

if TYPE_CHECKING:
    from fightlog.fight import Forecaster

T = TypeVar("T")

_MOST_CORES = 8
_MOST_AT_ONCE = 6  # of the GM's. Any more wait their turn, and hold no thread meanwhile.


class SharedForecaster:
    def __init__(self, fight: Fight) -> None:
        cores = min(max((os.cpu_count() or 1) - 1, 1), _MOST_CORES)  # one is left for the clicks
        self._forecaster = fight.forecasts().forecaster(cores, background=True)
        self._for_gm = ThreadPoolExecutor(_MOST_AT_ONCE)
        # The phones all ask for the same review. In single file, only the first has to work it out.
        self._for_seats = ThreadPoolExecutor(1)

    async def run(self, job: Job, work: "Callable[[Forecaster], T]", *, for_a_seat: bool = False) -> T:
        threads = self._for_seats if for_a_seat else self._for_gm
        return await job.run(partial(work, self._forecaster), threads)

    def close(self) -> None:
        """Twice, since a thread that was still reading the fight may have started the processes again."""
        self._forecaster.close()
        for threads in (self._for_gm, self._for_seats):
            threads.shutdown(cancel_futures=True)
        self._forecaster.close()
