"""Each folder here was written by the release that brought its format, and is never written again."""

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
        assert fight.audit(head).ok


def test_the_fixtures_use_every_event_type():
    """A later release's new events go in a further export, beside the old ones."""
    lines = [line for path in FOLDER.glob("*/*.jsonl") for line in path.read_text("utf-8").splitlines()]
    entries = [entry for line in map(json.loads, lines) if isinstance(entry := line.get("entry"), dict)]
    used = {event["event"] for entry in entries for event in entry.get("events", ())}
    assert used == {event.tag() for event in (*STANDARD.folds, *HISTORY_EVENTS)}
