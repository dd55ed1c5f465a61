"""The audit judges facts, and not wording."""

import json

import pytest

from core import critical_tables
from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.support import duel, lost, play, who
from tests.trust.forging import forged, stored

# A critical that injures, then a correction that revises it, and enough entries for a snapshot.
WOUNDING = "attack Bob roll=90 crit=85; clear Ann stun; Bob: prone force; fix 6 roll=91; end"
FILLER = ["note filler"] * 50


def wounded():
    fight = duel(WOUNDING, *FILLER, options="criticals=tables")
    assert who(fight, "Bob").injuries[0].description
    return fight


@pytest.fixture
def reword_the_tables(monkeypatch):
    def reword():
        original = critical_tables.source
        monkeypatch.setattr(critical_tables, "source", lambda name: original(name).replace(" the ", " yon "))
        critical_tables.built_in.cache_clear()

    yield reword
    critical_tables.built_in.cache_clear()


def test_an_honest_file_is_sound_after_a_criticals_prose_is_reworded(tmp_path, reword_the_tables):
    path = tmp_path / "honest.fight"
    FightFile(path).import_jsonl(map(str.encode, wounded().export("jsonl")))
    reword_the_tables()
    assert " yon " in who(wounded(), "Bob").injuries[0].description
    with Fight.open(path) as fight:
        report = fight.audit()
        assert (report.ok, report.other_rules, report.warnings) == (True, [], [])
        assert " yon " not in who(fight, "Bob").injuries[0].description
        before = lost(fight)
        assert lost(play("fix 3 ob=51", fight=fight)) == before + 1
        assert fight.audit().ok


def changed(value, change):
    if isinstance(value, dict):
        return change({key: changed(inner, change) for key, inner in value.items()})
    return [changed(inner, change) for inner in value] if isinstance(value, list) else value


def reworded(fields):
    wording = {key: "Other words." for key in ("text", "description", "refusal") if key in fields}
    if fields.get("event") == "noted" or "verb" in fields:
        return fields
    if "terms" in fields:
        wording["terms"] = [[*term[:3], "label"] if len(term) > 3 else term for term in fields["terms"]]
    return fields | wording


def test_an_entry_in_other_words_is_sound(cli):
    rows = stored(wounded())
    assert changed(rows, reworded) != rows
    assert forged(cli, changed(rows, reworded)).audit().ok


@pytest.mark.parametrize(
    ("fact", "forgery"),
    [
        ('"face": 85', '"face": 86'),
        ('"code": "nothing-to-clear"', '"code": "stays-collapsed"'),
        ('"active": "Ann"', '"active": "Bob"'),
        ('"event": "noted", "text": "filler"', '"event": "noted", "text": "bribe"'),
    ],
)
def test_an_entry_with_other_facts_is_not(cli, fact, forgery):
    honest = json.dumps(stored(wounded()))
    assert fact in honest
    assert not forged(cli, json.loads(honest.replace(fact, forgery))).audit().ok


@pytest.mark.parametrize(("goal", "sound"), [("riches", True), ("none", False), ("", False), (None, False)])
def test_a_motivations_words_are_wording_but_having_one_is_a_fact(cli, goal, sound):
    rows = stored(duel("temper Ann roll.motives=6,1,1", options="gritty=on"))
    assert rows[-1]["events"][0]["changes"]["goal"]
    rows[-1]["events"][0]["changes"]["goal"] = goal
    assert forged(cli, rows).audit().ok == sound


def test_what_a_cause_calls_an_action_is_wording(cli):
    honest = json.dumps(stored(duel("attack Bob roll=20; attack Bob roll=20 force")))
    assert '"label": "attack"' in honest
    assert forged(cli, json.loads(honest.replace('"label": "attack"', '"label": "a swing"'))).audit().ok


@pytest.mark.parametrize("dropped", [{"cause"}, {"cause", "format"}])
@pytest.mark.parametrize("lines", ["Bob: prone force", "damage Bob 1; insert 5 kill Bob"])
def test_only_a_file_begun_in_format_1_may_have_causes_without_codes(cli, lines, dropped):
    def without(fields):
        return {key: value for key, value in fields.items() if key not in dropped or isinstance(value, str)}

    *rows, last = stored(duel(lines))
    assert forged(cli, [*rows, changed(last, without)]).audit().first_bad == last["number"]


def test_a_correction_may_revise_a_step_that_comes_out_the_same(cli):
    """As it does when only the step's wording has changed since it was played."""
    rows = stored(duel("damage Bob 5; damage Ann 1; fix 5 6"))
    same = {key: rows[6][key] for key in ("number", "rules", "command", "events")}
    rows[7]["revisions"].append(same | {"corrected_by": 7})
    assert forged(cli, rows).audit().ok


@pytest.mark.parametrize("copies", [0, 2])
def test_a_correction_must_revise_each_step_that_differs_once(cli, copies):
    rows = stored(duel("damage Bob 5; damage Bob 1; fix 5 6"))
    rows[7]["revisions"][1:] *= copies
    assert forged(cli, rows).audit().first_bad == 7
