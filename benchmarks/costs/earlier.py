"""What a plain fight pays for features that it does not use: today's code against an earlier commit's."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Cost, Figure, best_of

_BEFORE_CONDITIONS = "631766f"
_ROOT = Path(__file__).parents[2]

# It runs under both versions, so it keeps to the promised interface. It prints its own CPU time.
_TIMED = """
import sys, time
from fightlog import Fight
work, script = sys.argv[1], open(sys.argv[2], encoding="utf-8").read()
fight = Fight.in_memory()
fight.do("add Hero count=4 side=heroes hp=70 ob=63 db=16 shield=15")
fight.do("add Orc count=4 side=foes hp=75 ob=64 db=12 shield=10")
fight.forecast(runs=1)
began = time.process_time()
fight.forecast(runs=200) if work == "forecast" else Fight.in_memory().run(script)
print(time.process_time() - began)
"""


def _timed(code: Path, work: str, script: Path) -> Cost:
    environment = os.environ | {"PYTHONPATH": str(code)}
    command = [sys.executable, "-c", _TIMED, work, str(script)]
    return Cost(float(subprocess.check_output(command, cwd=code, env=environment)))


def figures(fight: Path) -> Iterator[Figure]:
    with TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", _BEFORE_CONDITIONS], cwd=_ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        for work, what in (("script", "A fight"), ("forecast", "A forecast")):
            timed = (
                partial(_timed, code, work, fight.with_suffix(".txt")) for code in (_ROOT, Path(earlier))
            )
            now, then = best_of(9, *timed)
            title = f"{what} with no conditions, abilities or field, against the code from before them"
            yield Figure(title, now.seconds / then.seconds, at_most=1.1)
