import os
import shutil

import pytest

from tests.table.proxy import Proxy
from tests.table.servers import ForkedServer, Server


@pytest.fixture(scope="session")
def lacking():
    """Where the browsers and nginx are needed, as in CI, a missing tool fails its tests."""
    return pytest.fail if os.environ.get("FIGHTLOG_NEEDS_BROWSER") else pytest.skip


@pytest.fixture
def proxy(lacking, tmp_path_factory):
    """It has an address at once, and runs from `start`."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        lacking("nginx and openssl are not both installed, so the tests of a proxy were not run.")
    yield (made := Proxy(nginx, tmp_path_factory.mktemp("nginx")))
    made.stop()


@pytest.fixture
def most_runs():
    """Of a served forecast, or None for all that it asks for."""


@pytest.fixture
def serve(most_runs):
    servers = []

    def start(path, port=0, stderr=None, cwd=None, verbose=False, options=()):
        servers.append(
            Server(path, port, cwd, stderr, verbose)
            if stderr
            else ForkedServer(path, port, cwd, most_runs, options)
        )
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
