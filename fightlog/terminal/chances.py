"""What a correction would do to the party's chances, worked out while the prompt asks whether to make it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from events.errors import FightlogError
from fightlog.fight import Fight


class _Answered(Exception):
    pass


@contextmanager
def chances_meanwhile(fight: Fight, lines: Sequence[str], show: Callable[[str], None]) -> Iterator[None]:
    """Another thread has the fight until the block ends. It calls `show` with each new text, or with none."""
    answered = threading.Event()

    def progress(done: int, total: int) -> None:
        if answered.is_set():
            raise _Answered
        show(f"Forecasting what it would change: {done / total:.0%}")

    def work() -> None:
        try:
            found = fight.forecast(change=lines, progress=progress)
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
