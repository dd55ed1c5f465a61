"""A remote player: `serve --public`, a proxy that the server was not told of, and `fightlog seat`."""

import json
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from events.errors import NoSeat, Refusal
from fightlog import Fight
from fightlog.web import server as serving
from fightlog.web.admission.links import public_address
from fightlog.web.app import create_app
from fightlog.web.routes import ROUTES
from fightlog.web.shared import SharedFight
from tests.table.proxy import BARE, MANUAL

PUBLIC, LOCAL = "https://fight.example.org", "http://127.0.0.1:8765"
OPENED = {"token": "gm-sesame", "players_token": "tv-sesame", "public": public_address(PUBLIC)}
EVERY = [(each.method, each.path.split("{")[0] + "1" * ("{" in each.path), each) for each in ROUTES]
SCRIPT = "/static/players/main.js"
PROXIES = pytest.mark.parametrize("block", [MANUAL, BARE], ids=["the manual's", "bare"])


@pytest.fixture
def connect(bridge):
    """Requests go straight to the application, and no socket is opened."""
    with closing(SharedFight(str(bridge))) as shared:
        yield lambda url, **how: TestClient(create_app(shared, **how), url)


def statuses(client, routes, **how):
    return {client.request(method, path, json={}, **how).status_code for method, path, _ in routes}


def events(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: {"))


@pytest.mark.parametrize("url", [PUBLIC, LOCAL])
def test_a_public_server_answers_nothing_without_a_token_on_loopback_too(connect, url):
    client, everything = connect(url, **OPENED), [*EVERY, ("GET", SCRIPT, None)]
    assert statuses(client, everything) == {403}
    assert statuses(client, everything, params={"token": "guess"}, headers={"Cookie": "fightlog-gm-s=x"}) == {
        403
    }
    # A phone's own stream is how it learns that its seat is gone.
    others = [each for each in everything if each[1] != "/api/seat/events"]
    assert statuses(client, others, params={"seat": "guess"}) == {401, 403}
    assert [each["code"] for each in events(client.get("/api/seat/events?seat=guess"))] == ["no-seat"]


def test_the_players_link_opens_their_page_and_nothing_of_the_gms_or_of_a_seats(connect):
    client = connect(PUBLIC, **OPENED)
    assert client.get("/players?token=tv-sesame").url == f"{PUBLIC}/players"
    assert [client.get(path).status_code for path in ("/players", SCRIPT)] == [200, 200]
    closed = [each for each in EVERY if not each[2].is_public]
    assert statuses(client, closed) == statuses(client, closed, params={"token": "tv-sesame"}) == {403}
    assert statuses(client, closed, headers={"Authorization": "Bearer tv-sesame"}) == {401}


@pytest.mark.parametrize("origin", ["http://fight.example.org", "https://elsewhere.test", f"{PUBLIC}:8443"])
def test_only_the_public_address_itself_is_the_origin_of_a_public_page(connect, origin):
    client = connect(PUBLIC, **OPENED)
    client.get("/?token=gm-sesame")
    sent = [
        client.post("/api/do", json={"line": "next"}, headers={"Origin": each}) for each in (origin, PUBLIC)
    ]
    assert [each.status_code for each in sent] == [403, 200]


@pytest.mark.parametrize(("url", "is_secure"), [(PUBLIC, True), (LOCAL, False)])
def test_the_gms_cookie_is_secure_just_where_it_is_set_over_https(connect, url, is_secure):
    arrival = connect(url, **OPENED).get("/?token=gm-sesame")
    assert (arrival.status_code, "Secure" in arrival.history[0].headers["set-cookie"]) == (200, is_secure)


@pytest.mark.parametrize("token", ["", "gm-sesame"])
@pytest.mark.parametrize(
    "header",
    ["Forwarded", "X-Forwarded-For", "x-forwarded-proto", "X-Forwarded-Anything", "Via", "X-Real-IP"],
)
def test_without_public_a_forwarded_request_never_has_the_gms_rights(connect, header, token):
    client, forwarded = connect(LOCAL, token=token), {header: "127.0.0.1"}
    seat = (
        client.get(f"/?token={token}") and client.post("/api/seats", json={"name": "Aldric"}).json()["token"]
    )
    closed = [each for each in EVERY if not each[2].is_public]
    assert statuses(client, closed, headers=forwarded, params={"token": token}) == {403}
    assert statuses(client, closed, headers=forwarded | {"Authorization": f"Bearer {token}"}) == {401}
    assert "--public" in client.get("/", headers=forwarded).text
    assert client.get(f"/api/seat/sheet?seat={seat}", headers=forwarded).status_code == 200


@pytest.mark.parametrize("how", [{}, OPENED])
def test_the_folder_is_neither_listed_nor_written_to_through_a_proxy(tmp_path, how):
    client = TestClient(create_app(tmp_path, **how), LOCAL, headers={"X-Forwarded-For": "127.0.0.1"})
    made = client.post("/api/open", json={"name": "mine", "is_new": True})
    assert (client.get("/").status_code, made.status_code, list(tmp_path.glob("*.fight"))) == (403, 403, [])


@PROXIES
def test_behind_nginx_without_public_nobody_is_the_gm(bridge, serve, proxy, block):
    proxy.start(serve(bridge), block)
    with proxy.client() as client:
        assert statuses(client, [each for each in EVERY if not each[2].is_public]) == {403}


@PROXIES
def test_behind_nginx_a_remote_player_acts_and_watches_until_the_seat_is_revoked(
    tmp_path, serve, proxy, block
):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        fight.run("add Ann side=heroes hp=50 ob=50\nadd Bob hp=200 db=0\nstart Ann Bob")
    proxy.start(server := serve(path, options=["--public", proxy.url]), block)
    how = {"headers": {"Origin": proxy.url}, "follow_redirects": True}
    with proxy.client(**how) as gm, proxy.client(**how) as ann, proxy.client(**how) as tv:
        assert ann.get("/players").status_code == 403
        arrivals = [gm.get(server.gm_link.replace(server.url, proxy.url)), tv.get(server.players_link)]
        assert gm.post("/api/seating/code", json={}).json()["link"] == server.players_link
        seat = gm.post("/api/seats", json={"name": "Ann"}).json()
        assert seat["link"].startswith(f"{proxy.url}/players")
        for arrival in [*arrivals, ann.get(seat["link"])]:
            assert (arrival.status_code, "Secure" in arrival.history[0].headers["set-cookie"]) == (200, True)

        with (
            tv.stream("GET", "/api/players/events") as one,
            ann.stream("GET", "/api/players/events") as other,
        ):
            on_tv, anns = events(one), events(other)
            assert next(on_tv)["active"] == next(anns)["active"] == "Ann"
            assert ann.post(f"/api/do?seat={seat['token']}", json={"line": "next"}).json()["written"]
            assert next(on_tv)["active"] == next(anns)["active"] == "Bob"
            gm.delete("/api/seats/Ann")
            assert [each["code"] for each in anns] == ["no-seat"]
        assert {ann.get(each).status_code for each in ("/players", seat["link"], SCRIPT)} == {403}


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Fight.Example.org:443/", PUBLIC),
        (f"{PUBLIC}:8443", f"{PUBLIC}:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(typed, origin):
    assert public_address(typed).origin == origin


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((each, "https://,") for each in ("", "fight.example.org", "http://fight.example.org")),
        *((f"https://{each}", "host or its port") for each in ("", "*", "a b", "a..b", "[::1", "a:x", "a:0")),
        (f"{PUBLIC}/fight", "has a path"),
        *((each, "more than a host") for each in (f"{PUBLIC}?a", f"{PUBLIC}#a", "https://me:pw@example.org")),
    ],
)
def test_a_public_address_that_could_not_work_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        public_address(typed)


def test_a_public_server_never_moves_to_a_port_that_the_proxy_does_not_know(monkeypatch):
    with serving._listen("127.0.0.1", 0) as taken:
        monkeypatch.setattr(serving, "USUAL_PORT", taken.getsockname()[1])
        with pytest.raises(Refusal, match="already in use"):
            serving.serve(None, None, lan=False, browser=False, public=OPENED["public"])


def test_the_seat_command_prints_a_link_in_place_of_the_last_and_a_mistake_costs_nothing(bridge, cli):
    def works(token):
        with Fight.open(bridge) as fight:
            try:
                return bool(fight.seating().seat(token))
            except NoSeat:
                return False

    here, first = cli("seat", bridge, "ald", "--port", "9000")[1].strip().split("=")
    assert (here, works(first)) == ("http://127.0.0.1:9000/players#seat", True)
    there, second = cli("seat", bridge, "Aldric", "--public", PUBLIC)[1].strip().split("=")
    assert (there, works(first)) == (f"{PUBLIC}/players?seat", False)
    for mistake in (["Aldric", "--public", "nowhere"], ["Nob"], ["Nobody"]):
        assert cli("seat", bridge, *mistake)[0] == 1
    assert works(second)
    cli("seat", bridge, "Aldric", "--revoke")
    assert not works(second)
