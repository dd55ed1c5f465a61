"""What the safety copy adds to a command."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Cost, Figure, best_of, call, process
from fightlog import Fight

_LINES = ("Hero1: attack Foe1 force", "undo")
_PROGRAM = "from fightlog.cli import start; start()"
# No option turns the copy off, so its keeper is replaced by something that does nothing at all.
_WITHOUT = f"""
import contextlib, gc
gc.set_threshold(100_000)
import events.storage.store
class Nothing(contextlib.nullcontext):
    __getattr__ = __call__ = lambda self, *values, **keys: self
events.storage.store.Keeper = Nothing()
{_PROGRAM}
"""


def _played_on(path: Path, name: str) -> Path:
    """The first write copies the whole log, and is not what is timed."""
    copy = shutil.copy(path, path.with_name(f"{name}-{path.name}"))
    with Fight.open(copy) as fight:
        fight.do("note first")
    return Path(copy)


def _as_processes(program: str, path: Path) -> Cost:
    return Cost(sum(process(sys.executable, "-c", program, "do", path, line).seconds for line in _LINES))


def _running(fight: Fight) -> Cost:
    return call(lambda: [fight.do(line) for line in _LINES * 3])


def figures(small: Path, large: Path) -> Iterator[Figure]:
    paths = _played_on(small, "bare"), _played_on(small, "kept"), _played_on(large, "kept")
    programs = _WITHOUT, _PROGRAM, _PROGRAM
    processes = best_of(15, *(partial(_as_processes, *each) for each in zip(programs, paths, strict=True)))
    with Fight.open(paths[0]) as bare, Fight.open(paths[1]) as few, Fight.open(paths[2]) as many:
        bare._timeline.store.keeper = None
        running = best_of(200, *(partial(_running, each) for each in (bare, few, many)))
    for how, (without, short, long) in (("as a process", processes), ("in a running program", running)):
        yield Figure(
            f"A command with its safety copy against one without, {how}",
            short.seconds / without.seconds,
            1.15,
        )
        yield Figure(f"With it, on 100,000 entries against 100, {how}", long.seconds / short.seconds, 1.5)
