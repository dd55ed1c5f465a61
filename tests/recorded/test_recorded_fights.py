import pytest

from core.rulebook import FOLD_VERSION, RULES_VERSION, STANDARD
from events.history import HISTORY_EVENTS, Show
from fightlog.language.grammar import commands
from tests.recorded.recorder import (
    FOLDS,
    TABLES,
    decoded,
    first_difference,
    fold_digest,
    read_digest,
    recording,
    tables_digest,
)
from tests.support import new_fight, timeline_of

RECORDED = recording()
RECORD = "run: python -m tests.recorded.recorder"


def test_the_recording_is_of_todays_rules_version():
    assert RECORDED["rules"] == RULES_VERSION, RECORD


def test_the_recording_has_every_verb_and_every_event():
    entries = [entry for fight in RECORDED["fights"] for entry in fight["entries"]]
    assert {entry["command"]["verb"] for entry in entries} == {*commands(STANDARD), Show.verb()}, RECORD
    tags = {event["event"] for entry in entries for event in entry.get("events", ())}
    assert tags == {event.tag() for event in (*STANDARD.folds, *HISTORY_EVENTS)}


@pytest.mark.parametrize("seed", range(len(RECORDED["fights"])))
def test_decisions_do_not_change_unless_the_rules_version_does(seed):
    now, then = first_difference(RECORDED["fights"][seed])
    assert now == then, f"raise RULES_VERSION, and {RECORD}"


def test_the_recorded_entries_pass_the_audit_as_they_were_written():
    for recorded in RECORDED["fights"][::4]:
        fight = new_fight(format=recorded["entries"][0].get("format", 1))
        for entry in map(decoded, recorded["entries"]):
            timeline_of(fight).append(timeline_of(fight).head(), entry)
        assert fight.audit().faults == []


def test_folds_do_not_change_unless_the_fold_version_does():
    recorded = read_digest(FOLDS)
    assert recorded["version"] == FOLD_VERSION, RECORD
    assert recorded["digest"] == fold_digest(RECORDED), f"raise FOLD_VERSION, and {RECORD}"


def test_no_built_in_criticals_effects_change_unless_the_rules_version_does():
    recorded = read_digest(TABLES)
    assert recorded["version"] == RULES_VERSION, RECORD
    assert recorded["digest"] == tables_digest(), f"raise RULES_VERSION, and {RECORD}"
