"""What a correction would do to the party's chances, worked out while the prompt asks whether to make it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from events.errors import FightlogError
from fightlog.fight import Fight
from projections.forecasts.chances import Forecast
from projections.forecasts.request import USUAL_MARGIN


class _Answered(Exception):
    pass


@contextmanager
def chances_meanwhile(fight: Fight, lines: Sequence[str], show: Callable[[str], None]) -> Iterator[None]:
    """Another thread has the fight until the block ends. It calls `show` with each new text, or with none."""
    answered = threading.Event()

    def progress(done: int, total: int) -> None:
        if answered.is_set():
            raise _Answered

    def so_far(found: Forecast) -> None:
        if found.difference:
            show(f"Forecasting, {found.runs} runs so far. {found.difference.summary}")

    def work() -> None:
        try:
            found = fight.forecast(change=lines, margin=USUAL_MARGIN, progress=progress, so_far=so_far)
            show(found.difference.summary if found.difference else "")
        except (FightlogError, _Answered):  # many a fight has no party, and so no forecast
            show("")

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        answered.set()
        thread.join()
