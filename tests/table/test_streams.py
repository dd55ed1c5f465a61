import json
import signal
import subprocess
import time

import httpx
import pytest

from fightlog import Fight


def follow(server, path):
    return httpx.stream("GET", server.url + path, timeout=15, trust_env=False)


def next_data(lines):
    return json.loads(next(line for line in lines if line.startswith("data: {")).removeprefix("data: "))


def test_a_stream_sends_the_view_at_once_and_again_when_another_program_writes(serve, bridge):
    with follow(serve(bridge), "/events") as response, Fight.open(bridge) as fight:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        lines = response.iter_lines()
        assert next_data(lines) == {"head": fight.head().hash}
        fight.do("next")
        assert next_data(lines) == {"head": fight.head().hash}


def test_a_quiet_stream_sends_a_heartbeat_before_the_page_would_give_up_on_it(serve, bridge):
    with follow(serve(bridge), "/players/events") as response:
        lines = response.iter_lines()
        next_data(lines)
        began = time.monotonic()
        # A browser dispatches an event only if it has a data line.
        assert [next(lines).strip() for _ in range(4)] == ["", "event: beat", "data:", ""]
        assert time.monotonic() - began < 12


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_ends_its_open_streams_cleanly_when_it_is_stopped(serve, bridge, stop):
    server = serve(bridge, stderr=subprocess.PIPE)
    with follow(server, "/events") as gm, follow(server, "/players/events") as players:
        streams = [gm.iter_lines(), players.iter_lines()]
        for lines in streams:
            next_data(lines)
        server.process.send_signal(stop)
        # A stream that uvicorn had to cancel at its timeout would break off here, and log an error.
        assert [line for lines in streams for line in lines if line.startswith("data: {")] == []
    assert server.process.communicate(timeout=10)[1] == ""
