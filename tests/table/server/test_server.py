from base64 import b64encode
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from fightlog.standalone import built_in_table
from fightlog.web.admission.links import room_addresses
from fightlog.web.app import create_app
from fightlog.web.server import directions
from fightlog.web.shared import SharedFight
from tests.mishaps import half_copied

GM_PAGES = ["/", "/replay", "/export/jsonl", "/export/html?players"]
GM_PAGES += [f"/api/{each}" for each in ("view", "view/events", "entry/28", "playback", "disputes", "verbs")]
GM_PAGES += [f"/api/{each}" for each in ("form/add", "equipment", "why/28", "status", "log?players")]
GM_PAGES += ["/api/hearing/1"]


@pytest.fixture
def connect(bridge):
    """Requests go straight to the application, and no socket is opened."""
    with closing(SharedFight(str(bridge))) as shared:
        yield lambda **how: TestClient(create_app(shared, **how), "http://127.0.0.1:8765")


def submit(client, line, seen=35, request="one", **how):
    return client.post("/api/submit", json={"line": line, "seen": seen, "request": request}, **how)


def test_a_doubled_submission_applies_once_and_a_stale_one_not_at_all(connect):
    client = connect()
    first, second = submit(client, "damage Nob 5"), submit(client, "damage Nob 5")
    assert (first.status_code, second.json()) == (200, first.json())
    assert submit(client, "damage Nob 5", request="two").json()["code"] == "stale"
    assert client.get("/api/view").json()["entry"] == 36


def test_a_correction_confirmed_after_the_fight_has_moved_on_is_refused(connect):
    client = connect()
    question = submit(client, "fix 28 shield").json()["question"]
    submit(client, "next", request="two")
    assert (
        client.post("/api/answer", json={"question": question, "text": "y", "request": "x"}).json()["code"]
        == "stale"
    )


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.test"}, 400),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_a_request_from_another_site_is_refused(connect, headers, status):
    client = connect()
    assert submit(client, "next", headers=headers).status_code == status
    assert client.get("/api/view").json()["entry"] == 35


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost", "LOCALHOST:8765", "[::1]", "[::1]:8765"])
def test_each_name_of_the_loopback_is_accepted_as_the_host(connect, host):
    assert submit(connect(), "next", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("host", ["", "localhost.elsewhere.test", "localhost:x", "[::2]:8765"])
def test_a_host_that_only_resembles_the_loopback_is_refused(connect, host):
    assert connect().get("/players", headers={"Host": host}).status_code == 400


def test_a_refusal_by_host_origin_or_token_carries_the_security_headers(connect):
    client = connect(token="sesame-sesame")
    for headers, status in (({"Host": "elsewhere.test"}, 400), ({"Origin": "null"}, 403), ({}, 403)):
        response = client.get("/", headers=headers)
        assert (response.status_code, response.headers["X-Content-Type-Options"]) == (status, "nosniff")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_body_past_the_limit_is_refused(connect):
    assert submit(connect(), "x" * 2_000_000).status_code == 413


@pytest.mark.parametrize("body", [b"", b"[]", b'{"line": 5}', b"\xff", b"[" * 100_000])
def test_a_body_that_cannot_be_read_gets_a_message(connect, body):
    response = connect().post("/api/submit", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, "can't be read" in response.json()["error"]) == (400, True)


def test_every_response_carries_the_content_security_policy(connect):
    for path in ("/", "/players", "/static/players/main.js", "/absent"):
        assert "default-src 'none'" in connect().get(path).headers["Content-Security-Policy"]


def test_with_a_token_only_the_players_view_is_open_until_the_gms_link_is_followed(connect):
    client = connect(token="sesame-sesame")
    assert {
        client.get(path).status_code for path in [*GM_PAGES, "/?token=wrong", "/players/../api/view"]
    } == {403}
    assert submit(client, "next").status_code == 403
    assert client.get("/players").status_code == 200
    assert client.get("/?token=sesame-sesame").status_code == submit(client, "next").status_code == 200


def test_the_players_link_has_a_room_address_and_a_qr_code_but_no_token():
    addresses = room_addresses(["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20"])
    gm, players, *rest = directions(8765, addresses, "sesame").splitlines()
    assert (addresses, "sesame" in gm, "sesame" in players) == (["192.168.1.20", "172.17.0.1"], True, False)
    assert "http://192.168.1.20:8765/players" in players
    assert any("█" in line for line in rest)


def test_a_roster_is_previewed_before_anything_is_added(connect):
    client, upload = connect(), {"source": "it", "data": b64encode(b"name,hp,ob\n<i>Rat,7,15").decode()}
    assert client.post("/api/roster/preview", json=upload).json()["combatants"][0]["name"] == "<i>Rat"
    assert client.get("/api/view").json()["entry"] == 35
    adding = upload | {"counts": {"<i>Rat": 2}, "seen": 35, "side": "foes"}
    assert [client.post("/api/roster", json=adding).json().get("code") for _ in range(2)] == [None, "stale"]
    assert [row["name"] for row in client.get("/api/view").json()["screen"]["rows"]][5:] == [
        "<i>Rat1",
        "<i>Rat2",
    ]


@pytest.mark.parametrize("number", ["9" * 5000, "9" * 400, str(2**63)], ids=len)
def test_a_number_of_any_length_gets_an_answer_and_writes_nothing(connect, number):
    client = connect()
    assert client.get(f"/api/entry/{number}").json()["code"] == ("not-found" if number[20:] else "refused")
    question = '{"kind": "die", "text": "", "hint": "", "lines": ["a Nob"], "seen": 35, "slot": "roll"'
    for path, body in (
        ("/api/submit", '{"line": "next", "seen": HUGE, "request": "one"}'),
        ("/api/odds", '{"line": "attack Nob mod=HUGE"}'),
        ("/api/roster", '{"source": "bestiary", "counts": {"rat": HUGE}, "seen": 35}'),
        ("/api/answer", '{"question": ' + question + ', "faces": [HUGE]}, "text": "5", "request": "one"}'),
    ):
        content = body.replace("HUGE", number)
        response = client.post(path, content=content, headers={"Content-Type": "application/json"})
        assert (response.status_code in (400, 422), bool(response.json()["error"])) == (True, True)
    assert client.get(f"/api/view?pages={number}").status_code == (400 if number[20:] else 200)
    assert client.get("/api/view").json()["entry"] == 35


@pytest.mark.parametrize(("kept", "cause"), [(None, "deleted"), (0, "empty"), (0.5, "cut short")])
def test_a_half_copied_file_gets_a_true_error_and_the_server_recovers_by_itself(connect, bridge, kept, cause):
    client = connect()
    bridge.with_name("new").write_bytes(bridge.read_bytes())
    bridge.with_name("new").replace(bridge)
    with half_copied(bridge, kept):
        for response in (client.get("/api/view"), submit(client, "next"), client.get("/export/csv")):
            assert cause in response.json()["error"]
    assert (submit(client, "next").status_code, client.get("/api/view").json()["entry"]) == (200, 36)


def test_an_export_of_a_fight_that_is_damaged_part_way_is_an_error_and_not_a_short_download(connect, bridge):
    bridge.write_bytes(bridge.read_bytes().replace(b'"number":20,', b'"number":99,'))
    response = connect().get("/export/jsonl")
    assert (response.status_code, "damaged at entry 20" in response.json()["error"]) == (503, True)


def test_a_doubled_parry_and_attack_apply_once_and_a_stale_pair_not_at_all(connect):
    client = connect()
    sent = {"first": ["parry 10"], "line": "attack Nob roll=20", "seen": 35, "request": "one"}
    assert [client.post("/api/submit", json=sent).status_code for _ in range(2)] == [200, 200]
    assert client.post("/api/submit", json=sent | {"request": "two"}).json()["code"] == "stale"
    assert client.get("/api/view").json()["entry"] == 37


def test_the_sample_and_a_table_are_refused_for_a_board_that_has_changed(connect):
    client = connect()
    table = {
        "source": "it.csv",
        "data": b64encode(built_in_table("slash").encode()).decode(),
        "critical": "own",
    }
    for path, sent in (("/api/sample", {}), ("/api/table", table)):
        assert client.post(path, json=sent | {"seen": 34}).json()["code"] == "stale"
    assert client.post("/api/table", json=table).json()["tables"][0]["excerpt"][0][0] == "Severity"
    assert client.get("/api/view").json()["entry"] == 35


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/api/form/nothing",
            "/api/form/edit?of=Nobody",
            "/api/form/revise?of=a&of=b",
            "/api/form/attack?before=99",
        ),
        *(
            "/api/entry/0",
            "/api/entry/2/parried",
            "/api/entry/9/parried?amount=5",
            "/api/entry/28/parried?amount=9999",
        ),
        *(
            "/api/playback?entry=99",
            "/api/playback?entry=0",
            "/api/why/Nobody",
            f"/api/playback?entry={2**64}",
        ),
    ],
)
def test_asking_for_what_is_not_there_gets_a_reason(connect, path):
    response = connect().get(path)
    assert (response.status_code, bool(response.json()["error"])) == (422, True)


@pytest.mark.parametrize(
    "values",
    [
        {"target": {"a": "b"}},
        {"target": ["", '"']},
        {"x y": "1"},
        {"guard": "Nob"},
        {"actor": ":"},
        {"roll.": "1"},
    ],
    ids=str,
)
def test_a_form_filled_with_nonsense_is_refused_and_writes_nothing(connect, values):
    client = connect()
    assert submit(client, {"verb": "attack", "values": {"target": "Nob"} | values}).status_code == 422
    assert client.get("/api/view").json()["entry"] == 35
