"""An open fight follows its file, whatever is copied or synced over it."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from fightlog import Fight, FileProblem
from fightlog.terminal.prompt import Prompt
from tests.mishaps import half_copied
from tests.support import play


def overwrite(copy, path):
    path.write_bytes(copy.read_bytes())


def overwrite_unseen(copy, path):
    """As on a drive that keeps time to two seconds."""
    before = path.stat()
    overwrite(copy, path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def rename_over(copy, path):
    os.replace(shutil.copy(copy, path.with_name("incoming")), path)  # noqa: PTH105


def delete_and_copy(copy, path):
    path.unlink()
    shutil.copy(copy, path)


def overwrite_with_its_time(copy, path):
    os.utime(shutil.copy(copy, path), (0, 0))


SYNCS = [overwrite, overwrite_unseen, overwrite_with_its_time, rename_over, delete_and_copy]
# In the midst of a command, the change is noticed by the file's time.
SEEN_SYNCS = [overwrite_with_its_time, rename_over, delete_and_copy]


@pytest.fixture
def sibling(bridge):
    """A copy of the bridge fight, after each has had one write of its own."""
    copy = shutil.copy(bridge, bridge.with_name("sibling.fight"))
    for path, line in ((bridge, "note ours"), (copy, "note them")):
        with Fight.open(path) as fight:
            fight.do(line)
    return copy


def last_lines(fight, count):
    return [passage.lines[0] for passage in fight.history().tail(count)]


@pytest.mark.parametrize("sync", SYNCS)
def test_the_next_entry_follows_the_last_one_of_the_copy(bridge, sibling, sync):
    with Fight.open(bridge) as fight:
        assert last_lines(fight, 1) == ["Note: ours"]
        sync(sibling, bridge)
        fight.do("note next")
    with Fight.open(bridge) as fight:
        assert (last_lines(fight, 2), fight.audit().ok) == (["Note: them", "Note: next"], True)


@pytest.mark.parametrize("sync", SYNCS)
@pytest.mark.parametrize(
    "read",
    [Fight.head, Fight.audit, lambda fight: fight.why(36), lambda fight: list(fight.export("jsonl"))],
)
def test_the_next_read_is_of_the_copy(bridge, sibling, sync, read):
    with Fight.open(bridge) as fight, Fight.open(sibling) as copy:
        assert read(fight) != read(copy)
        sync(sibling, bridge)
        assert read(fight) == read(copy)


@pytest.mark.parametrize("sync", SYNCS)
def test_another_fight_put_in_its_place_rolls_the_dice_that_it_holds(tmp_path, sync):
    taken_back = "add Ann hp=900 ob=50; add Bob hp=900; start Ann Bob;" + "roll 5d100;" * 3 + "undo 3"
    for name in ("a", "b"):
        play(taken_back, fight=Fight.open(tmp_path / name)).close()
    with Fight.open(tmp_path / "a") as fight, Fight.open(tmp_path / "b") as other:
        fight.do("roll 5d100", dry_run=True)
        sync(tmp_path / "b", tmp_path / "a")
        rolls = [[each.do("roll 5d100").dice for _ in range(3)] for each in (fight, other)]
    assert rolls[0] == rolls[1]


@pytest.mark.parametrize("sync", SEEN_SYNCS)
def test_a_write_that_a_copy_overtakes_is_refused_and_leaves_the_copy_whole(bridge, sibling, sync):
    with Fight.open(bridge) as fight:
        with pytest.raises(FileProblem, match="replaced"), fight.transaction():  # noqa: PT012
            fight.run(f'note "{"x" * 400}"\n' * 3000)  # more than SQLite's cache holds
            sync(sibling, bridge)
        assert bridge.read_bytes() == sibling.read_bytes()
        assert fight.do("note next").number == 37


@pytest.mark.parametrize("sync", SEEN_SYNCS)
def test_an_export_that_a_copy_overtakes_fails_rather_than_mix_the_two(bridge, sibling, sync):
    with Fight.open(bridge) as fight:
        lines = fight.export("jsonl")
        next(lines)
        sync(sibling, bridge)
        with pytest.raises(FileProblem, match="replaced"):
            list(lines)


def test_an_export_goes_on_while_another_program_adds_entries(bridge):
    with Fight.open(bridge) as fight, Fight.open(bridge) as other:
        whole, lines = list(fight.export("jsonl")), fight.export("jsonl")
        first = next(lines)
        other.do("next")
        assert [first, *lines] == whole


@pytest.mark.parametrize(
    ("kept", "cause"), [(None, "deleted"), (0, "empty"), (0.5, "cut short"), (0.999, "cut short")]
)
def test_a_half_copied_file_is_an_error_only_until_it_is_whole(bridge, kept, cause):
    with Fight.open(bridge) as fight:
        fight.status()
        bridge.with_name("new").write_bytes(bridge.read_bytes())
        bridge.with_name("new").replace(bridge)
        with half_copied(bridge, kept):
            half = bridge.exists() and bridge.read_bytes()
            for work in (Fight.status, lambda fight: fight.do("next")) * 2:
                with pytest.raises(FileProblem, match=cause):
                    work(fight)
            assert (bridge.exists() and bridge.read_bytes()) == half
        assert fight.do("next").number == 36


def test_the_prompt_goes_on_once_a_half_copied_file_is_whole(bridge, monkeypatch, capsys):
    def lines():
        with half_copied(bridge, None):
            yield "note lost"
            bridge.write_bytes(b"SQLite format 3\0")
            yield "note lost"
        yield from ("note kept", "quit")

    typed = lines()
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    with Fight.open(bridge) as fight:
        Prompt(fight).run()
    shown = capsys.readouterr().out
    assert ("deleted" in shown, "closed" in shown, "36  Note: kept" in shown) == (True, False, True)


def test_a_fight_that_was_closed_stays_closed(bridge, sibling):
    fight = Fight.open(bridge)
    fight.close()
    rename_over(sibling, bridge)
    with pytest.raises(FileProblem, match="closed"):
        fight.do("next")


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the open files from /proc.")
@pytest.mark.parametrize(
    "work",
    [
        Fight.status,
        Fight.audit,
        lambda fight: fight.do("next"),
        lambda fight: fight.why(28),
        lambda fight: next(fight.export("jsonl")),
        lambda fight: fight.seating().overview(),
        lambda fight: fight.copies().watch.notices(),
    ],
)
def test_an_idle_fight_keeps_no_handle_since_windows_would_let_no_sync_replace_its_file(bridge, work):
    def is_open():
        return str(bridge) in map(os.path.realpath, Path("/proc/self/fd").iterdir())

    with Fight.open(bridge) as fight:
        with fight.transaction():
            assert is_open()
        work(fight)
        assert not is_open()
