"""Forecasts and reviews over HTTP. One of a million runs stands for work that is still under way."""

import json
import signal
import subprocess
from contextlib import ExitStack, closing

import httpx
import msgspec
import pytest

from fightlog import Fight
from tests.support import play
from tests.table.close_fight import CLOSE_FIGHT, PREPARED, RIVALS
from tests.table.server.test_api import bearer, events_of
from tests.table.server.test_broken_requests import send

ENDLESS = "GET /api/forecast?runs=1000000 HTTP/1.1\nHost: localhost\n\n"


@pytest.fixture
def served(tmp_path, serve):
    with ExitStack() as cleanup:

        def start(*parts):
            with Fight.open(path := tmp_path / "tonight.fight") as fight:
                play(*parts, fight=fight)
            server = serve(path, stderr=subprocess.PIPE)
            client = httpx.Client(base_url=server.url, trust_env=False, timeout=90)
            return cleanup.enter_context(client), server

        yield start


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def test_a_forecast_is_the_one_that_python_gives_for_the_same_keys(served):
    client, _ = served(PREPARED)
    keys = {
        "encounter": "hill",
        "at": 4,
        "runs": 30,
        "seed": "x",
        "tactics": "simple",
        "foe_tactics": "careful",
    }
    lines = ["damage Ann 5", "edit Ann db=400"]
    answer = client.get("/api/forecast", params=keys | {"if": lines}).json()
    assert answer == as_json(play(PREPARED).forecast(change=lines, **keys))
    assert (answer["any_death"] > answer["changed"]["any_death"], answer["runs"]) == (True, 30)
    assert client.get("/api/status").json()["entry"] == 4
    by_margin = client.get("/api/forecast?encounter=hill&margin=7.5").json()
    assert by_margin == as_json(play(PREPARED).forecast(encounter="hill", margin=7.5))


def test_bad_keys_get_a_clear_error(served):
    client, _ = served(CLOSE_FIGHT)
    for query, status, words in (
        ("forecast?runs=many", 400, "`runs`"),
        (f"forecast?at={'9' * 5000}", 400, "`at`"),
        ("forecast?runs=-1", 422, "from 1 to 1,000,000 runs"),
        ("forecast?margin=wide", 400, "`margin`"),
        ("forecast?margin=nan", 422, "A margin is in points"),
        ("forecast?at=99", 422, "There is no entry 99"),
        ("forecast?tactics=sly", 422, "There are no tactics"),
        ("forecast?encounter=moon", 422, "moon"),
        ("forecast?if=status", 422, "changes nothing"),
        ("forecast?players", 422, "no version for the players"),
        ("review?fight=7", 422, "There is no fight 7"),
    ):
        response = client.get(f"/api/{query}")
        assert (response.status_code, words in response.json()["error"]) == (status, True), query


def test_whatif_is_the_one_that_python_gives_and_is_the_gms_alone(served):
    client, _ = served(CLOSE_FIGHT)
    keys, seat = {"if": ["edit Ann db=50"], "fight": "last", "margin": 20}, bearer(client, "Ann")
    answer = client.get("/api/whatif", params=keys).json()
    assert answer == as_json(play(CLOSE_FIGHT).whatif(keys["if"], margin=20))
    assert answer["fights"][0]["flipped"] == [7, 9]  # unwounded, Ann then hits harder
    refused = [
        client.get("/api/whatif", params=keys, headers=seat),
        client.post("/api/progress/whatif", json={"change": keys["if"]}, headers=seat),
        *(client.get(f"/api/whatif{query}") for query in ("", "?if=undo", "?if=option+flank=1&players")),
    ]
    assert [each.status_code for each in refused] == [403, 403, 422, 422, 422]


def test_a_seat_gets_the_players_review_and_only_once_the_fight_has_ended(served):
    client, _ = served(CLOSE_FIGHT)
    seat = bearer(client, "Ann")
    assert [each["entry"] for each in client.get("/api/review").json()["turning_points"]] == [7, 9]
    assert client.get("/api/review?players=false", headers=seat).json()["points"] == []
    with client.stream("GET", "/api/progress/review", headers=seat) as response:
        assert list(events_of(response))[-1]["answer"]["spots"] == []
    client.post("/api/do", json={"line": "end"})
    theirs = client.get("/api/review", headers=seat).json()
    assert [each["entry"] for each in theirs["turning_points"]] == [None, None]
    assert theirs == client.get("/api/review?fight=1&players").json()


def test_a_pages_forecast_tells_its_progress_and_is_refused_once_the_fight_has_moved_on(served):
    client, _ = served(CLOSE_FIGHT, "end")
    with client.stream(
        "POST", "/api/progress/forecast", json={"change": ["fix 7 roll=6"], "seen": 10}
    ) as response:
        *progress, last = events_of(response)
    done = [each["done"] for each in progress]
    assert ": 20 runs" in next(each["so_far"] for each in progress if "so_far" in each)["about"]
    assert (done[0], done, "the chance to win rises" in last["answer"]["difference"]) == (
        0,
        sorted(done),
        True,
    )
    with client.stream(
        "POST", "/api/progress/forecast", json={"change": ["fix 7 roll=6"], "seen": 9}
    ) as response:
        assert list(events_of(response))[-1]["code"] == "stale"


def test_no_click_waits_for_forecasts_and_they_stop_when_their_clients_leave(served):
    client, server = served(RIVALS)
    with ExitStack() as waiting:
        for _ in range(60):  # more than the threads that clicks have
            waiting.enter_context(closing(send(server, ENDLESS)))
        assert client.post("/api/do", json={"line": "damage Bob 1"}).json()["number"] == 4
        assert [client.get(path).status_code for path in ("/api/view", "/api/playback", "/export/csv")] == [
            200
        ] * 3
    assert client.get("/api/forecast?runs=5").json()["runs"] == 5


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_server_stopped_during_a_forecast_says_so_and_leaves_nothing_behind(served, stop):
    client, server = served(RIVALS)
    with send(server, ENDLESS) as connection:
        assert client.get("/api/forecast?runs=5").status_code == 200  # so its processes are there
        server.process.send_signal(stop)
        answer = connection.makefile().read()
    assert (answer.split()[1], '"code":"stopped"' in answer) == ("503", True)
    # Its processes share these pipes, which close only when the last of them has ended.
    assert server.process.communicate(timeout=60)[1] == ""


def test_a_download_has_the_review_only_if_it_is_asked_for(served):
    client, _ = served(CLOSE_FIGHT)
    texts = [client.get(f"/export/recap{query}").text for query in ("", "?review")]
    assert ["chance to win" in text for text in texts] == [False, True]
    assert "has no review" in client.get("/export/csv?review").json()["error"]
