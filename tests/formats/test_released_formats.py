"""Each file here was written by a Fightlog of its folder's format, and is never written again."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from core.rulebook import STANDARD
from events.entry import FORMAT_VERSION
from events.history import HISTORY_EVENTS
from fightlog import Fight

FOLDER = Path(__file__).parent


def holds(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict) and expected:
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("kept_as", ["file", "export"])
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_fight_from_any_release_opens_whole_and_can_be_played_on(version, kept_as, cli):
    released = FOLDER / str(version)
    if kept_as == "file":
        shutil.copy(released / "all.fight", "old.fight")
    else:
        cli("import", "old.fight", released / "all.jsonl")
    head = json.loads((released / "all.jsonl").read_text("utf-8").partition("\n")[0])["head"]
    with Fight.open("old.fight", create=False) as fight:
        for expected in map(json.loads, (released / "boards.jsonl").read_text("utf-8").splitlines()):
            assert holds(json.loads(msgspec.json.encode(fight.status(expected["entry"]))), expected)
        assert fight.do("start").written
        assert fight.do("insert 2 note forgotten").written
        assert fight.audit(head).ok


@pytest.mark.parametrize("export", ["1/conflicts.jsonl", "2/all.jsonl"])
def test_conflicts_and_flags_from_any_release_are_shown_kept_and_settled(export, cli):
    """Entry 9 is a parry by someone since downed, 11 spends its pool, and 14 treats a dropped injury."""
    cli("import", "old.fight", FOLDER / export)
    with Fight.open("old.fight", create=False) as fight:
        assert fight.audit().ok
        assert "0 pool" in fight.why(11)
        assert "!" not in fight.do("fix 2 hp=150").text
        parry, aid = fight.status().conflicts
        assert (parry.entry, aid.entry, aid.cause.code) == (9, 14, "injury-gone")
        assert "downed" in parry.reason
        assert [each.notes for each in fight.log() if each.entry in (6, 7)] == [[], []]
        fight.run("drop 15\nfix 4 injure Bob 20 at=arm")
        assert (fight.status().conflicts, fight.status().combatants[1].injuries[0].penalty) == ([], -10)
        assert fight.audit().ok


@pytest.mark.parametrize("kept_as", ["file", "export"])
def test_an_evening_of_marks_and_mobs_opens_whole_and_can_be_corrected_and_undone(kept_as, cli):
    if kept_as == "file":
        shutil.copy(FOLDER / "2/evening/evening.fight", "old.fight")
    else:
        cli("import", "old.fight", FOLDER / "2/evening/evening.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        for expected in map(json.loads, (FOLDER / "2/evening/boards.jsonl").read_text("utf-8").splitlines()):
            assert holds(json.loads(msgspec.json.encode(fight.status(expected["entry"]))), expected)
        assert len(fight.do("undo").events[0].entries) == 2  # its last line marked both heroes
        assert fight.do("insert 2 note forgotten").changes.combatants == ()
        assert fight.audit().ok


def test_a_file_of_format_1_takes_the_entries_that_came_later(cli):
    shutil.copy(FOLDER / "1/all.fight", "old.fight")
    with Fight.open("old.fight", create=False) as fight:
        fight.run("add Imp count=3 side=imps hp=30\nstart imps\nmark imps Stung hp=-2\nrename Imp3 Pim")
        fight.run("imps: move walk\ndamage imps 1d4 roll=4\nundo")
        assert [each.hp for each in fight.status().combatants[-3:]] == [30, 28, 28]
        assert fight.audit().ok


def test_the_same_fight_in_two_formats_does_not_differ(cli):
    cli("import", "one.fight", FOLDER / "1/conflicts.jsonl")
    cli("import", "two.fight", FOLDER / "2/all.jsonl")
    (verdict,) = cli("diff", "one.fight", "two.fight")[1].splitlines()
    assert "same" in verdict


def test_the_fixtures_use_every_event_type():
    """A later release's new events go in a further export, beside the old ones."""
    lines = [line for path in FOLDER.rglob("*.jsonl") for line in path.read_text("utf-8").splitlines()]
    entries = [entry for line in map(json.loads, lines) if isinstance(entry := line.get("entry"), dict)]
    used = {event["event"] for entry in entries for event in entry.get("events", ())}
    advice = (
        "Play a short fight with the new events, and `fightlog export` it as jsonl into the latest folder."
    )
    assert used == {event.tag() for event in (*STANDARD.folds, *HISTORY_EVENTS)}, advice


@pytest.mark.parametrize("kept_as", ["file", "export"])
def test_a_campaign_opens_whole_with_its_encounters_and_its_first_fight_can_be_corrected(kept_as, cli):
    if kept_as == "file":
        shutil.copy(FOLDER / "2/campaign/campaign.fight", "old.fight")
    else:
        cli("import", "old.fight", FOLDER / "2/campaign/campaign.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        for expected in map(json.loads, (FOLDER / "2/campaign/boards.jsonl").read_text("utf-8").splitlines()):
            assert holds(json.loads(msgspec.json.encode(fight.status(expected["entry"]))), expected)
        assert [each.name for each in fight.fights()] == ["ford", "The far bank"]
        fight.run("fix 8 total=10\nbring bridge")
        assert (fight.fights()[0].fell, fight.status().combatants[-1].hp) == ([], 90)
        assert fight.audit().ok


@pytest.mark.parametrize("kept_as", ["file", "export"])
def test_challenges_and_a_seats_entry_open_whole_and_the_open_one_can_be_upheld(kept_as, cli):
    if kept_as == "file":
        shutil.copy(FOLDER / "2/seats.fight", "old.fight")
    else:
        cli("import", "old.fight", FOLDER / "2/seats.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        assert [(each.entry, each.against) for each in fight.status().challenges] == [(11, 5)]
        assert (fight.history().tail(1)[0].seat, fight.seating().overview().seated) == (
            "Ann",
            ["Ann"] * (kept_as == "file"),
        )
        fight.do("uphold 11")
        assert (fight.status().combatants[0].hp, fight.audit().ok) == (
            70 - (138 + 40 - 30 - 20 - 10 - 100),
            True,
        )


def test_a_fight_on_a_field_opens_whole_and_can_be_corrected(cli):
    """Entry 12 is Ada's walk up to Orc, which gives Bo a flank. A blast then takes 30 off all there."""
    cli("import", "old.fight", FOLDER / "3/field.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        board = fight.status()
        assert [(each.name, each.next) for each in board.zones] == [
            ("road", ["bridge"]),
            ("bridge", ["road"]),
        ]
        assert [(each.zone, each.hp) for each in board.combatants] == [
            *(("bridge", 70), ("bridge", 70), ("road", 100)),
            ("bridge", 200 - 5 - 20 - 30),
        ]
        fight.do("fix 12 move to=bridge")
        assert fight.status().combatants[3].hp == 200 - 5 - 30
        assert fight.audit().ok


def test_a_fight_of_conditions_and_abilities_opens_whole_and_can_be_corrected(cli):
    """Entry 13 is a venomous bite for 5 that Bo fails to resist. The poison then takes 3."""
    cli("import", "old.fight", FOLDER / "3/conditions.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        morwen, bo, wight = fight.status().combatants
        assert [(each.name, each.uses) for each in morwen.abilities] == [("bless", 0), ("salve", 1)]
        assert (bo.hp, bo.ammo) == (60 - 5 - 3, 2)
        assert [(each.name, each.source) for each in bo.marks] == [
            ("Blessed", "Morwen"),
            ("Poisoned", "Wight"),
        ]
        assert (wight.marks[-1].name, wight.marks[-1].stacks) == ("Ablaze", 1)
        fight.do("fix 13 roll.Bo.endurance=95")
        assert fight.status().combatants[1].hp == 60 - 5
        assert fight.audit().ok
