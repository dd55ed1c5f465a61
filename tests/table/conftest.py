import pytest

from tests.table.servers import ForkedServer, Server


@pytest.fixture
def most_runs():
    """Of a served forecast, or None for all that it asks for."""


@pytest.fixture
def serve(most_runs):
    servers = []

    def start(path, port=0, stderr=None, cwd=None, verbose=False):
        servers.append(
            Server(path, port, cwd, stderr, verbose) if stderr else ForkedServer(path, port, cwd, most_runs)
        )
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
