"""Two served fights that differ only in secrets answer every request that is open to a seat alike."""

import re

import httpx

from fightlog import Fight
from fightlog.seats.rights import OPEN_VERBS
from fightlog.web.routes import ROUTES
from tests.secrecy.test_page import message
from tests.support import play
from tests.table.conftest import most_runs, serve  # noqa: F401

OPENING = "option seed=1 criticals=manual; add Ann side=heroes hp=90 ob=50 skill.magick=40 shield=10"
PLAIN = """add Goblin count=1 side=foes hp=200 db=0; add Stranger side=foes hp=200 db=0
start Ann Goblin1 Stranger; attack Goblin1 roll=55; end; start Ann Goblin1 Stranger"""
SECRET = """add Goblin count=2 side=foes hp=9 hidden; add Goblin count=1 side=foes hp=200 db=0
add Duke alias=Stranger side=foes hp=200 db=0; preset Curse secret; mark Ann Curse; drop 6
weapon soulreaper; weapon doombolt attack=spell
add Necro side=foes hp=9 hidden weapon=soulreaper skill.magick=70 encounter=betrayal
start Ann Goblin3 Duke encounter=betrayal; attack Goblin3 roll=55; note hush; undo; end; edit Duke hp=210
start Ann Goblin3 Duke label=crypt"""

PROBES = ("Ann", "Goblin1", "Goblin3", "Necro", "Duke")
LINES = (
    *(f"attack {name}" for name in PROBES[1:]),
    *("attack Goblin1 with=doombolt", "wield soul", "wield ", "attack Goblin1 with=", "attack ", "why "),
)
SENT = (
    "help",
    "help wield",
    "status",
    "log",
    "sheet",
    "why 4",
    "encounters",
    "wield soulreaper",
    "attack Duke",
)
# By route: what is put after its path or in place of its parameter, or else each body.
REQUESTS = {
    **{
        f"GET {path}": [""]
        for path in (
            "/players",
            "/api/verbs",
            "/api/seat/sheet",
            "/api/seat/audit",
            "/api/schema",
            "/api/status",
        )
    },
    **{f"GET {path}": [""] for path in ("/api/players/events", "/api/seat/events")},
    "GET /api/events": ["?since=5"],
    "GET /api/log": ["", "?since=3", "?since=12"],
    "GET /api/playback": ["", "?chapter=1", "?entry=5", "?entry=12"],
    "GET /api/form/{verb}": [*OPEN_VERBS, "bring", "mark"],
    "GET /api/actions/{name:path}": PROBES,
    "GET /api/why/{question:path}": [*PROBES, "Ann.hp", "5", "12"],
    "GET /api/replay": ["", "?fight=1", "?fight=betrayal", "?fight=betrayl", "?fight=crypt", "?as_played"],
    "GET /api/replay/{round}": ["1", "1?fight=1", "9"],
    "GET /api/review": ["", "?fight=1", "?fight=betrayal"],
    "GET /api/progress/review": ["?fight=2", "?fight=crypt"],
    "POST /api/line": [{"line": {"verb": "wield", "values": {"weapon": "soul"}}}],
    "POST /api/odds": [{"line": line} for line in LINES],
    "POST /api/complete": [{"text": line} for line in LINES],
    "POST /api/seat/defend": [{"attack": "none", "chosen": {}}],
    "POST /api/seat/receipts": [{"hashes": []}, {"hashes": ["0" * 64]}],
    "POST /api/seat/check": [{"check": "0" * 16, "roll": "50"}],
    "POST /api/seat/forgo": [{}],
    "POST /api/do": [
        {"line": line} for line in (*SENT, "challenge 5 shield", "wield bow", "withdraw", "next")
    ],
}


def answer(client, route, asked):
    method, path = route.split()
    if method == "GET":
        path = re.sub("{.*}", asked, path) if "{" in path else path + asked
    with client.stream(method, path, json=asked if method == "POST" else None) as response:
        is_endless = path.partition("?")[0].endswith("/events")
        body = "".join(message(response.iter_lines())) if is_endless else response.read().decode()
    headers = {key: value for key, value in response.headers.items() if key != "date"}
    assert response.status_code in (200, 422), (route, asked, body)
    return response.status_code, headers, re.sub("[0-9a-f]{64}", "a receipt", body)


def answers(server):
    found = {}
    for route, requests in REQUESTS.items():  # a new link for each, since a seat may ask only so often
        token = httpx.post(f"{server.url}/api/seats", json={"name": "Ann"}, trust_env=False).json()["token"]
        seat = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=server.url, headers=seat, timeout=120, trust_env=False) as client:
            found |= {f"{route} {asked}": answer(client, route, asked) for asked in requests}
    return found


def test_each_route_that_is_open_to_a_seat_is_tried():
    assert REQUESTS.keys() == {each.address for each in ROUTES if each.for_seat}


def test_twins_give_a_seat_the_same_answer_on_every_route(serve, tmp_path):  # noqa: F811
    found = []
    for name, script in (("plain", PLAIN), ("secret", SECRET)):
        with Fight.open(path := tmp_path / f"{name}.fight") as fight:
            play(OPENING, script, fight=fight)
        found.append(answers(serve(path)))
    plain, secret = found
    assert {key: (plain[key][2], secret[key][2]) for key in plain if plain[key] != secret[key]} == {}
    assert "Ann attacks Goblin1" in secret["GET /api/log "][2]
