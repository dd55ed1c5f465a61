"""Timing things side by side, so that the machine's mood falls on all alike."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PROGRAM = Path(sys.executable).with_name("fightlog")
# A child counts its parent's peak memory as its own, so a small process stands between the two.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - began, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    memory: int = 1  # the peak, in the system's own unit


class Figure(NamedTuple):
    work: str
    ratio: float
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        target = (
            f"at most {self.at_most:g}×"
            if self.at_most
            else f"at least {self.at_least:g}×"
            if self.at_least
            else ""
        )
        missed = self.ratio > (self.at_most or self.ratio) or self.ratio < (self.at_least or 0)
        return f"| {self.work} | {self.ratio:.2f}× | {target}{' (missed)' * missed} |"


def process(*command: object) -> Cost:
    # An installed program has its bytecode cached.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    seconds, memory = subprocess.run(
        launch, env=environment, check=True, stdout=subprocess.PIPE
    ).stdout.split()
    return Cost(float(seconds), int(memory))


def call(work: Callable[[], object]) -> Cost:
    began = time.perf_counter()
    work()
    return Cost(time.perf_counter() - began)


def cpu(work: Callable[[], object]) -> Cost:
    began = time.process_time()
    work()
    return Cost(time.process_time() - began)


def best_of(rounds: int, *measures: Callable[[], Cost]) -> list[Cost]:
    """Each in turn, and then again. The quickest run is the least disturbed."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(costs) for costs in zip(*results, strict=True)]
