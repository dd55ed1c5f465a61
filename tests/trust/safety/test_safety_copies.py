"""Each fight that this computer writes to is also kept in its data folder."""

import io
import json
import os
import shlex
import shutil
import sqlite3
import stat
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from events.storage import safety
from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from tests.mishaps import eventually
from tests.support import program
from tests.trust.safety.scene import (
    BEGINNING,
    flip,
    head_of,
    notes,
    notices,
    on_another_computer,
    parted,
    played,
)

pytestmark = pytest.mark.usefixtures("cli")
TONIGHT = "attack Orc; next; attack Ada roll=70"


def copies(folder):
    return sorted(folder.glob("copies/*.copy"))


@pytest.mark.parametrize(
    "command",
    [
        "do a.fight add Zed hp=9",
        "run a.fight script.txt",
        "roster a.fight bestiary --pick rat",
        "import a.fight other.jsonl",
        "carry other.fight a.fight",
        "fork other.fight a.fight",
    ],
)
def test_a_file_that_is_gone_comes_back_whole_however_it_was_made(cli, command):
    cli("export", played("other.fight", BEGINNING), "-o", "other.jsonl")
    Path("script.txt").write_text("add Zed hp=9")
    assert cli(*command.split())[0] == 0
    head = head_of("a.fight")
    Path("a.fight").unlink()
    status, _, errors = cli("status", "a.fight")
    assert (status, "fightlog recover a.fight NEW" in errors) == (1, True)
    assert (cli("recover", "a.fight", "b.fight")[0], head_of("b.fight")) == (0, head)


def test_one_write_keeps_the_whole_log_and_mere_reading_keeps_nothing(cli, data_folder):
    with on_another_computer():
        played("a.fight", BEGINNING, *notes(600))
    for command in (["status"], ["audit"], ["do", "next", "--dry-run"], ["do", "attack Nobody"]):
        cli(command[0], "a.fight", *command[1:])
    assert not data_folder.exists()
    head = head_of(played("a.fight", "next"))
    Path("a.fight").write_bytes(b"")
    assert (cli("recover", "a.fight", "b.fight")[0], head_of("b.fight")) == (0, head)


def test_what_was_refused_or_only_tried_is_not_kept():
    with Fight.open(played("a.fight", BEGINNING)) as fight:
        fight.run("note a", dry_run=True)
        with pytest.raises(Refusal):
            fight.run("note b\nattack Nobody")
        assert (fight.copies().watch.notices(), FightFile("a.fight").recovery().histories()[0].entries) == (
            [],
            4,
        )


def test_only_its_user_can_read_a_safety_copy(data_folder):
    mask = os.umask(0)
    try:
        with Fight.open("a.fight") as fight:
            fight.do("note a")
            modes = [stat.S_IMODE(each.stat().st_mode) for each in (data_folder, *data_folder.rglob("*"))]
    finally:
        os.umask(mask)
    assert (len(modes) > 2, [mode & 0o077 for mode in modes]) == (True, [0] * len(modes))


def test_without_fightlog_home_it_is_in_the_users_data_folder(tmp_path):
    env = {key: value for key, value in os.environ.items() if key not in ("FIGHTLOG_HOME", "XDG_DATA_HOME")}
    program("do", "a.fight", "note a", env=env | {"HOME": str(tmp_path / "me")})
    assert len(list((tmp_path / "me").rglob("fightlog/copies/*.copy"))) == 1


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [("", ("older", 3)), ("note a", ("different", 3)), (";".join(notes(9)), ("different", 3))],
)
def test_a_file_that_a_sync_has_replaced_says_what_it_lacks_and_play_goes_on(cli, theirs, expected):
    ours, other = parted(TONIGHT, theirs)
    head = head_of(ours)
    shutil.copy(other, ours)
    for command in (["status"], ["status", "--json"], ["log"], ["do", "note b"], ["why", "2"], ["audit"]):
        status, _, errors = cli(command[0], ours, *command[1:])
        assert (status, errors.count("3 entries"), "fightlog recover" in errors) == (0, 1, True)
        assert command[0] == "do" or notices(ours) in ([expected], [("different", 3)])
    assert (cli("recover", ours, "c.fight")[0], head_of("c.fight")) == (0, head)
    assert cli("merge", ours, "c.fight")[::2] == (0, "")
    assert cli("status", ours)[2] == ""


def test_a_file_that_has_only_grown_elsewhere_gets_no_notice(cli):
    ours, other = parted("", TONIGHT)
    shutil.copy(other, ours)
    assert (cli("do", ours, "next")[2], len(FightFile(ours).recovery().histories())) == ("", 1)


def test_an_open_fight_notices_at_once():
    ours, other = parted(TONIGHT, "")
    with Fight.open(ours) as fight:
        assert fight.copies().watch.notices() == []
        shutil.copy(other, ours)
        assert [(each.kind, each.entries) for each in fight.copies().watch.notices()] == [("older", 3)]


def test_another_fight_in_its_place_is_noticed_and_the_first_can_be_had_back(cli):
    head = head_of(played("a.fight", BEGINNING))
    shutil.copy(played("b.fight", *notes(9)), "a.fight")
    assert notices(played("a.fight", "note a")) == [("unrelated", 4)]
    assert (cli("recover", "a.fight", "c.fight")[0], head_of("c.fight")) == (0, head)


def test_a_new_fight_under_an_old_name_is_told_of_the_old_one_once(cli):
    played("a.fight", BEGINNING).unlink()
    assert "4 entries" in cli("do", "a.fight", "note a")[2]
    assert cli("do", "a.fight", "note b")[2] == ""
    kept = json.loads(cli("recover", "a.fight", "--list", "--json")[1])
    assert [(each["entries"], each["standing"]) for each in kept] == [(4, "earlier"), (2, "current")]
    assert (cli("recover", "a.fight", "b.fight")[0], head_of("b.fight").number) == (0, 4)
    assert cli("recover", "a.fight", "c.fight", "--copy", kept[1]["copy"])[0] == 0
    assert head_of("c.fight").number == 2


def test_a_file_that_is_begun_empty_where_a_fight_has_gone_says_so():
    played("a.fight", BEGINNING).unlink()
    Fight.open("a.fight").close()
    assert notices("a.fight") == [("earlier", 4)]


@pytest.mark.parametrize("damage", [lambda data: data[:-4096], lambda data: data.replace(b"Orc", b"Ork")])
def test_a_damaged_file_names_its_safety_copy(cli, damage):
    head = head_of(path := played("a.fight", BEGINNING, *notes(20)))
    path.write_bytes(damage(path.read_bytes()))
    for command in (["status"], ["do", "next"], ["audit"], ["export", "--format", "csv"]):
        status, _, errors = cli(command[0], path, *command[1:])
        assert (status, "24 entries" in errors, "fightlog recover" in errors) == (1, True, True)
    assert (cli("recover", path, "b.fight")[0], head_of("b.fight")) == (0, head)


@pytest.mark.parametrize("damage", [lambda data: data[:-4096], lambda data: data.replace(b"Orc", b"Ork")])
def test_a_sound_file_is_not_called_damaged_for_another_that_is_open_beside_it(cli, damage, data_folder):
    played("a.fight", BEGINNING)
    assert cli("library", "add", "a.fight", "Orc")[0] == 0
    for path in (played("b.fight", BEGINNING), data_folder / "library.fight"):
        path.write_bytes(damage(path.read_bytes()))
    for command in (["diff", "a.fight", "b.fight"], ["library", "add", "a.fight", "Orc"]):
        status, _, errors = cli(*command)
        assert (status, "fightlog recover" in errors, "a.fight" in errors) == (1, True, False), errors


def test_the_prompt_checks_the_whole_chain_and_play_goes_on(cli, monkeypatch):
    flip(played("a.fight", *notes(300)), b'"noted","text":"number 003', after=20)
    monkeypatch.setattr(sys, "stdin", io.StringIO("note more\n"))
    status, out, _ = cli("play", "a.fight")
    assert (status, "301  Note: more" in out, "damaged at entry 3" in out) == (0, True, True)
    assert cli("recover", "a.fight", "b.fight")[0] == 0
    assert FightFile("b.fight").audit().entries == 301


def test_the_prompt_tells_of_a_sync_before_the_next_line(cli, monkeypatch):
    ours, other = parted(TONIGHT, "")

    def lines():
        shutil.copy(other, ours)
        yield from ("status", "status", "quit")

    typed = lines()
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    assert cli("play", ours)[1].count("It lacks 3 entries") == 1


def test_a_copy_that_was_made_of_a_damaged_file_is_salvaged(cli):
    with on_another_computer():
        flip(played("a.fight", *notes(100)), b'"noted","text":"number 003', after=20, bits=0x0F)
    played("a.fight", "note ours").unlink()
    assert "Lost: entry 3." in cli("recover", "a.fight", "b.fight")[1]
    assert FightFile("b.fight").audit().entries == 101


def test_recovering_brings_the_seats_back():
    with Fight.open(played("a.fight", BEGINNING)) as fight:
        _, token = fight.seating().give("Ada")
    Path("a.fight").unlink()
    FightFile("a.fight").recovery().write("b.fight")
    with Fight.open("b.fight") as fight:
        assert fight.seating().seat(token).do("parry 10").written


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notes.txt", "new.fight"], "no safety copy"),
        (["missing.fight", "new.fight"], "no safety copy"),
        ([".", "new.fight"], "no safety copy"),
        (["a.fight", "notes.txt"], "already exists"),
        (["a.fight", "a.fight"], "already exists"),
        (["a.fight", "nowhere/new.fight"], "no folder"),
        (["a.fight", "new.fight", "--copy", "9"], "no copy 9"),
    ],
)
def test_what_cannot_be_recovered_is_a_clear_error_and_changes_nothing(cli, arguments, cause):
    played("a.fight", BEGINNING)
    Path("notes.txt").write_text("my notes")
    before = {each: each.read_bytes() for each in Path().iterdir()}
    status, _, errors = cli("recover", *arguments)
    assert (status, cause in errors) == (1, True)
    assert {each: each.read_bytes() for each in Path().iterdir()} == before


def test_forgetting_deletes_the_copies_of_that_file_alone(cli, data_folder):
    ours, other = parted(TONIGHT, "")
    played("c.fight", "note a")
    shutil.copy(other, ours)
    assert cli("recover", "--list")[1].count(".fight") == 2
    assert cli("recover", ours, "--forget")[0] == 0
    assert (notices(ours), len(copies(data_folder)), cli("recover", ours, "d.fight")[0]) == ([], 1, 1)


def test_an_open_fight_is_kept_again_after_its_copy_was_forgotten():
    with Fight.open(played("a.fight", BEGINNING)) as fight:
        fight.do("note a")
        FightFile("a.fight").recovery().forget()
        fight.do("note b")
        assert FightFile("a.fight").recovery().histories()[0].head == fight.head().hash


def test_play_goes_on_with_a_notice_if_no_copy_can_be_kept(cli, data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("in the way")
    for line in ("note a", "note b"):
        status, _, errors = cli("do", "a.fight", line)
        assert (status, errors.count("No safety copy")) == (0, 1)
    with Fight.open("a.fight") as fight:
        fight.do("note c")
        assert [each.kind for each in fight.copies().watch.notices()] == ["not-kept"]
        data_folder.unlink()
        assert (fight.do("note d").number, fight.copies().watch.notices()) == (4, [])
    assert FightFile("a.fight").recovery().histories()[0].entries == 4


def test_a_damaged_safety_copy_is_an_error_to_recover_and_the_next_write_makes_a_new_one(cli, data_folder):
    played("a.fight", BEGINNING)
    copies(data_folder)[0].write_bytes(b"rubbish" * 999)
    status, _, errors = cli("recover", "a.fight", "b.fight")
    assert (status, "can't be used" in errors, Path("b.fight").exists()) == (1, True, False)
    assert ["is damaged" in cli("do", "a.fight", "next")[2] for _ in range(2)] == [True, False]
    assert (cli("recover", "a.fight", "b.fight")[0], head_of("b.fight")) == (0, head_of("a.fight"))


def test_copies_that_are_a_year_old_go(data_folder):
    long_ago = time.time() - 366 * 86_400
    played("old.fight", "note a")
    os.utime(copies(data_folder)[0], (long_ago, long_ago))
    ours, other = parted(TONIGHT, "note a")
    with closing(sqlite3.connect(copies(data_folder)[0])) as database, database:
        database.execute("UPDATE histories SET written = ?", (long_ago,))
    played(shutil.copy(other, ours), "note b")
    assert [each.entries for each in FightFile(ours).recovery().histories()] == [6]
    assert FightFile(ours).recovery().paths() == [str(ours.resolve())]


def test_the_oldest_copies_go_once_there_is_no_room(data_folder, monkeypatch):
    monkeypatch.setattr(safety, "MOST_BYTES", 300_000)
    for number in range(6):
        played(f"{number}.fight", *notes(200))
        for age, each in enumerate(sorted(copies(data_folder), key=lambda each: -each.stat().st_mtime)):
            os.utime(each, (time.time() - age - 1,) * 2)
    assert 150_000 < sum(each.stat().st_size for each in copies(data_folder)) <= 300_000
    kept = [bool(FightFile(f"{number}.fight").recovery().histories()) for number in range(6)]
    assert (kept == sorted(kept), kept[0], kept[-1]) == (True, False, True)


def test_a_fight_too_large_to_keep_is_played_with_a_notice(cli, monkeypatch):
    monkeypatch.setattr(safety, "MOST_BYTES", 1000)
    status, _, errors = cli("do", "a.fight", "note a")
    assert (status, "larger than" in errors) == (0, True)


@pytest.mark.parametrize("end_it", ["revoke", "give"])
def test_a_seat_stays_revoked_when_an_older_copy_is_put_back(end_it):
    with Fight.open(played("a.fight", BEGINNING)) as fight:
        _, token = fight.seating().give("Ada")
        shutil.copy("a.fight", "older.fight")
        getattr(fight.seating(), end_it)("Ada")
        shutil.copy("older.fight", "a.fight")
        with pytest.raises(Refusal) as refused:
            fight.seating().seat(token).do("parry 10")
    assert refused.value.code == "no-seat"


def test_a_notices_advice_can_be_pasted_whatever_the_file_is_called(cli):
    older = shutil.copy(played("my fight.fight", BEGINNING), "older.fight")
    shutil.copy(older, played("my fight.fight", "note a"))
    for advice in cli("status", "my fight.fight")[2].split("`")[1:5:2]:
        assert cli(*shlex.split(advice)[1:])[0] == 0
    assert notices("my fight.fight") == []


def test_damage_that_a_sync_brings_to_an_open_fight_is_found_too():
    with Fight.open(played("a.fight", *notes(300))) as fight:
        fight.copies().watch.begin_check()
        fight.copies().watch.wait()
        flip("a.fight", b'"noted","text":"number 003', after=20)
        assert eventually(lambda: [each.kind for each in fight.copies().watch.notices()] == ["damaged"])
