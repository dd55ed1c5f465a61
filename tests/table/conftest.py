import re
import subprocess

import pytest

from tests.support import PROGRAM


class Server:
    def __init__(self, path, port=0, stderr=None, cwd=None, verbose=False):
        program = [*PROGRAM, *(["--verbose"] if verbose else [])]
        command = [*program, "serve", *([path] if path else []), "--port", str(port), "--no-browser"]
        # Linux shares time out by session, so the other tests can't starve its forecasts, which give way.
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", cwd=cwd, start_new_session=True
        )
        self.url, self.port = re.search(
            r"(http://127\.0\.0\.1:(\d+))/", self.process.stdout.readline()
        ).groups()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0, stderr=None, cwd=None, verbose=False):
        servers.append(Server(path, port, stderr, cwd, verbose))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
