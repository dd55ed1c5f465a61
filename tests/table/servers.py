"""`fightlog serve` in a process of its own."""

import multiprocessing
import os
import re
import subprocess
import sys
from pathlib import Path

from fightlog.cli import start
from fightlog.forecasts.forecaster import Forecaster
from tests.support import PROGRAM

# Imports take most of a server's time in a short test, so one process does them for all.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "fightlog.web.server", "fightlog.cli.app", "fightlog.cli.dispatch", "jinja2"]
)


def _arguments(path, port):
    return ["serve", *([str(path)] if path else []), "--port", str(port), "--no-browser"]


def _address(first_line):
    return re.search(r"(http://127\.0\.0\.1:(\d+))/", first_line).groups()


class Server:
    """Started as a user starts it, for tests of its signals and its standard error."""

    def __init__(self, path, port, cwd, stderr, verbose):
        command = [*PROGRAM, *(["--verbose"] if verbose else []), *_arguments(path, port)]
        # Linux shares time out by session, so the other tests can't starve its forecasts, which give way.
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", cwd=cwd, start_new_session=True
        )
        self.url, self.port = _address(self.process.stdout.readline())

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)


def _play_only(most_runs):
    """Pages ask for forecasts by themselves, and whole ones would take most of a test's time."""
    begin, tallies = Forecaster.__init__, Forecaster.tallies
    Forecaster.__init__ = lambda self, rulebook, *_, **__: begin(self, rulebook, 1, background=False)
    Forecaster.tallies = lambda self, plans, stop, *rest: tallies(
        self, plans, stop._replace(runs=min(stop.runs, most_runs)), *rest
    )


def _serve(arguments, cwd, environment, most_runs, output):
    if most_runs:
        _play_only(most_runs)
    os.setsid()
    os.chdir(cwd)
    os.environ.update(environment)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    sys.argv = ["fightlog", *arguments]
    start()


class ForkedServer:
    def __init__(self, path, port, cwd, most_runs, options=()):
        self._output, theirs = _FORKS.Pipe(duplex=False)
        given = [*_arguments(path, port), *options], cwd or Path.cwd(), dict(os.environ), most_runs, theirs
        self._process = _FORKS.Process(target=_serve, args=given)
        with theirs:
            self._process.start()
        with open(self._output.fileno(), encoding="utf-8", closefd=False) as output:
            self.gm_link, self.players_link = (output.readline().split()[-1] for _ in range(2))
        self.url, self.port = _address(self.gm_link)

    def stop(self):
        self._process.terminate()
        self._process.join(20)
        self._output.close()
        assert self._process.exitcode is not None
