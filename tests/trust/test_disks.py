import os
import sqlite3
import sys
from contextlib import closing

import pytest

from events.storage import database
from events.storage.codec import chain
from fightlog import Fight, FileProblem
from tests.support import program, timeline_of


def test_a_full_disk_gets_a_clear_message_and_leaves_what_was_stored(bridge):
    with Fight.open(bridge) as fight:
        before = fight.status()
        # SQLite then reports a full disk.
        timeline_of(fight).store._database.settings.append("PRAGMA max_page_count = 1")
        with pytest.raises(FileProblem, match="disk is full"):
            fight.run(f'note "{"x" * 400}"\n' * 50)
        assert fight.status() == before
    with Fight.open(bridge) as fight:
        assert (fight.status(), fight.audit().ok) == (before, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's file size")
def test_a_write_that_the_system_refuses_leaves_the_file_as_it_was(bridge):
    import resource

    stored = bridge.read_bytes()
    result = program(
        *("run", bridge, "-"),
        stdin=f'note "{"x" * 400}"\n' * 200,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(stored), len(stored))),
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "full" in result.stderr
    assert program("audit", bridge).returncode == 0
    assert bridge.read_bytes() == stored


def test_a_read_only_fight_can_be_viewed_and_exported_but_not_changed(bridge, cli, monkeypatch):
    bridge.chmod(0o444)
    if os.access(bridge, os.W_OK):  # root may write anyway, so SQLite is told what the system would tell it
        connect = sqlite3.connect
        monkeypatch.setattr(
            sqlite3, "connect", lambda path, **how: connect(path.replace("mode=rw", "mode=ro"), **how)
        )
    stored = bridge.read_bytes()
    for command in (
        ["status"],
        ["export", "--format", "html"],
        ["audit"],
        ["do", "fix 28 shield", "--dry-run"],
    ):
        assert cli(command[0], bridge, *command[1:])[0] == 0
    status, _, errors = cli("do", bridge, "next")
    assert (status, "read-only" in errors, bridge.read_bytes()) == (1, True, stored)


@pytest.mark.parametrize("kept", [0.01, 0.3, 0.6, 0.9, 0.999])
def test_a_truncated_file_never_shows_a_board_and_fails_the_audit(bridge, cli, kept):
    whole = bridge.read_bytes()
    bridge.write_bytes(cut := whole[: int(len(whole) * kept)])
    for command in (["status"], ["do", "next"], ["audit"]):
        status, _, errors = cli(command[0], bridge, *command[1:])
        assert status == 1
        assert "damaged" in errors or "bad entry" in errors
    assert bridge.read_bytes() == cut


def test_no_cut_passes_for_a_shorter_fight(bridge):
    whole = bridge.read_bytes()
    for length in range(len(whole) - 1, 100, -97):
        bridge.write_bytes(whole[:length])
        with pytest.raises(FileProblem), Fight.open(bridge) as fight:
            fight.status()


def test_a_file_in_a_newer_format_asks_for_an_upgrade(tmp_path, cli):
    header = b'{"format":99,"novel":true}'
    with closing(sqlite3.connect(tmp_path / "new.fight")) as connection, connection:
        for statement in database.SCHEMA:
            connection.execute(statement)
        connection.execute("INSERT INTO entries VALUES (0, ?, ?)", (header, chain(b"", header)))
    status, _, errors = cli("do", "new.fight", "next")
    assert (status, "Upgrade" in errors) == (1, True)


def test_a_file_that_is_not_a_fight_is_left_alone(tmp_path, cli):
    (notes := tmp_path / "notes.txt").write_text("my campaign notes")
    status, _, errors = cli("do", notes, "add Ann hp=5")
    assert (status, "not a fight" in errors, notes.read_text()) == (1, True, "my campaign notes")


def test_the_entries_before_a_lost_last_page_are_salvaged(bridge, cli):
    bridge.write_bytes(bridge.read_bytes()[:-4096])
    assert cli("audit", bridge, "--salvage", "saved.fight")[0] == 1
    with Fight.open("saved.fight") as saved:
        assert 20 < saved.status().entry < 35
