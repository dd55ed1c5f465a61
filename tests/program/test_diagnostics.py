import json
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from starlette.testclient import TestClient

from fightlog import Fight, Refusal, diagnostics
from fightlog.web.app import create_app
from fightlog.web.shared import SharedFight
from tests.support import duel, play, program


def parsed(text):
    return [dict(pair.split("=", 1) for pair in shlex.split(line)) for line in text.splitlines()]


@pytest.fixture
def logged(monkeypatch, capsys):
    """Turns diagnostics on, and gives the lines logged since it was last called."""
    monkeypatch.setattr(diagnostics, "_logger", None)  # which turns them off again afterwards

    def lines():
        found = parsed(capsys.readouterr().err)
        diagnostics.enable()  # capsys has a new stream for each phase of a test
        return found

    return lines


def only(lines, event, *keys):
    return [tuple(line[key] for key in keys) for line in lines if line["event"] == event]


def test_verbose_diagnostics_go_to_standard_error_with_the_file_and_the_entry(bridge):
    result = program("--verbose", "do", bridge, "next")
    assert only(parsed(result.stderr), "appended", "file", "entry", "verb") == [(str(bridge), "36", "next")]
    assert "event=" not in result.stdout


def test_without_verbose_nothing_is_logged_and_structlog_is_not_imported(bridge):
    code = f"""
import sys
from fightlog.cli import main
import fightlog.web.server
sys.argv = ["fightlog", "do", {str(bridge)!r}, "fix 28 shield"]
try:
    main()
finally:
    print("structlog" in sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stdout.splitlines()[-1], result.stderr) == (0, "False", "")


@pytest.mark.parametrize(
    ("line", "seen", "stage"),
    [
        ("atack Bob", None, "reading"),
        ("Bob: attack Ann", None, "deciding"),
        ("why 99", None, "answering"),
        ("next", 1, "stale"),
    ],
)
def test_a_refusal_is_logged_with_the_stage_that_refused_it(logged, line, seen, stage):
    fight = duel()
    logged()
    with pytest.raises(Refusal):
        fight.do(line, seen=seen)
    assert only(logged(), "refused", "stage", "file") == [(stage, "The fight")]


def test_a_correction_is_logged_with_its_target_and_the_conflicts_that_it_leaves(logged):
    fight = duel("add Cat hp=5; damage Cat 1")
    logged()
    fight.do("drop 5", dry_run=True)
    assert [line["event"] for line in logged()] == ["previewed"]
    fight.do("drop 5")
    assert only(logged(), "corrected", "entry", "target", "conflicts") == [("7", "5", "1")]


def test_a_failed_script_logs_the_line_and_that_its_entries_were_taken_back(logged):
    fight = Fight.in_memory()
    logged()
    with pytest.raises(Refusal):
        fight.run("add Ann hp=5\nfrobnicate")
    assert [(line["event"], line.get("line")) for line in logged()] == [
        ("appended", "1"),
        ("refused", "2"),
        ("rolled_back", None),
    ]


def test_a_corrupt_snapshot_is_logged_once(logged, bridge):
    with Fight.open(bridge) as fight:
        play(*["note padding"] * 20, fight=fight)
    with closing(sqlite3.connect(bridge)) as database, database:
        database.execute("UPDATE snapshots SET body = x'00'")
    logged()
    with Fight.open(bridge) as fight:
        assert (fight.status().entry, fight.status(at=52).entry) == (55, 52)
    assert only(logged(), "snapshot_rejected", "file", "snapshot") == [(str(bridge), "50")]


def test_all_that_a_request_causes_is_logged_with_its_number(logged, bridge):
    with closing(SharedFight(str(bridge))) as shared:
        client = TestClient(create_app(shared), "http://127.0.0.1")
        logged()
        client.get("/api/entry/28")
        for _ in range(2):
            client.post("/api/submit", json={"line": "next", "seen": 35, "request": "once"})
    lines = logged()
    assert only(lines, "served", "request", "route", "status") == [
        ("1", "/api/entry/{number}", "200"),
        ("2", "/api/submit", "200"),
        ("3", "/api/submit", "200"),
    ]
    assert only(lines, "appended", "request", "entry") == [("2", "36")]
    assert only(lines, "repeated", "request", "entry") == [("3", "36")]


def test_the_gms_token_is_never_logged(logged, bridge):
    token = "sesame-sesame"
    with closing(SharedFight(str(bridge))) as shared:
        client = TestClient(create_app(shared, token=token), "http://127.0.0.1")
        logged()
        for path in (f"/{token}", f"/?token={token}", f"/export/{token}", f"/static/{token}"):
            client.get(path)
        client.post("/api/submit", json={"line": token, "seen": 35, "request": token})
    lines = logged()
    assert [status for (status,) in only(lines, "served", "status")] == [
        "403",
        "303",
        "200",
        "422",
        "404",
        "422",
    ]
    assert "sesame" not in str(lines)


def test_no_seed_is_ever_logged(logged, tmp_path):
    logged()
    with Fight.open(tmp_path / "new.fight") as fight:
        for line in (
            "option seed=hunter2",
            "add Ann hp=5",
            "start",
            "fix 1 seed=hunter3",
            "option seed hunter4",
            "seed=hunter5",
            "why hunter6",
        ):
            with suppress(Refusal):
                fight.do(line)
        own_seed = json.loads(next(fight.export("jsonl")))["header"]["seed"]
    lines = logged()
    assert (len(only(lines, "appended")), len(only(lines, "refused"))) == (4, 3)
    assert ("hunter" in str(lines), own_seed in str(lines)) == (False, False)


def test_a_failed_command_leaves_no_context_behind(logged, bridge):
    logged()
    with pytest.raises(Refusal):
        duel().run("Bob: attack Ann")
    logged()
    Fight.open(bridge).close()
    assert [set(line) for line in logged()] == [{"timestamp", "event", "file", "format"}]
