import subprocess
import sys

import pytest

from tests.support import LONG, ROOT

ROUNDS = {"command": 1000, "notation": 1000, "roster": 300, "table": 150, "jsonl": 100}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on memory and time are Linux's")
@pytest.mark.parametrize("parser", ROUNDS)
def test_mangled_input_is_read_or_refused_within_the_caps_on_time_and_memory(parser):
    rounds = ROUNDS[parser] * (60 if LONG else 1)
    command = [sys.executable, "-m", "tests.trust.fuzzer", parser, str(rounds)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (result.returncode, result.stderr) == (0, "")
    assert 0 < int(result.stdout) < rounds
