"""The index is a cache: it saves reading, and never changes an answer."""

import json
import shutil
import zlib
from hashlib import sha256

import pytest

from fightlog import Fight, FileProblem
from replay.timeline import index
from tests.simulation.gm import RandomGM
from tests.simulation.lines import ENCOUNTERS
from tests.support import LONG, has, play, timeline_of
from tests.trust.test_snapshots import sql

A_FIGHT = ("start Ann encounter=pit", *["attack Rat total=51 force"] * 46, "end retire")


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    """Eight fights of 50 entries, after two of set-up. Fight N starts at entry 50 N − 46."""
    with Fight.open(path := tmp_path_factory.mktemp("index") / "long.fight") as fight:
        play("add Ann side=heroes hp=9 ob=50; add Rat hp=900 db=0 encounter=pit", *A_FIGHT * 8, fight=fight)
    return path


@pytest.fixture
def path(long_file, tmp_path):
    return shutil.copy(long_file, tmp_path / "long.fight")


def answers(path):
    with Fight.open(path) as fight:
        return [
            *(fight.why(number) for number in (5, 160, 260, 390)),
            *(list(fight.log(fight=which)) for which in (1, 4, 6, "pit")),
            fight.history().recent(60).passages,
        ]


def test_a_fight_in_the_middle_is_read_without_the_entries_before_or_long_after_it(path):
    sql(path, "UPDATE entries SET body = x'00' WHERE number IN (70, 280)")
    with Fight.open(path) as fight:
        assert "entry 1 " in fight.why(110)
        assert [each.entry for each in fight.log(fight=3)] == list(range(104, 152))
        assert fight.replay(1, fight=3).after.combatants[1].hp == 900 - 46
        with pytest.raises(FileProblem, match="70"):
            fight.why(71)


def test_after_a_correction_of_the_first_entry_the_latest_are_read_without_it_or_the_early_ones(path):
    with Fight.open(path) as fight:
        correction = fight.do("fix 1 ob=51").number
        fight.do("note later")
    sql(path, "UPDATE entries SET body = x'00' WHERE number IN (70, ?)", correction)
    with Fight.open(path) as fight:
        assert "Hit for 2." in " ".join(fight.history().recent(60).passages[-4].lines)
        assert len(fight.history().players_recent(12)) == 12


def test_undoing_a_deep_correction_leaves_the_index_whole(path):
    with Fight.open(path) as fight:
        fight.run("fix 1 ob=51\nundo")
    sql(path, "UPDATE entries SET body = x'00' WHERE number = 70")
    with Fight.open(path) as fight:
        assert "hit for 1" in fight.why(390)


@pytest.mark.parametrize(
    ("harm", "warnings"),
    [
        ("DROP TABLE sections", 0),
        ("DELETE FROM sections WHERE first = 101", 0),
        ("DELETE FROM sections WHERE first > 101", 0),
        ("UPDATE sections SET fold = 0", 0),
        ("UPDATE sections SET body = x'00' WHERE first = 201", 1),
        ("UPDATE sections SET fights = 'junk'", 1),
        ("UPDATE sections SET first = 150 WHERE first = 201", 1),
    ],
)
def test_a_lost_or_corrupt_index_changes_no_answer_and_fails_no_audit(path, harm, warnings):
    with Fight.open(path) as fight:
        fight.do("fix 1 ob=51")
    expected = answers(path)
    sql(path, harm)
    assert answers(path) == expected
    with Fight.open(path) as fight:
        assert (fight.audit().ok, len(fight.audit().warnings)) == (True, warnings)


def test_a_file_without_an_index_gets_one_as_it_is_played_on(path):
    sql(path, "DROP TABLE sections")
    with Fight.open(path) as fight:
        play(*A_FIGHT, fight=fight)
    assert sql(path, "SELECT first FROM sections") == [(1,), (101,), (201,), (301,), (401,)]


@pytest.mark.parametrize(
    ("old", "new"), [(b'"melee_ob":50', b'"melee_ob":90'), (b'"sheet"],[1]', b'"sheet"],[2]'), (b"210,", b"")]
)
def test_a_section_that_was_altered_and_sealed_again_fails_the_audit(path, old, new):
    ((fold, body),) = sql(path, "SELECT fold, body FROM sections WHERE first = 201")
    text = zlib.decompress(body)
    assert old in text
    body = zlib.compress(text.replace(old, new))
    ((entry_hash,),) = sql(path, "SELECT hash FROM entries WHERE number = ?", json.loads(text)["at"])
    seal = sha256(b"%d:" % fold + entry_hash + body).digest()
    sql(path, "UPDATE sections SET seal = ?, body = ? WHERE first = 201", seal, body)
    with Fight.open(path) as fight:
        (fault,) = fight.audit().faults
        assert has(fault, "index", "altered", 201)


@pytest.mark.parametrize("seed", range(40 if LONG else 2))
def test_through_any_undoing_and_correcting_the_index_gives_the_steps_that_the_log_does(seed, monkeypatch):
    monkeypatch.setattr(index, "PLACES_A_SECTION", 7)
    gm = RandomGM(seed, more=ENCOUNTERS + "12 drop {1..260}")
    timeline, checked, chance = timeline_of(fight := gm.begin()), 0, gm.random
    for _ in gm.play(fight, entries=260, history=0.25):
        at = chance.choice([fight.head().number, chance.randint(1, fight.head().number)])
        state, later = timeline.index(at).state_before(chance.randint(1, at))
        steps, later = list(timeline.steps(at)), list(later)
        assert later == steps[len(steps) - len(later) :]
        assert state == (timeline.cut(at, later[0].number)[0] if later else timeline.at(at).state)
        checked += bool(later)
    assert (checked > 100, fight.audit().faults) == (True, [])
