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
# Many containers set this, and then each of those programs would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell ignores Ctrl-C in a background job, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

_SLOW = ("tests/secrecy/laws/", "tests/corrections/laws/", "tests/history/", "tests/table/")


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no worker is left with one while the others have finished."""
    items.sort(key=lambda item: not item.nodeid.startswith(_SLOW))


@pytest.fixture(scope="session", autouse=True)
def data_folder_of_the_run(tmp_path_factory):
    """For fixtures that outlast a test."""
    os.environ["FIGHTLOG_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Each test has safety copies of its own, and none goes to the real data folder."""
    folder = tmp_path_factory.getbasetemp() / "homes" / os.urandom(8).hex()
    monkeypatch.setenv("FIGHTLOG_HOME", str(folder))
    return folder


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
