"""The journal of a writer that died belongs to that writer's file, and to no later one of the same name."""

import io
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from fightlog import Fight, FileProblem
from fightlog.fight_file import FightFile
from tests.support import duel

# With so small a cache, SQLite begins to change the file before the commit.
DYING_WRITER = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript(f"PRAGMA journal_mode = {sys.argv[2]}; PRAGMA cache_size = 1; BEGIN")
for number in range(1000, 1100):
    connection.execute("INSERT INTO entries VALUES (?, zeroblob(3000), x'00')", (number,))
if sys.argv[2] == "WAL":
    connection.execute("COMMIT")
os._exit(0)
"""


def die_while_writing(path, mode="DELETE"):
    subprocess.run([sys.executable, "-c", DYING_WRITER, path, mode], check=True)
    companion = Path(f"{path}-{'wal' if mode == 'WAL' else 'journal'}")
    assert companion.read_bytes()[0], "SQLite would ignore it"
    return companion


@pytest.fixture(params=["DELETE", "WAL"])
def leftover(request, cli, bridge):
    """What is beside `a.fight` once its writer has died and the GM has deleted it."""
    with Fight.open("other.fight") as other:
        other.run("option armour=db\nadd Zed side=heroes hp=9")
    cli("export", "other.fight", "-o", "other.jsonl")
    cli("tables", "--write", "slash", "-o", "slash.csv")
    Path("script.txt").write_text("add Zed hp=9")
    companion = die_while_writing(shutil.move(bridge, "a.fight"), request.param)
    Path("a.fight").unlink()
    return companion


def assert_holds_only(entries, path="a.fight"):
    with Fight.open(path, create=False) as fight:
        assert (fight.head().number, fight.audit().ok) == (entries, True)


@pytest.mark.usefixtures("leftover")
@pytest.mark.parametrize(
    ("command", "entries"),
    [
        ("new a.fight", 0),
        ("new a.fight --like other.fight", 1),
        ("do a.fight add Zed hp=9", 1),
        ("run a.fight script.txt", 1),
        ("play a.fight", 1),
        ("roster a.fight bestiary --pick rat", 1),
        ("tables a.fight slash.csv --critical heat", 1),
        ("import a.fight other.jsonl", 2),
        ("carry other.fight a.fight", 2),
        ("fork other.fight a.fight", 2),
        ("audit other.fight --salvage a.fight", 2),
    ],
)
def test_a_file_that_a_command_makes_takes_nothing_from_a_leftover(cli, monkeypatch, command, entries):
    monkeypatch.setattr(sys, "stdin", io.StringIO("add Zed hp=9\n"))
    assert cli(*command.split())[0] == 0
    assert_holds_only(entries)


def test_the_demo_takes_nothing_from_a_leftover(cli, leftover):
    leftover.rename(leftover.name.replace("a.fight", "bridge.fight"))
    Path("bridge.fight").unlink(missing_ok=True)
    assert cli("demo")[0] == 0
    assert_holds_only(36, "bridge.fight")
    assert len(list(Path().glob("bridge.fight.old-*"))) == 1


@pytest.mark.usefixtures("leftover")
@pytest.mark.parametrize("make", [Fight.open, lambda path: Fight.creating(path)])
def test_a_file_that_a_program_makes_takes_nothing_from_a_leftover(make):
    with make("a.fight") as fight:
        fight.do("add Zed hp=9")
    assert_holds_only(1)


@pytest.mark.usefixtures("leftover")
def test_an_import_into_an_empty_file_takes_nothing_from_a_leftover(cli):
    Path("a.fight").touch()
    assert cli("import", "a.fight", "other.jsonl")[0] == 0
    assert_holds_only(2)


def test_a_leftover_is_kept_so_that_it_can_still_mend_a_file_that_was_only_moved(cli, bridge):
    stored = bridge.read_bytes()
    die_while_writing(bridge)
    moved = bridge.rename("moved.fight")
    assert moved.read_bytes() != stored
    cli("new", bridge)
    (journal,) = Path().glob("bridge.fight.old-*-journal")
    journal.rename("moved.fight-journal")
    assert_holds_only(35, moved)
    assert moved.read_bytes() == stored


@pytest.mark.parametrize(
    "command",
    [
        "new bridge.fight",
        "fork other.fight bridge.fight",
        "import bridge.fight other.jsonl",
        "export other.fight --format csv -o bridge.fight --force",
        "export other.fight --format csv -o bridge.fight-journal --force",
    ],
)
def test_the_journal_of_a_file_that_exists_still_mends_it_after_a_refused_command(cli, bridge, command):
    cli("do", "other.fight", "add Zed hp=9")
    cli("export", "other.fight", "-o", "other.jsonl")
    stored = bridge.read_bytes()
    die_while_writing(bridge)
    assert cli(*command.split())[0] == 1
    assert_holds_only(35, bridge)
    assert bridge.read_bytes() == stored


def test_the_journal_of_a_file_that_another_program_made_first_is_left_to_it(bridge):
    path = bridge.with_name("a.fight")
    with pytest.raises(FileProblem, match="already exists"), Fight.creating(path):
        die_while_writing(shutil.copy(bridge, path))
    assert_holds_only(35, path)
    assert path.read_bytes() == bridge.read_bytes()


def test_programs_that_all_find_the_same_leftover_each_get_their_entry_in(leftover):
    together = threading.Barrier(4)

    def add(name):
        together.wait()
        FightFile("a.fight").use(lambda fight: fight.do(f"add {name} hp=5"))

    threads = [threading.Thread(target=add, args=(name,)) for name in ("Ann", "Bob", "Cat", "Dan")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert_holds_only(4)


def test_a_fight_is_never_given_the_name_of_anothers_journal(bridge):
    with pytest.raises(FileProblem, match="kept for a part of"):
        duel().copies().fork(f"{bridge}-journal")


@pytest.mark.parametrize("lines", ["", "note later", "add Rat count=60 hp=9"])
@pytest.mark.parametrize("is_open", [False, True])
def test_a_backup_that_is_put_over_a_dead_writers_file_opens_whole(cli, bridge, lines, is_open):
    with Fight.open(backup := shutil.copy(bridge, "backup.fight")) as other:
        other.run(lines)
    with Fight.open(bridge) as fight:
        fight.run("note a\n" * 40)
        die_while_writing(bridge)
        shutil.copy(backup, bridge)
        assert not is_open or fight.status().entry == 35 + bool(lines)
    assert_holds_only(35 + bool(lines), bridge)
    assert bridge.read_bytes() == Path(backup).read_bytes()


def test_the_journal_of_a_writer_that_is_alive_is_left_to_it(bridge):
    with Fight.open(bridge) as writer, Fight.open(bridge) as reader, writer.transaction():
        writer.do("note a")
        assert (reader.status().entry, Path(f"{bridge}-journal").exists()) == (35, True)
    assert_holds_only(36, bridge)
