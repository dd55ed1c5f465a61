import json

import pytest

from core.rulebook import EVENTS, RULES_VERSION
from events.history import HISTORY_EVENTS
from fightlog.language.grammar import commands
from tests.recorded.recorder import accepts, new_fight, recording

RECORDED = recording()


def test_the_recording_is_of_todays_rules_version():
    assert RECORDED["rules"] == RULES_VERSION, "run: python -m tests.recorded.recorder"


def test_the_recording_has_every_verb_and_every_event():
    entries = [entry for fight in RECORDED["fights"] for entry in fight["entries"]]
    assert {entry["command"]["verb"] for entry in entries} == set(commands())
    tags = {event["event"] for entry in entries for event in entry.get("events", ())}
    assert tags == {event.tag() for event in (*EVENTS, *HISTORY_EVENTS)}


@pytest.mark.parametrize("seed", range(len(RECORDED["fights"])))
def test_decisions_do_not_change_unless_the_rules_version_does(seed):
    recorded, fight = RECORDED["fights"][seed], new_fight()
    for line, accepted in recorded["lines"]:
        assert accepts(fight, line) == accepted, line
    for line, entry in zip(list(fight.export("jsonl"))[1:], recorded["entries"], strict=True):
        assert json.loads(line)["entry"] | {"time": ""} == entry
