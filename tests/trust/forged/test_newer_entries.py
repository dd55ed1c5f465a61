"""An entry from a newer Fightlog is called that, and not damage."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from events.entry import FORMAT_VERSION
from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.support import duel, has
from tests.trust.forging import import_rows, stored

NOTE = {"command": {"verb": "note", "text": "x"}, "events": [{"event": "noted", "text": "x"}]}
NEWER = {
    "a later format": NOTE | {"format": FORMAT_VERSION + 1},
    "an unknown verb": NOTE | {"command": {"verb": "bless"}},
    "an unknown event": NOTE | {"events": [{"event": "blessed"}]},
    "an unknown verb in a correction": {"command": {"verb": "fix", "entry": 3, "command": {"verb": "bless"}}},
    "a new level": NOTE
    | {"rules": 99, "events": [{"event": "health-changed", "name": "Nob", "health": "x"}]},
    "a new way through a machine": NOTE
    | {"rules": 99, "events": [{"event": "stun-changed", "name": "Nob", "state": "woken", "was": "none"}]},
}


def append(path, fields):
    with closing(sqlite3.connect(path)) as database, database:
        number, digest = database.execute("SELECT number + 1, hash FROM entries ORDER BY 1 DESC").fetchone()
        body = json.dumps(
            {"number": number, "time": "", "rules": 1, "format": FORMAT_VERSION} | fields
        ).encode()
        digest = sha256(digest + body).digest()
        database.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, body, digest))
    return digest.hex()


@pytest.mark.parametrize(
    ("kind", "followed"),
    [*((kind, False) for kind in NEWER), *((kind, True) for kind in NEWER if "verb" not in kind)],
)
def test_each_command_asks_for_an_upgrade_and_none_speaks_of_damage(bridge, cli, kind, followed):
    append(bridge, NEWER[kind])
    if followed:
        append(bridge, NOTE)
    before = bridge.read_bytes()
    for command in (["status"], ["log"], ["do", "next"], ["audit"], ["why", 28]):
        status, out, errors = cli(command[0], bridge, *command[1:])
        assert status == 1
        assert has(errors, "Entry 36", "newer")
        assert not any(word in (out + errors).lower() for word in ("damage", "salvage", "failed"))
    assert bridge.read_bytes() == before


def test_the_board_needs_only_an_earlier_entrys_events_but_the_log_needs_its_verb(bridge, cli):
    append(bridge, NEWER["an unknown verb"])
    append(bridge, NOTE)
    assert cli("status", bridge)[0] == 0
    assert has(cli("log", bridge)[2], "Entry 36", "newer")


def test_the_audit_vouches_for_what_comes_before_it_and_still_checks_the_chain_after(bridge):
    append(bridge, NEWER["an unknown verb"])
    noted = append(bridge, NOTE)
    report = FightFile(bridge).audit(noted)
    assert (report.ok, report.entries, report.newer, report.first_bad) == (False, 35, 36, None)
    assert (report.noted_head, len(report.faults)) == (37, 1)
    with closing(sqlite3.connect(bridge)) as database, database:
        database.execute("INSERT INTO entries VALUES (38, x'00', x'00')")
    assert FightFile(bridge).audit().first_bad == 38


def test_what_comes_before_it_can_be_seen_and_saved(bridge, cli):
    append(bridge, NEWER["an unknown verb"])
    assert cli("status", bridge, "--at", 35)[0] == 0
    assert "Saved 35 entries" in cli("audit", bridge, "--salvage", "saved.fight")[1]


def test_an_export_with_one_asks_for_an_upgrade(cli):
    rows = stored(duel("note x"))
    status, _, errors = import_rows(cli, [*rows[:5], rows[5] | NEWER["an unknown event"]])
    assert (status, "newer Fightlog" in errors, "damage" in errors) == (1, True, False)


def test_one_that_can_be_read_is_played_on_and_the_audit_says_whose_it_is(bridge):
    append(bridge, NOTE | {"rules": 99})
    with Fight.open(bridge) as fight:
        assert fight.do("next").number == 37
        assert (fight.audit().ok, "newer Fightlog" in fight.audit().warnings[0]) == (True, True)


def test_nonsense_in_a_known_entry_is_still_damage(bridge, cli):
    append(bridge, NOTE | {"events": [{"event": "health-changed", "name": "Nob", "health": "x"}]})
    errors = cli("status", bridge)[2]
    assert ("damaged at entry 36" in errors, "newer" in errors) == (True, False)
