"""The exit status says whether a command has written, even when it can't print."""

import os
import subprocess
from pathlib import Path

import pytest

from fightlog.fight_file import FightFile
from tests.support import PROGRAM

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no full device to print to")


@pytest.fixture(params=["closed pipe", "full disk"])
def broken(request):
    if request.param == "full disk":
        handle = os.open("/dev/full", os.O_WRONLY)
    else:
        reader, handle = os.pipe()
        os.close(reader)
    yield handle
    os.close(handle)


def run(command, stdout, stderr=subprocess.PIPE, **environment):
    return subprocess.run(
        [*PROGRAM, *command.split()],
        input="note one\nnote two\n",
        stdout=stdout,
        stderr=stderr,
        encoding="utf-8",
        env=os.environ | {"PYTHONUNBUFFERED": ""} | environment,
        timeout=120,
    )


@pytest.mark.usefixtures("bridge")
@pytest.mark.parametrize(
    ("command", "path", "entries"),
    [
        ("do bridge.fight next", "bridge.fight", 36),
        ("run bridge.fight -", "bridge.fight", 37),
        ("play bridge.fight", "bridge.fight", 37),
        ("roster bridge.fight bestiary --pick rat", "bridge.fight", 36),
        ("tables bridge.fight slash.csv --critical heat", "bridge.fight", 36),
        ("new new.fight", "new.fight", 0),
        ("carry bridge.fight new.fight Aldric", "new.fight", 2),
        ("fork bridge.fight new.fight", "new.fight", 35),
        ("import new.fight it.jsonl", "new.fight", 35),
        ("audit bridge.fight --salvage new.fight", "new.fight", 35),
        ("export bridge.fight -o it.html", "bridge.fight", 35),
        ("demo", "bridge-2.fight", 36),
    ],
)
def test_a_command_that_has_written_exits_with_0_and_says_so(cli, broken, command, path, entries):
    cli("tables", "--write", "slash", "-o", "slash.csv")
    cli("export", "bridge.fight", "-o", "it.jsonl")
    result = run(command, broken)
    assert (result.returncode, result.stderr.count("\n"), "is saved" in result.stderr) == (0, 1, True)
    assert FightFile(path).audit().entries == entries


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_command_that_has_written_exits_with_0_even_if_it_can_print_nowhere(bridge, broken, unbuffered):
    assert run(f"--verbose do {bridge} next", broken, broken, PYTHONUNBUFFERED=unbuffered).returncode == 0
    assert FightFile(bridge).audit().entries == 36


def test_an_answer_that_the_locale_cannot_encode_is_printed_as_utf_8(bridge):
    result = run(f"do {bridge} damage Nob 1", subprocess.PIPE, PYTHONIOENCODING="ascii:strict")
    assert (result.returncode, "→" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "command", ["status", "log", "export --format csv", "do help", "do next --dry-run", "run - --dry-run"]
)
def test_a_command_that_has_written_nothing_fails_with_its_output(bridge, broken, command):
    verb, _, rest = command.partition(" ")
    result = run(f"{verb} {bridge} {rest}", broken)
    is_pipe = not os.path.samestat(os.fstat(broken), Path("/dev/full").stat())
    if is_pipe:
        assert (result.returncode, result.stderr) == (141, "")
    else:
        assert (result.returncode, result.stderr.count("\n"), "No space" in result.stderr) == (1, 1, True)
