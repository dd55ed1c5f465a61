"""A program that finds the file locked says so, and waits its turn."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from fightlog import Fight, FileProblem
from fightlog.fight import patience
from fightlog.fight_file import FightFile
from fightlog.terminal.prompt import Prompt
from tests.mishaps import locked
from tests.support import PROGRAM


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, *arguments], encoding="utf-8", **pipes)


@pytest.mark.parametrize(
    ("command", "lock", "answer"),
    [
        ("do next", "IMMEDIATE", "36  "),
        ("do next", "EXCLUSIVE", "36  "),
        ("status", "EXCLUSIVE", "entry 35"),
        ("audit", "EXCLUSIVE", "sound"),
        ("play", "IMMEDIATE", "36  "),
    ],
)
def test_a_command_says_once_that_it_is_waiting_and_then_goes_ahead(bridge, command, lock, answer):
    verb, *rest = command.split()
    with locked(bridge, lock):
        process = start(verb, bridge, *rest)
        process.stdin.write("next\n")
        process.stdin.flush()
        assert "locked by another program. Waiting" in process.stderr.readline()
    out, errors = process.communicate(timeout=60)
    assert (process.returncode, answer in out, errors) == (0, True, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_ends_the_wait(bridge):
    with locked(bridge), start("do", bridge, "next") as process:
        assert "Waiting" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


def test_a_wait_that_runs_out_writes_nothing_and_the_fight_can_be_used_afterwards(bridge):
    with Fight.open(bridge) as fight:
        with locked(bridge), patience(0), pytest.raises(FileProblem, match="locked"):
            fight.do("next")
        assert fight.do("next").number == 36


def test_a_write_waits_for_a_reader_to_finish(bridge):
    with ExitStack() as reading, Fight.open(bridge) as fight:
        reader = reading.enter_context(closing(sqlite3.connect(bridge)))
        reader.executescript("BEGIN; SELECT * FROM entries")
        with patience(notify=lambda notice: reading.close()):
            assert fight.do("next").number == 36
    assert FightFile(bridge).audit().entries == 36


def test_the_prompts_bottom_line_says_that_the_file_is_locked(bridge):
    with Fight.open(bridge) as fight, patience(notify=pytest.fail):
        prompt = Prompt(fight)
        with locked(bridge):
            assert "locked" in prompt._toolbar()
        assert "Round" in prompt._toolbar()
