"""A program that is stopped while it makes a file leaves no part of it."""

import signal
import subprocess
import sys
import threading

import pytest

from fightlog import Fight
from tests.mishaps import eventually
from tests.support import PROGRAM

if sys.platform == "win32":
    pytest.skip("Windows has no such signals", allow_module_level=True)

SIGNALS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]
WAIT = "print(flush=True) or sys.stdin.read()"
MAKERS = [
    f"with Fight.creating('new.fight') as fight:\n    fight.do('add Ann hp=5')\n    {WAIT}",
    f"standalone.write_file('new.html', ({WAIT} for _ in 'x'), overwrite=False)",
]


def start(command, folder, ignoring=None):
    def set_signals():
        for each in SIGNALS:
            signal.signal(each, signal.SIG_IGN if each == ignoring else signal.SIG_DFL)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=folder, preexec_fn=set_signals, text=True, **pipes)


def start_python(code, folder, ignoring=None):
    code = f"import sys\nfrom fightlog import Fight, standalone\n{code}"
    process = start([sys.executable, "-c", code], folder, ignoring)
    assert process.stdout.readline() == "\n"
    assert list(folder.glob(".*.part"))
    return process


@pytest.mark.parametrize("stop", SIGNALS)
def test_a_command_ends_as_the_signal_asks_and_leaves_nothing(bridge, tmp_path, stop):
    with Fight.open(bridge) as fight:
        fight.run(f'note "{"x" * 400}"\n' * 500)  # more than the command reads at once
        export = "".join(fight.export("jsonl"))
    with start([*PROGRAM, "import", "new.fight", "-"], tmp_path) as process:
        process.stdin.write(export[:-100])
        process.stdin.flush()
        assert eventually(lambda: list(tmp_path.glob(".*.part")))
        process.send_signal(stop)
        assert (process.wait(60), process.stderr.read()) == (130 if stop == signal.SIGINT else -stop, "")
    assert list(tmp_path.iterdir()) == [bridge]


@pytest.mark.parametrize("stop", SIGNALS)
@pytest.mark.parametrize("code", MAKERS)
def test_a_users_program_ends_as_the_signal_asks_and_leaves_nothing(tmp_path, code, stop):
    with start_python(code, tmp_path) as process:
        process.send_signal(stop)
        assert (process.wait(60), list(tmp_path.iterdir())) == (-stop, [])


@pytest.mark.parametrize("stop", SIGNALS)
@pytest.mark.parametrize("code", MAKERS)
def test_a_signal_that_does_not_interrupt_the_wait_for_input_still_ends_it(tmp_path, code, stop):
    # One that comes with part of a line is such a signal, but only one sent to another thread always is.
    pass_on = f"""
import signal, threading
def pass_on():
    signal.sigwait([signal.SIGUSR1])
    signal.pthread_kill(threading.get_ident(), {int(stop)})
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
threading.Thread(target=pass_on, daemon=True).start()
"""
    with start_python(pass_on + code, tmp_path) as process:
        process.send_signal(signal.SIGUSR1)
        assert (process.wait(60), list(tmp_path.iterdir())) == (-stop, [])


def test_an_event_loop_hears_of_its_signals_while_a_file_is_made(tmp_path):
    code = """
import asyncio, signal
from fightlog import Fight
async def main():
    heard = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, heard.set)
    with Fight.creating("new.fight"):
        signal.raise_signal(signal.SIGUSR1)
        print(await asyncio.wait_for(heard.wait(), 60))
asyncio.run(main())
"""
    assert start([sys.executable, "-c", code], tmp_path).communicate() == ("True\n", "")


def test_a_second_ctrl_c_during_the_cleaning_up_leaves_nothing(tmp_path):
    interrupt_once = """
import os
remove = os.remove
def interrupted(path):
    os.remove = remove
    raise KeyboardInterrupt
os.remove = interrupted
"""
    with start_python(interrupt_once + MAKERS[0], tmp_path) as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), list(tmp_path.iterdir())) == (-signal.SIGINT, [])


def test_a_signal_that_is_ignored_as_under_nohup_stays_ignored(tmp_path):
    with start_python(MAKERS[0], tmp_path, ignoring=signal.SIGHUP) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate(timeout=60)
    assert (process.returncode, [path.name for path in tmp_path.iterdir()]) == (0, ["new.fight"])


def test_a_programs_signals_are_as_they_were_once_the_file_is_made(tmp_path):
    def handling():
        signal.set_wakeup_fd(descriptor := signal.set_wakeup_fd(-1))
        return descriptor, list(map(signal.getsignal, [*SIGNALS, signal.SIGURG]))

    before, threads = handling(), set(threading.enumerate())
    with Fight.creating(tmp_path / "a.fight"), Fight.creating(tmp_path / "b.fight"):
        pass
    assert handling() == before
    assert set(threading.enumerate()) <= threads
