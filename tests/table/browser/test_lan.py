"""`--lan` for real: the server in one network namespace, and a phone's browser in another."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.support import PROGRAM, play, who
from tests.table.browser.gm import DUEL
from tests.table.browser.phone import scanned, tap

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"
_REQUEST = """
import json, sys, httpx
sent, headers = map(json.loads, sys.argv[2:])
print(httpx.post(sys.argv[1], json=sent, headers=headers, trust_env=False).text)
"""


def ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True, text=True)


@pytest.fixture
def room():
    """The names of two namespaces, with a cable between them and none to anywhere else."""
    spaces = laptop, phone = [f"fightlog-{os.getpid()}-{each}" for each in ("laptop", "phone")]
    with ExitStack() as cleanup:
        try:
            for space in spaces:
                ip("netns", "add", space)
                cleanup.callback(ip, "netns", "delete", space)
            ip("-n", laptop, "link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", phone)
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(
                f"Network namespaces need Linux, iproute2 and root: {getattr(error, 'stderr', error)}"
            )
        for space, address in zip(spaces, (LAPTOP, PHONE), strict=True):
            # An IPv6 address would settle a second or two later, and Chromium would drop its requests then.
            ip("-n", space, "link", "set", "cable", "addrgenmode", "none")
            ip("-n", space, "address", "add", f"{address}/24", "dev", "cable")
            for link in ("lo", "cable"):
                ip("-n", space, "link", "set", link, "up")
        yield spaces


@pytest.fixture
def printed(room, tmp_path):
    """What the server says as it starts."""
    with Fight.open(tmp_path / "it.fight") as fight:
        play(DUEL, fight=fight)
    command = [
        "ip",
        "netns",
        "exec",
        room[0],
        *PROGRAM,
        "serve",
        tmp_path / "it.fight",
        "--lan",
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        lines = []
        for line in server.stdout:
            lines.append(line)
            if line.startswith("Ctrl-C"):
                break
        yield "".join(lines)
        server.terminate()


@pytest.fixture
def phone(room, browser, chromium, tmp_path):
    (launcher := tmp_path / "chromium").write_text(
        f'#!/bin/sh\nexec ip netns exec {room[1]} {chromium} "$@"\n'
    )
    launcher.chmod(0o755)
    own = browser.browser_type.launch(executable_path=launcher, args=["--no-proxy-server"])
    yield own.new_page(viewport={"width": 390, "height": 844})
    own.close()


def post(space, url, sent, token):
    headers = json.dumps({"Authorization": f"Bearer {token}"})
    command = ["ip", "netns", "exec", space, sys.executable, "-c", _REQUEST, url, json.dumps(sent), headers]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def link_in_the_code(printed):
    """Each character of the code is two squares, one above the other, and what is drawn is light."""
    rows = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    squares = [[255 * (each in light) for each in row] for row in rows for light in ("█▀", "█▄")]
    pixels = [square for row in squares for _ in range(4) for square in row for _ in range(4)]
    return scanned(pixels, 4 * len(rows[0]))


def test_a_phone_joins_by_the_printed_code_takes_a_seat_and_loses_nothing_to_a_cut(
    room, printed, phone, tmp_path
):
    origin, token = f"http://{LAPTOP}:8765", re.search(r"token=(\S+)", printed)[1]
    assert f"Players' view: {origin}/players\n" in printed
    link = link_in_the_code(printed)
    assert link == f"{origin}/players"
    phone.goto(link)
    expect(phone.locator("#heading")).to_contain_text("Ann's turn")
    assert {phone.goto(origin + path).status for path in ("/", "/api/status", "/?token=wrong")} == {403}

    assert post(room[1], f"{origin}/api/seats", {"name": "Ann"}, "guess")["code"] == "no-seat"
    seat = post(room[0], "http://127.0.0.1:8765/api/seats", {"name": "Ann"}, token)
    assert seat["link"] == f"{origin}/players#seat={seat['token']}"
    assert post(room[1], f"{origin}/api/do", {"line": "kill Bob"}, seat["token"])["code"] == "not-allowed"
    phone.goto(seat["link"])
    phone.get_by_label("Roll", exact=True).fill("80")

    ip("-n", room[0], "link", "set", "cable", "down")
    tap(phone, "Attack")
    expect(phone.locator("#offline")).to_be_visible(timeout=30_000)
    with Fight.open(tmp_path / "it.fight") as fight:
        assert fight.head().number == 4
        ip("-n", room[0], "link", "set", "cable", "up")
        expect(phone.locator(".latest")).to_contain_text("Ann attacks Bob, rolling 80", timeout=45_000)
        expect(phone.locator("#offline")).to_be_hidden()
        assert (fight.head().number, who(fight, "Bob").hp) == (5, 200 - (80 + 50 - 20 - 100))

    phone.goto(f"{origin}/?token={token}")
    expect(phone.locator("#turn h2")).to_have_text("Ann")
