"""A request that never ends properly, because the browser leaves or the server is stopped."""

import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.mishaps import eventually, locked


def send(server, request):
    connection = socket.create_connection(("127.0.0.1", int(server.port)), timeout=30)
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="There is no list of a process's open files")
@pytest.mark.parametrize("read_first", [0, 100])
def test_a_dropped_download_leaves_nothing_open(serve, bridge, read_first):
    with Fight.open(bridge) as fight:
        fight.run(f'note "{"x" * 400}"\n' * 2000)
    server = serve(bridge, stderr=subprocess.PIPE)

    def open_files():
        return len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))

    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        whole = client.get("/export/jsonl").text
        before = open_files()
        for format in ("jsonl", "csv", "markdown") * 3:
            with send(server, f"GET /export/{format} HTTP/1.1\nHost: localhost\n\n") as connection:
                connection.recv(read_first)
        assert client.get("/export/jsonl").text == whole
        assert eventually(lambda: open_files() <= before)
    server.process.terminate()
    assert server.process.communicate(timeout=20)[1] == ""


@pytest.mark.parametrize(
    "stops", [[signal.SIGINT], [signal.SIGTERM], [signal.SIGINT, signal.SIGINT]], ids=["int", "term", "twice"]
)
def test_a_server_stopped_in_the_middle_of_a_post_says_so_with_no_traceback(serve, bridge, stops):
    server = serve(bridge, stderr=subprocess.PIPE)
    headers = "Host: localhost\nContent-Type: application/json\nContent-Length: 99\nExpect: 100-continue"
    with send(server, f"POST /api/submit HTTP/1.1\n{headers}\n\n") as connection:
        assert b"100 Continue" in connection.recv(100)  # so it is waiting for the body
        for stop in stops:
            server.process.send_signal(stop)
            assert eventually(lambda: not is_listening(server))
        answer = connection.makefile().read()
    assert (answer.split()[1], "The server was stopped" in answer) == ("503", True)
    assert server.process.communicate(timeout=20)[1] == ""


def is_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(server.port))) == 0


def test_a_server_stopped_while_a_post_waits_for_a_lock_gives_it_up(serve, bridge):
    server = serve(bridge, stderr=subprocess.PIPE)
    click = {"line": "next", "seen": 35, "request": "one"}
    with locked(bridge, "IMMEDIATE"), ThreadPoolExecutor() as pool:
        sent = pool.submit(httpx.post, f"{server.url}/api/submit", json=click, timeout=60, trust_env=False)
        assert "locked" in server.process.stderr.readline()
        server.process.send_signal(signal.SIGINT)
        assert (sent.result().status_code, server.process.communicate(timeout=20)[1]) == (503, "")
    assert FightFile(bridge).audit().entries == 35
