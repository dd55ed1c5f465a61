import random
import subprocess
import sys
import time

import pytest

from fightlog import Fight
from tests.support import LONG, PROGRAM, lost

WRITER = """
import sys
from fightlog import Fight
with Fight.open(sys.argv[1]) as fight:
    for _ in range(int(sys.argv[2])):
        print(fight.do("damage Bob 1").number, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    with Fight.open(tmp_path / "shared.fight") as fight:
        fight.do("add Bob hp=99999")
    return tmp_path / "shared.fight"


def writer(path, count):
    command = [sys.executable, "-c", WRITER, path, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_writer_killed_at_any_moment_loses_nothing_that_it_reported_done(path):
    """This is not a test of power loss. That guarantee is SQLite's."""
    moments = random.Random(1)
    for _ in range(500 if LONG else 12):
        with writer(path, 10_000) as process:
            reported = [process.stdout.readline()]
            time.sleep(moments.uniform(0, 0.03))
            process.kill()
            reported += process.stdout.readlines()
        last = int([line for line in reported if line.endswith("\n")][-1])
        with Fight.open(path) as fight:
            assert fight.status().entry in (last, last + 1)
            assert lost(fight) == fight.status().entry - 1
            assert fight.audit().ok


def test_four_writers_at_once_lose_nothing_double_nothing_and_decide_on_nothing_stale(path):
    each = 500 if LONG else 40
    outputs = [process.communicate(timeout=600) for process in [writer(path, each) for _ in range(4)]]
    assert [errors for _, errors in outputs] == [""] * 4
    assert sorted(int(number) for out, _ in outputs for number in out.split()) == list(range(2, 4 * each + 2))
    with Fight.open(path) as fight:
        assert lost(fight) == 4 * each
        assert fight.audit().ok


def test_four_programs_that_each_create_the_file_all_get_their_entry_in(tmp_path):
    commands = [[*PROGRAM, "do", tmp_path / "new.fight", f"add N{number} hp=5"] for number in range(4)]
    assert [process.wait(60) for process in [subprocess.Popen(command) for command in commands]] == [0] * 4
    with Fight.open(tmp_path / "new.fight") as fight:
        assert len(fight.status().combatants) == 4
