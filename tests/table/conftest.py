import pytest

from tests.table.servers import ForkedServer, Server


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0, stderr=None, cwd=None, verbose=False):
        servers.append(Server(path, port, cwd, stderr, verbose) if stderr else ForkedServer(path, port, cwd))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
