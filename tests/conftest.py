import os
import signal
import sys

import pytest
from hypothesis import settings

from fightlog import Fight
from fightlog.cli import main
from tests.support import BRIDGE, ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The programs that tests start run this checkout, whatever is installed.
os.environ["PYTHONPATH"] = str(ROOT)
# A shell ignores Ctrl-C in a background job, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def bridge(tmp_path):
    """The path of a file that holds the bridge fight, before its dispute."""
    path = tmp_path / "bridge.fight"
    with Fight.open(path) as fight:
        fight.run(BRIDGE)
    return path


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """Runs the program in this process, in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fightlog", *map(str, arguments)])
        try:
            main()
            status = 0
        except SystemExit as end:
            status = end.code or 0
        sys.stdout.flush()
        return status, *capfd.readouterr()

    return run
