import json
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.mishaps import locked


def follow(server, path):
    return httpx.stream("GET", server.url + path, timeout=15, trust_env=False)


def next_data(lines):
    return json.loads(next(line for line in lines if line.startswith("data: {")).removeprefix("data: "))


def test_a_stream_sends_the_view_at_once_and_again_when_another_program_writes(serve, bridge):
    with follow(serve(bridge), "/api/view/events") as response, Fight.open(bridge) as fight:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        lines = response.iter_lines()
        assert next_data(lines) == {
            "head": fight.head().hash,
            "seats": fight.seating().stamp(),
            "notices": [],
        }
        fight.do("next")
        assert next_data(lines) == {
            "head": fight.head().hash,
            "seats": fight.seating().stamp(),
            "notices": [],
        }


def test_a_quiet_stream_sends_a_heartbeat_before_the_page_would_give_up_on_it(serve, bridge):
    with follow(serve(bridge), "/api/players/events") as response:
        lines = response.iter_lines()
        next_data(lines)
        began = time.monotonic()
        # A browser dispatches an event only if it has a data line.
        assert [next(lines).strip() for _ in range(4)] == ["", "event: beat", "data:", ""]
        assert time.monotonic() - began < 12


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_ends_its_open_streams_cleanly_when_it_is_stopped(serve, bridge, stop):
    server = serve(bridge, stderr=subprocess.PIPE)
    with follow(server, "/api/view/events") as gm, follow(server, "/api/players/events") as players:
        streams = [gm.iter_lines(), players.iter_lines()]
        for lines in streams:
            next_data(lines)
        server.process.send_signal(stop)
        # A stream that uvicorn had to cancel at its timeout would break off here, and log an error.
        assert [line for lines in streams for line in lines if line.startswith("data: {")] == []
    assert server.process.communicate(timeout=10)[1] == ""


def test_the_streams_tell_of_a_half_copied_file_and_go_on_when_it_is_whole(serve, bridge):
    server = serve(bridge)
    with follow(server, "/api/view/events") as gm, follow(server, "/api/players/events") as players:
        streams = [gm.iter_lines(), players.iter_lines()]
        before = [next_data(lines) for lines in streams]
        whole = bridge.read_bytes()
        for content in (whole[:9000], whole):
            bridge.with_name("incoming").write_bytes(content)
            bridge.with_name("incoming").replace(bridge)
            to_gm, to_players = (next_data(lines) for lines in streams)
            if content != whole:
                assert ["cut short" in each["error"] for each in (to_gm, to_players)] == [True, False]
                assert to_gm["code"] == to_players["code"] == "file-problem"
        assert [to_gm, to_players] == before


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_the_gm_is_told_that_a_command_is_waiting_for_a_lock_and_it_then_goes_ahead(serve, bridge, lock):
    server = serve(bridge, stderr=subprocess.PIPE)
    click = {"line": "next", "seen": 35, "request": "one"}
    with follow(server, "/api/view/events") as gm, ThreadPoolExecutor() as pool:
        lines = gm.iter_lines()
        next_data(lines)
        with locked(bridge, lock):
            sent = pool.submit(
                httpx.post, f"{server.url}/api/submit", json=click, timeout=60, trust_env=False
            )
            assert "locked" in next_data(lines)["error"]
            assert "locked" in server.process.stderr.readline()
        assert (sent.result().json()["written"], "head" in next_data(lines)) == (True, True)
    assert FightFile(bridge).audit().entries == 36
