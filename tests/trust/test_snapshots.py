"""Snapshots are a cache: they save reading, and never change an answer."""

from hashlib import sha256

import pytest

from fightlog import Fight, FileProblem
from tests.support import lost, play
from tests.trust.forging import tamper


def sql(path, statement, *values):
    return tamper(path, (statement, values))


def snapshots(path):
    return [number for (number,) in sql(path, "SELECT number FROM snapshots ORDER BY number")]


@pytest.fixture
def path(tmp_path):
    """A file of 120 entries. After entry N, Bob has lost N − 1."""
    with Fight.open(tmp_path / "long.fight") as fight:
        play("add Bob hp=900", *["damage Bob 1"] * 119, fight=fight)
    return tmp_path / "long.fight"


def test_a_snapshot_is_kept_about_every_fifty_entries_however_often_the_file_is_opened(path):
    for _ in range(4):
        with Fight.open(path) as fight:
            play(*["damage Bob 1"] * 10, fight=fight)
    assert snapshots(path) == pytest.approx([50, 100, 150], abs=5)


def test_the_board_is_read_from_the_latest_snapshot_and_the_audit_from_the_first_entry(path):
    sql(path, "UPDATE entries SET body = x'00' WHERE number = 70")
    with Fight.open(path) as fight:
        assert lost(play("fix 110 damage Bob 2", fight=fight)) == 120
        assert fight.audit().first_bad == 70
        with pytest.raises(FileProblem, match="70"):
            fight.status(at=80)


@pytest.mark.parametrize("offset", [-1, 0, 1])
@pytest.mark.parametrize(("correction", "more"), [("fix {} damage Bob 8", 7), ("insert {} damage Bob 8", 8)])
def test_a_correction_beside_a_snapshot_counts_once(path, offset, correction, more):
    correction = correction.format(snapshots(path)[-1] + offset)
    with Fight.open(path) as fight:
        assert lost(play(correction, fight=fight)) == 119 + more
    with Fight.open(path) as fight:
        assert (lost(fight), fight.audit().ok, fight.audit().warnings) == (119 + more, True, [])
        assert lost(play("undo", fight=fight)) == 119


def test_an_export_begins_at_the_first_entry_and_not_at_a_snapshot(path):
    with Fight.open(path) as fight:
        assert lost(play("".join(fight.export("script")))) == 119


def test_a_conflict_is_still_on_the_board_after_a_snapshot_and_a_later_correction(path):
    with Fight.open(path) as fight:
        play("add Cat hp=9; damage Cat 1; drop 121", *["damage Bob 1"] * 60, fight=fight)
        fight.do("fix 183 damage Bob 2")
    with Fight.open(path) as fight:
        assert [conflict.entry for conflict in fight.status().conflicts] == [122]


def test_another_entrys_snapshot_is_passed_over_and_gone_after_the_next_write(path):
    first, second = snapshots(path)
    copied = "UPDATE snapshots SET (seal, body) = (SELECT seal, body FROM snapshots WHERE number = ?)"
    sql(path, copied, first)
    with Fight.open(path) as fight:
        report = fight.audit()
        assert (lost(fight), report.ok, len(report.warnings)) == (119, True, 1)
        assert str(second) in report.warnings[0]
        assert play("damage Bob 1", fight=fight).audit().warnings == []


def test_a_fight_does_without_its_snapshots_table(path):
    sql(path, "DROP TABLE snapshots")
    with Fight.open(path) as fight:
        assert (lost(play("damage Bob 1", fight=fight)), fight.audit().ok) == (120, True)


def test_a_snapshot_that_was_altered_and_sealed_again_fails_the_audit(path, tmp_path):
    with Fight.open(tmp_path / "other.fight") as other:
        play("add Bob hp=900", *["damage Bob 2"] * 119, fight=other)
    number, fold, body = sql(tmp_path / "other.fight", "SELECT number, fold, body FROM snapshots")[0]
    ((entry_hash,),) = sql(path, "SELECT hash FROM entries WHERE number = ?", number)
    seal = sha256(b"%d:" % fold + entry_hash + body).digest()
    sql(path, "UPDATE snapshots SET seal = ?, body = ? WHERE number = ?", seal, body, number)
    with Fight.open(path) as fight:
        report = fight.audit()
    assert (report.ok, str(number) in " ".join(report.faults)) == (False, True)


@pytest.mark.parametrize(("short_by", "sound"), [(0, True), (1, False)])
def test_a_snapshot_past_the_last_entry_shows_that_the_log_was_cut(path, short_by, sound):
    sql(path, "DELETE FROM entries WHERE number > ?", snapshots(path)[-1] - short_by)
    with Fight.open(path) as fight:
        assert fight.audit().ok is sound


def test_a_snapshot_from_another_fight_is_passed_over_for_an_earlier_one(path, tmp_path):
    with Fight.open(tmp_path / "other.fight") as other:
        play("add Bob hp=500", *["damage Bob 1"] * 119, fight=other)
    foreign = sql(tmp_path / "other.fight", "SELECT seal, body, number FROM snapshots ORDER BY number")[-1]
    sql(path, "UPDATE snapshots SET seal = ?, body = ? WHERE number = ?", *foreign)
    sql(path, "UPDATE entries SET body = x'00' WHERE number = 20")
    with Fight.open(path) as fight:
        assert lost(fight) == 119


def test_a_fight_that_is_open_twice_shows_each_what_the_other_wrote(path):
    with Fight.open(path) as one, Fight.open(path) as other:
        assert (lost(one), lost(other)) == (119, 119)
        one.do("damage Bob 1")
        assert lost(play("damage Bob 1", fight=other)) == lost(one) == 121
