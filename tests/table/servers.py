"""`fightlog serve` in a process of its own."""

import multiprocessing
import os
import re
import subprocess
import sys
from pathlib import Path

from fightlog.cli import main
from tests.support import PROGRAM

# Imports take most of a server's time in a short test, so one process does them for all.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "fightlog.web.server", "fightlog.cli.app", "jinja2"])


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


def _serve(arguments, cwd, environment, output):
    os.setsid()
    os.chdir(cwd)
    os.environ.update(environment)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    sys.argv = ["fightlog", *arguments]
    main()


class ForkedServer:
    def __init__(self, path, port, cwd):
        self._output, theirs = _FORKS.Pipe(duplex=False)
        given = _arguments(path, port), cwd or Path.cwd(), dict(os.environ), theirs
        self._process = _FORKS.Process(target=_serve, args=given)
        with theirs:
            self._process.start()
        with open(self._output.fileno(), encoding="utf-8", closefd=False) as output:
            self.url, self.port = _address(output.readline())

    def stop(self):
        self._process.terminate()
        self._process.join(20)
        self._output.close()
        assert self._process.exitcode is not None
