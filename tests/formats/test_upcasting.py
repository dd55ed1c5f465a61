"""`1/allowed.*` were written by that release, which allowed names that look alike, the dice for a manual
that Fate no longer needs, and a staunching after a rest."""

import shutil
from pathlib import Path

import pytest

from fightlog import Fight, Refusal
from tests.support import play
from tests.trust.forging import forged, stored

FOLDER = Path(__file__).parent
SCRIPT = (FOLDER / "1/allowed.txt").read_text("utf-8")
AS_PLAYED = [("Mark Smith", 50), ("Fate", 60 - 7), ("D'Arcy", 70), ("D’Arcy", 80 - 5)]


def hit_points(fight):
    return [(each.name, each.hp) for each in fight.status().combatants]


def replayed(script):
    fight = Fight.in_memory()
    fight.run(script)
    return fight


@pytest.fixture
def old(cli):
    cli("import", "old.fight", FOLDER / "1/allowed.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        yield fight


def test_a_released_script_plays_the_lines_that_are_now_refused_and_so_does_its_own_export():
    first = replayed(SCRIPT)
    for fight in (first, replayed("".join(first.export("script")))):
        assert (hit_points(fight), fight.status().entry, fight.audit().ok) == (AS_PLAYED, 13, True)
        assert "torquemada" in fight.status().combatants[1].conditions[0]


def test_a_released_file_with_such_lines_is_exported_as_a_script_that_plays(old):
    assert hit_points(replayed("".join(old.export("script")))) == AS_PLAYED


def test_a_released_file_with_look_alikes_can_be_corrected(old):
    old.run("fix 4 hp=75\nfix 5 hp=90")
    assert (hit_points(old)[2:], old.audit().ok) == ([("D'Arcy", 75), ("D’Arcy", 90 - 5)], True)


@pytest.mark.parametrize(
    ("line", "code"),
    [("Fate: staunch Fate", "not-bleeding"), ("wear Fate flak manual roll.manual=1,1", "unused-die")],
)
def test_a_script_of_todays_rules_is_refused_such_a_line(line, code):
    today = "".join(replayed(SCRIPT).export("script"))
    with pytest.raises(Refusal) as refusal:
        replayed(today + line)
    assert refusal.value.code == code


def test_a_released_script_is_refused_any_other_die_that_is_not_rolled():
    with pytest.raises(Refusal) as refusal:
        replayed(SCRIPT.replace("roll.manual", "roll.manuel"))
    assert refusal.value.code == "unused-die"


@pytest.mark.parametrize("version", ["1", "2"])
def test_an_old_file_is_exported_byte_for_byte_even_after_a_correction(version, cli):
    shutil.copy(FOLDER / version / "all.fight", "old.fight")
    entries = (FOLDER / version / "all.jsonl").read_text("utf-8").splitlines(keepends=True)[1:]
    with Fight.open("old.fight", create=False) as fight:
        fight.do("insert 2 note forgotten")
        assert list(fight.export("jsonl"))[1:-1] == entries


@pytest.mark.parametrize(("rules", "is_sound"), [(1, True), (3, False)])
def test_only_an_entry_of_the_first_rules_may_lack_a_causes_code(rules, is_sound, cli):
    rows = stored(play("add Ann hp=50; add Bob hp=50; start Ann Bob; Bob: move walk force"))
    del next(event for event in rows[4]["events"] if event["event"] == "overridden")["cause"]
    with forged(cli, [rows[0], *(row | {"rules": rules} for row in rows[1:])]) as fight:
        assert (fight.audit().ok, fight.audit().other_rules) == (is_sound, [])


def test_an_old_mark_that_was_secret_by_its_preset_stays_so_when_the_preset_is_dropped(cli):
    rows = stored(play("add Ann hp=50 side=heroes; preset Hexed rolls=-5 secret; mark Ann Hexed"))
    del rows[3]["command"]["keys"]["secret"]
    with forged(cli, [rows[0], *(row | {"rules": 2} for row in rows[1:])]) as fight:
        fight.do("drop 2")
        assert "Hexed" not in cli("status", "forged.fight", "--players")[1]
        assert "Hexed" in cli("status", "forged.fight")[1]
