"""What docs/interface.md promises of the HTTP interface."""

import json
import re
import subprocess
from base64 import b64encode
from contextlib import closing

import httpx
import pytest
from jsonschema import Draft202012Validator
from starlette.exceptions import HTTPException
from starlette.testclient import TestClient

from fightlog import Fight
from fightlog.web.access import RateLimit
from fightlog.web.app import create_app
from fightlog.web.routes import PROMISED
from fightlog.web.shared import SharedFight
from tests.support import ROOT, play

OPEN_TO_A_SEAT = {
    *(
        "/players",
        "/api/players/events",
        "/api/verbs",
        "/api/form/{verb}",
        "/api/playback",
        "/api/line",
        "/api/odds",
        "/api/complete",
    ),
    *("/api/seat/events", "/api/seat/sheet", "/api/seat/defend", "/api/seat/forgo"),
    *("/api/seat/audit", "/api/seat/receipts", "/api/seat/check"),
    *("/api/status", "/api/log", "/api/events", "/api/do", "/api/actions/{name}", "/api/why/{question}"),
    *("/api/replay", "/api/replay/{round}", "/api/schema", "/api/review", "/api/progress/review"),
}


@pytest.fixture
def connect(bridge):
    """It is Aldric's turn. Requests go straight to the application."""
    with Fight.open(bridge) as fight:
        play(
            "add Lurker side=goblins hp=77 hidden; Aldric: challenge 28 shield",
            fight=fight,
        )
    with closing(SharedFight(str(bridge))) as shared:
        yield lambda **how: TestClient(create_app(shared, **how), "http://127.0.0.1:8765")


def bearer(client, name="Aldric", **how):
    return {
        "Authorization": f"Bearer {client.post('/api/seats', json={'name': name}, **how).json()['token']}"
    }


def test_every_answer_fits_the_schema_and_the_program_prints_the_same_schema(connect, cli):
    client = connect()
    described, seat, tried = client.get("/api/schema").json(), bearer(client), set()
    assert json.loads(cli("schema", "--api")[1]) == described

    def check(method, path, address, **how):
        response = client.request(method, address, **how)
        answers = described["paths"][path][method.lower()]["responses"]
        schema = answers.get(str(response.status_code), answers["default"])["content"]["application/json"][
            "schema"
        ]
        validator = Draft202012Validator(schema | {"components": described["components"]})
        validator.validate(response.json())
        assert path == "/api/schema" or not validator.is_valid({"entry": "one", "text": 1})
        tried.add((method, path, response.status_code))

    routes = {
        (method.upper(), path)
        for path, methods in described["paths"].items()
        for method, each in methods.items()
        if "application/json" in each["responses"]["200"]["content"]
    }
    for path in sorted(path for method, path in routes if method == "GET"):
        number = 37 if "hearing" in path else 28
        address = path.format(name="Aldric", question=24, round=2, verb="attack", number=number, id="none")
        for how in ({}, {"params": {"players": ""}}, {"headers": seat}):
            check("GET", path, address, **how)
    for path, sent in (
        ("/api/line", {"line": {"verb": "next"}}),
        ("/api/complete", {"text": "att"}),
        ("/api/odds", {"line": "attack Nob"}),
        ("/api/roster/preview", {"source": "party"}),
        ("/api/seating/code", {"link": "it"}),
        ("/api/submit", {"line": "fix 28 shield", "seen": 37, "request": "asks"}),
        ("/api/submit", {"line": {"verb": "move", "values": {"actor": "Nob"}}, "seen": 37, "request": "no"}),
    ):
        for how in ({}, {"headers": seat}):
            check("POST", path, path, json=sent, **how)
    for line in ("damage Nob,Lurker 1", "parry 5", "frobnicate"):
        check("POST", "/api/do", "/api/do", json={"line": line})
    check("GET", "/api/entry/{number}/line", "/api/entry/38/line")
    check("GET", "/api/whatif", "/api/whatif", params={"if": "edit goblins db=40", "margin": 20})
    table = {"source": "heat.csv", "data": b64encode(b"Roll,A,B,C,D,E\n1-100" + b",+1H" * 5).decode()}
    check(
        "POST", "/api/table", "/api/table", json=table | {"seen": client.get("/api/status").json()["entry"]}
    )
    check("GET", "/api/table", "/api/table?kind=critical&name=heat")
    check("POST", "/api/seats", "/api/seats", json={"name": "Brynn"})
    check("POST", "/api/waiting", "/api/waiting", json={"id": "none", "allow": False})
    check("DELETE", "/api/seats/{name}", "/api/seats/Brynn")
    promised = {(each.method, each.path.replace(":path", "")) for each in PROMISED}
    wanted = {each for each in routes if each in promised or each[0] == "GET"}
    assert wanted - {(method, path) for method, path, status in tried if status == 200} == set()
    assert promised - routes == {("GET", "/api/events")}


def test_all_but_the_pages_and_the_downloads_are_described_and_only_the_manuals_are_promised(connect):
    client, manual = connect(), (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    paths = client.get("/api/schema").json()["paths"]
    served = {route.path_format for route in client.app.routes[:-1]}
    assert served - paths.keys() == {"/", "/replay", "/players", "/rules", "/export/{format}"}
    promises = manual.partition("## May still change")[0]
    for path, methods in paths.items():
        is_promised = bool(re.search(re.sub("{.*?}", "[A-Z0-9]+", path) + "[`?]", promises))
        assert {each["x-may-change"] for each in methods.values()} == {not is_promised}, path


def test_every_route_fails_with_an_error_and_a_code(connect, bridge):
    client = connect()
    bridge.write_bytes(b"no fight")
    for route in client.app.routes[:-1]:
        address = route.path_format.format_map(dict.fromkeys(route.param_convertors, 1))
        if address.startswith(("/api", "/export")) and not re.search(
            "schema|progress|notices|/events|/seat/", address
        ):
            answer = client.request(min(route.methods), address, json=[])
            expected = (400, "bad-request") if "POST" in route.methods else (503, "file-problem")
            assert (answer.status_code, answer.json()["code"]) == expected, address
            assert answer.json().keys() == {"error", "code"}


def test_a_forms_refusal_has_its_code_and_its_remedies(connect):
    line = {"verb": "parry", "values": {"actor": "Nob", "amount": "5"}}
    answer = connect().post("/api/submit", json={"line": line, "seen": 37, "request": "one"})
    assert (answer.status_code, answer.json()["code"]) == (422, "others-turn")
    assert {"force": "on"} in [each.get("values") for each in answer.json()["remedies"]]


def test_a_line_gets_its_number_and_both_texts_and_counts_once(connect):
    client, sent = connect(), {"line": "damage Nob 30", "seen": 37, "request": "one"}
    first, second = (client.post("/api/do", json=sent).json() for _ in range(2))
    assert (first, first["number"], "40 → 10" in first["text"]) == (second, 38, True)
    assert first["players_text"] == "Nob is gravely wounded."


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        ({"line": "Nob: parry 5"}, 422, "others-turn"),
        ({"line": "next", "seen": 3}, 422, "stale"),
        ({"line": 5}, 400, "bad-request"),
    ],
)
def test_a_refusal_has_an_error_and_a_code(connect, sent, status, code):
    response = connect().post("/api/do", json=sent)
    assert (response.status_code, response.json()["code"], bool(response.json()["error"])) == (
        status,
        code,
        True,
    )


@pytest.mark.parametrize("path", ["status", "log", "replay", "actions/Aldric"])
def test_the_players_version_and_a_seats_have_no_secret(connect, path):
    client = connect()
    assert "Lurker" in client.get(f"/api/{path}").text
    for response in (client.get(f"/api/{path}?players"), client.get(f"/api/{path}", headers=bearer(client))):
        assert (response.status_code, "Lurker" in response.text) == (200, False)


def test_a_seat_has_only_the_listed_routes_on_loopback_too_and_a_wrong_token_has_none(connect):
    client = connect()
    seat, wrong = bearer(client), {"Authorization": "Bearer nothing"}
    for route in client.app.routes[:-1]:
        method, address = (
            min(route.methods),
            route.path_format.format_map(dict.fromkeys(route.param_convertors, 1)),
        )
        if route.path_format not in OPEN_TO_A_SEAT:
            assert client.request(method, address, headers=seat, json={}).status_code == 403, address
            assert client.request(method, address, params={"seat": "x"}, json={}).status_code == 401, address
        if route.path_format not in ("/players", "/api/players/events", "/api/seat/events"):
            sent = {"line": "next", "attack": "", "chosen": {}}
            assert client.request(method, address, headers=wrong, json=sent).status_code == 401, address
    assert client.post("/api/do", json={"line": "undo"}, headers=seat).json()["code"] == "not-allowed"


def test_a_seats_token_beats_the_gms_cookie_and_the_gms_token_works_as_a_bearer(connect):
    client = connect(token="sesame-sesame")
    gm = {"Authorization": "Bearer sesame-sesame"}
    assert [client.get("/api/fights", headers=each).status_code for each in ({}, gm)] == [403, 200]
    seat = bearer(client, headers=gm)
    client.get("/?token=sesame-sesame")
    assert [client.get("/api/fights", headers=each).status_code for each in ({}, seat)] == [200, 403]


def test_a_seat_that_sends_too_much_is_told_to_wait_and_no_other_is(connect):
    client = connect()
    aldric, brynn = bearer(client), bearer(client, "Brynn")
    client.app.state.actions = RateLimit(20, clock=lambda: 0)
    answers = [
        client.post("/api/do", json={"line": "help"}, headers=each) for each in [aldric] * 21 + [brynn]
    ]
    assert [each.status_code for each in answers] == [200] * 20 + [429, 200]
    assert (answers[20].json()["code"], answers[20].headers["Retry-After"]) == ("too-many-requests", "10")


def test_the_rate_limit_ends_after_ten_seconds():
    limit = RateLimit(1, clock=iter([0, 9.9, 10]).__next__)
    limit.count("seat")
    with pytest.raises(HTTPException):
        limit.count("seat")
    limit.count("seat")


def test_no_token_is_in_a_line_of_the_diagnostics(bridge, serve):
    server = serve(bridge, stderr=subprocess.PIPE, verbose=True)
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        token = bearer(client)["Authorization"].split()[1]
        assert client.post(f"/api/do?seat={token}", json={"line": "parry 5", "request": token}).json()[
            "written"
        ]
    server.process.terminate()
    logged = server.process.stderr.read()
    assert ("route=/api/do" in logged, token in logged, token.encode() in bridge.read_bytes()) == (
        True,
        False,
        False,
    )


def events_of(response):
    for line in response.iter_lines():
        if line.startswith("data: {"):
            yield json.loads(line.removeprefix("data: "))


def test_the_stream_goes_on_from_the_last_event_and_a_seats_ends_when_it_is_revoked(bridge, serve):
    with httpx.Client(base_url=serve(bridge).url, timeout=20, trust_env=False) as client:
        with client.stream("GET", "/api/events?since=1", headers={"Last-Event-ID": "34"}) as response:
            followed = events_of(response)
            assert next(followed) == client.get("/api/log?since=34").json()[0]
            client.post("/api/do", json={"line": "note secret"})
            assert next(followed)["command"] == 'note "secret"'
        with client.stream("GET", "/api/events", headers=bearer(client)) as response:
            followed = events_of(response)
            for line in ("note another", "note seen public"):
                client.post("/api/do", json={"line": line})
            assert "seen" in next(followed)["lines"][0]
            client.delete("/api/seats/Aldric")
            assert [each["code"] for each in followed] == ["no-seat"]


def test_a_program_can_allow_what_waits_and_a_seats_seen_notices_an_undo(connect):
    client = connect()
    seat = bearer(client)
    client.post("/api/do", json={"line": "damage Aldric 1"})
    seen = client.get("/api/status", headers=seat).headers["Fightlog-Seen"]
    for line in ("undo", "damage Aldric 2"):
        client.post("/api/do", json={"line": line})
    sent = {"line": "attack Brynn roll=9"}
    assert client.post("/api/do", json=sent | {"seen": seen}, headers=seat).json()["code"] == "stale"
    assert client.post("/api/do", json=sent, headers=seat).json()["waiting"]
    (request,) = client.get("/api/waiting").json()
    allowed = client.post("/api/waiting", json={"id": request["id"], "allow": True}).json()
    assert allowed["players_text"].startswith("Aldric attacks Brynn")


@pytest.mark.parametrize("path", ["/api/log?since=-1", "/api/log?since=x", "/api/events?since=-1"])
def test_a_bad_number_in_a_query_is_a_bad_request_that_names_its_key(connect, path):
    client = connect()
    for headers in ({}, bearer(client)):
        answer = client.get(path, headers=headers)
        assert (answer.status_code, "`since`" in answer.json()["error"]) == (400, True)


def test_every_401_says_how_to_authenticate_and_the_description_has_each_header(connect):
    client = connect()
    for path, headers in (("/api/seat/sheet", {}), ("/api/status", {"Authorization": "Bearer nobody"})):
        answer = client.get(path, headers=headers)
        assert (answer.status_code, answer.headers["WWW-Authenticate"].split()[0]) == (401, "Bearer")
    described = client.get("/api/schema").json()["paths"]["/api/status"]["get"]["responses"]
    assert "WWW-Authenticate" in described["default"]["headers"]
    (header,) = described["200"]["headers"]
    assert (header, header in client.get("/api/status", headers=bearer(client)).headers) == (
        "Fightlog-Seen",
        True,
    )
