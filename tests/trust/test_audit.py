import sqlite3
from contextlib import closing

import pytest

from core.rulebook import STANDARD
from events.storage.codec import chain
from events.storage.store import Store
from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from replay.audit.audit import audit
from replay.transfer.jsonl import import_lines
from tests.support import duel, lost, play, timeline_of
from tests.trust.forging import sealed, tamper


@pytest.mark.parametrize(
    "statements",
    [
        "DROP TRIGGER no_update",
        "DROP TRIGGER no_delete",
        "DROP TRIGGER no_delete; CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT 1; END",
    ],
)
def test_a_trigger_that_is_missing_or_disarmed_fails_the_audit(bridge, statements):
    with closing(sqlite3.connect(bridge)) as database:
        database.executescript(statements)
    report = FightFile(bridge).audit()
    assert (report.ok, report.entries, "triggers" in report.faults[0]) == (False, 35, True)


def test_the_log_refuses_to_be_changed(bridge):
    with closing(sqlite3.connect(bridge)) as database, pytest.raises(sqlite3.Error, match="append only"):
        database.execute("DELETE FROM entries WHERE number = 35")


@pytest.mark.parametrize("column", ["body", "hash"])
def test_flipping_any_stored_byte_of_an_entry_fails_the_audit(column):
    store = timeline_of(duel("attack Bob roll=80; next")).store
    ((trigger,),) = store._run("SELECT sql FROM sqlite_master WHERE name = 'no_update'")
    store._run("DROP TRIGGER no_update")
    for number in (5, 6):
        ((stored,),) = store._run(f"SELECT {column} FROM entries WHERE number = ?", number)
        for place in range(len(stored)):
            flipped = bytearray(stored)
            flipped[place] ^= 1 << place % 8
            store._run(f"UPDATE entries SET {column} = ? WHERE number = ?", bytes(flipped), number)
            report = audit(store, STANDARD)
            assert (report.ok, report.first_bad) == (False, number)
        store._run(f"UPDATE entries SET {column} = ? WHERE number = ?", stored, number)
    store._run(trigger.decode())
    assert audit(store, STANDARD).ok


def test_a_forgery_with_a_mended_chain_is_caught_by_deciding_it_again(bridge):
    rows = tamper(bridge, ("SELECT number, body, hash FROM entries ORDER BY number",))
    digest = rows[27][2]
    for number, body, _ in rows[28:]:
        forged = body.replace(b'"amount":38,"hp":32', b'"amount":8,"hp":62')
        digest = chain(digest, forged)
        tamper(bridge, ("UPDATE entries SET body = ?, hash = ? WHERE number = ?", (forged, digest, number)))
    with closing(Store.open(str(bridge))) as store:
        assert audit(store, STANDARD).first_bad == 28


def test_a_head_hash_noted_earlier_shows_that_entries_were_cut_off(bridge):
    with Fight.open(bridge) as fight:
        noted = fight.audit().head
        assert play("next", fight=fight).audit(noted[:12]).noted_head == 35
    tamper(bridge, ("DELETE FROM entries WHERE number > 30",))
    with Fight.open(bridge) as fight:
        assert (fight.audit().ok, fight.audit(noted).ok) == (True, False)


def test_the_audit_lists_what_a_suspicious_player_would_ask_about():
    fight = duel("attack Bob roll=20; undo; attack Bob roll=90; attack Bob roll=9 force; fix 7 flank")
    assert {(doubt.entry, doubt.kind) for doubt in fight.audit().doubts} >= {
        (7, "retyped"),
        (8, "override"),
        (9, "correction"),
    }


def test_a_damaged_file_shows_no_board_and_all_but_the_damaged_entry_can_be_saved(bridge, cli):
    tamper(bridge, ("UPDATE entries SET body = replace(body, '38', '18') WHERE number = 28",))
    status, out, errors = cli("status", bridge)
    assert (status, out) == (1, "")
    assert "entry 28" in errors
    assert cli("audit", bridge, "--salvage", "saved.fight")[0] == 1
    with Fight.open("saved.fight") as saved:
        assert (saved.status().entry, saved.audit().ok) == (35, True)
        assert "lost" in saved.why(28)


def test_a_corrupt_snapshot_is_passed_over_and_reported(tmp_path):
    path = tmp_path / "long.fight"
    with Fight.open(path) as fight:
        play("add Bob hp=500", *["damage Bob 1"] * 120, fight=fight)
    assert tamper(path, ("UPDATE snapshots SET body = x'00' RETURNING number",))
    with Fight.open(path) as fight:
        assert lost(fight) == 120
        assert "snapshot" in " ".join(fight.audit().warnings)


def test_an_export_with_sound_hashes_but_an_unknown_weapon_is_not_imported(tmp_path):
    bodies = timeline_of(duel()).store.bodies(0, 4)
    lines = sealed([body.replace(b'"sword"', b'"swore"') for body in bodies])
    with pytest.raises(Refusal, match="don't add up"):
        import_lines(STANDARD, lines, "it", str(tmp_path / "new.fight"))


def asked_about(fight):
    """Leaving out entry 1, which sets the seed."""
    return [(doubt.entry, doubt.kind) for doubt in fight.audit().doubts if doubt.entry > 1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("attack Bob roll=20; option flank=20; next", []),
        ("option seed=2", [(5, "seed")]),
        ("damage Bob 1; rewind 4", [(6, "rewind")]),
        ("damage Bob 1; drop 5", [(6, "correction")]),
        ("check 0; reroll 5", [(6, "reroll")]),
        ("damage Bob 1; insert 5 Bob: attack Ann roll=20 force", [(6, "correction"), (6, "override")]),
        ("attack Bob roll=20; undo; attack Bob roll=20 flank", []),
        ("attack Bob; undo; attack Bob", [(6, "taken-back")]),
        ("attack Bob total=20; undo; attack Bob total=90", [(7, "retyped")]),
        ("Ann: check 0 roll=20; undo; Bob: check 0 roll=90", []),
        ("check 0 roll=20; undo; attack Bob roll=90", []),
        ("check 0 roll=20; undo; redo; check 0 roll=90", []),
        ("attack Bob roll=20; rewind 4; next; next; attack Bob roll=90", [(6, "rewind")]),
        ("next; next; attack Bob roll=20; rewind 4; attack Bob roll=90", [(8, "rewind")]),
        ("add Cat hp=9; attack Bob roll=20; rewind 5; attack Cat roll=90", [(7, "rewind")]),
        ("attack Bob roll=20; undo; next; next; attack Bob roll=90", []),
        ("damage Bob 1; fix 5 damage Bob 2; drop 6", [(6, "correction"), (7, "correction")]),
        ("stun Ann stunned 1; stun Bob stunned 1; resist Ann roll=20; undo; resist Bob roll=90", []),
    ],
)
def test_the_audit_asks_about_just_what_could_hide_a_cheat(lines, expected):
    assert asked_about(duel(lines)) == expected


@pytest.mark.parametrize(
    ("lines", "faces"),
    [
        ("attack Bob roll=21; undo; attack Bob roll=87", ["21", "87"]),
        ("attack Bob roll=21; fix 5 roll=87", ["87"]),
    ],
)
def test_the_audit_gives_the_dice_that_were_typed_differently(lines, faces):
    assert all(face in duel(lines).audit().doubts[-1].text for face in faces)


def test_an_entry_sent_from_the_browser_passes_the_audit():
    fight = duel()
    fight.do("attack Bob", request="a-click")
    assert fight.audit().ok


@pytest.mark.parametrize("noted", ["abcdef1", "not a hash at all"])
def test_a_noted_head_must_be_eight_or_more_digits_of_a_hash(noted):
    with pytest.raises(Refusal, match="hash"):
        duel().audit(noted)
