"""Import, fork and salvage copy a log as it is, or make nothing."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from fightlog import Fight, FileProblem
from fightlog.fight import patience
from fightlog.fight_file import FightFile
from tests.support import duel
from tests.trust.forging import stored


def rows_of(path):
    with Fight.open(path) as fight:
        return stored(fight)


@pytest.fixture
def lines(cli):
    """Those of `it.jsonl`, an export of six entries."""
    lines = "".join(duel("damage Bob 11; damage Bob 22").export("jsonl")).splitlines(keepends=True)
    Path("it.jsonl").write_text("".join(lines))
    return lines


def test_a_fork_has_the_same_header_and_entries_and_so_the_same_dice_to_come(cli, bridge):
    assert cli("fork", bridge, "if.fight", "--at", 27)[0] == 0
    assert rows_of("if.fight") == rows_of(bridge)[:28]


def test_what_is_salvaged_has_the_same_head_hash(cli, bridge):
    head = json.loads(cli("audit", bridge, "--json", "--salvage", "saved.fight")[1])["head"]
    with Fight.open("saved.fight") as saved:
        assert (saved.audit().head, saved.status().entry) == (head, 35)


@pytest.mark.parametrize("make_empty", [Path.touch, lambda path: Fight.open(path).close()])
def test_an_import_may_fill_a_file_that_holds_nothing(cli, lines, make_empty):
    make_empty(Path("new.fight"))
    assert cli("import", "new.fight", "it.jsonl")[0] == 0
    assert len(rows_of("new.fight")) == len(lines)


def test_an_import_never_replaces_an_entry_that_is_written_to_the_empty_fight_meanwhile(lines):
    reported = []
    with Fight.open("new.fight") as other:

        def write_meanwhile(done, total):
            with suppress(FileProblem), patience(0):
                reported.append(other.do("note mine").command)

        FightFile("new.fight").import_jsonl(map(str.encode, lines), progress=write_meanwhile)
        reported.append(other.do("note after").command)
        assert [each.command for each in other.log()][6:] == reported


@pytest.mark.parametrize("make_empty", [Path.touch, lambda path: Fight.open(path).close()])
def test_an_import_that_fails_leaves_a_file_that_holds_nothing_as_it_was(cli, lines, make_empty):
    make_empty(path := Path("new.fight"))
    before = path.read_bytes()
    Path("it.jsonl").write_text("".join(lines[:-1]))
    assert (cli("import", path, "it.jsonl")[0], path.read_bytes()) == (1, before)


@pytest.mark.usefixtures("lines")
def test_an_import_never_replaces_a_fight_or_another_file(cli, bridge):
    Path("notes.txt").write_text("my campaign notes")
    for path in (bridge, Path("notes.txt")):
        before = path.read_bytes()
        assert (cli("import", path, "it.jsonl")[0], path.read_bytes()) == (1, before)


@pytest.mark.parametrize("spoil", [lambda line: line.replace(":11", ":12"), lambda line: line[:90] + "\n"])
def test_an_import_names_the_entry_and_the_line_that_were_changed(cli, lines, spoil):
    Path("it.jsonl").write_text("".join([*lines[:5], spoil(lines[5]), *lines[6:]]))
    status, _, errors = cli("import", "new.fight", "it.jsonl")
    assert (status, "entry 5" in errors, "line 6" in errors) == (1, True, True)
    assert not Path("new.fight").exists()


@pytest.mark.parametrize("text", ["", "add Bob hp=9\n"])
def test_what_is_not_an_export_is_refused_by_name(cli, text):
    Path("it.jsonl").write_text(text)
    status, _, errors = cli("import", "new.fight", "it.jsonl")
    assert (status, "it.jsonl" in errors, Path("new.fight").exists()) == (1, True, False)
