"""Fights that were decided under another version of the rules."""

import json

import pytest

from tests.corrections.reading import lines_about
from tests.support import duel, lost, who
from tests.trust.forging import forged, stored

OLDER, TODAYS, NEWER = -1, 0, 1


def decided_under(version, *then):
    """Rules that gave Bob's attack, entry 7, 10 more than today's do: it hit for 30, and not for 20."""
    rows = stored(duel("attack Bob roll=60; next; attack Ann roll=70 mod=10", *then))
    del rows[7]["command"]["mod"]
    for row in rows[1:]:
        row["rules"] += version
    return rows


def by_rules(fight):
    (corrected,) = stored(fight)[-1]["events"]
    return corrected.get("by_rules", [])


def test_an_old_fight_opens_as_it_was_recorded_and_play_goes_on(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        assert lost(fight, "Ann") == 30
        fight.do("damage Ann 1")
        assert lost(fight, "Ann") == 31


@pytest.mark.parametrize("version", [OLDER, NEWER])
def test_the_audit_lists_an_entry_that_other_rules_decided_differently_and_passes(cli, version):
    with forged(cli, decided_under(version, "damage Ann 1")) as fight:
        report = fight.audit()
    # Entry 8 agrees only if the audit goes on from the 30 that was recorded.
    assert (report.ok, report.entries, report.first_bad, report.faults) == (True, 8, None, [])
    assert report.other_rules == [7]


def test_the_program_names_the_entries_of_other_rules_and_exits_with_0(cli):
    forged(cli, decided_under(OLDER)).close()
    status, out, _ = cli("audit", "forged.fight")
    assert status == 0
    assert any("rules" in line and "7" in line for line in out.splitlines())
    assert json.loads(cli("audit", "forged.fight", "--json")[1])["other_rules"] == [7]


def test_the_same_difference_under_todays_rules_fails_the_audit(cli):
    with forged(cli, decided_under(TODAYS)) as fight:
        report = fight.audit()
    assert (report.ok, report.entries, report.first_bad, report.other_rules) == (False, 6, 7, [])
    assert cli("audit", "forged.fight")[0] == 1


def test_an_entry_of_other_rules_excuses_no_other_entry(cli):
    rows = decided_under(OLDER, "damage Ann 1")
    rows[8]["rules"] += 1
    rows[8]["command"]["amount"] = 2
    with forged(cli, rows) as fight:
        report = fight.audit()
    assert (report.ok, report.first_bad, report.other_rules) == (False, 8, [7])


def test_the_audit_passes_a_command_that_only_other_rules_allowed(cli):
    rows = stored(duel("Bob: attack Ann roll=70 force"))
    del rows[5]["command"]["force"]
    for row in rows[1:]:
        row["rules"] += OLDER
    with forged(cli, rows) as fight:
        assert (fight.audit().ok, fight.audit().other_rules) == (True, [5])


@pytest.mark.parametrize("key", ["rules", "format"])
def test_an_entry_cannot_plead_an_older_version_than_the_one_before_it(cli, key):
    rows = stored(duel("attack Bob roll=55"))
    rows[0]["format"] = 1
    rows[5] = json.loads(json.dumps(rows[5]).replace('"amount": 5, "hp": 195', '"amount": 30, "hp": 170'))
    rows[5][key] = 1
    with forged(cli, rows) as fight:
        report = fight.audit()
        assert (lost(fight), report.ok, report.first_bad, report.other_rules) == (30, False, 5, [])
    assert "older" in report.faults[0]


def test_the_verdict_says_how_many_entries_could_not_be_decided_again(cli):
    forged(cli, decided_under(OLDER)).close()
    verdict = cli("audit", "forged.fight")[1].splitlines()[0]
    assert ("1 could not be decided again" in verdict, "log is sound" in verdict) == (True, False)


def test_the_audit_lists_nothing_where_other_rules_agree_with_todays(cli):
    with forged(cli, decided_under(OLDER)[:7]) as fight:
        assert (fight.audit().ok, fight.audit().other_rules) == (True, [])


def test_what_newer_rules_change_is_shown_apart_from_what_the_correction_changes(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        reply = fight.do("fix 2 ob=55")
        assert (lost(fight, "Bob"), lost(fight, "Ann"), by_rules(fight)) == (15, 20, [7])
    (own,), (drifted,) = lines_about(reply, 5), lines_about(reply, 7)
    assert ("110" in own, "115" in own, "rules" in own) == (True, True, False)
    assert ("130" in drifted, "120" in drifted, "rules" in drifted) == (True, True, True)


@pytest.mark.parametrize("correction", ["drop 5", "insert 5 damage Bob 1", "fix 5 roll=65"])
def test_every_kind_of_correction_shows_the_rules_differences_apart_and_passes_the_audit(cli, correction):
    with forged(cli, decided_under(OLDER)) as fight:
        (drifted,) = lines_about(fight.do(correction), 7)
        assert ("rules" in drifted, by_rules(fight)) == (True, [7])
        assert (fight.audit().ok, fight.audit().other_rules) == (True, [7])


def test_rules_differences_are_shown_apart_when_play_has_gone_on_under_todays(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        fight.run("next\nattack Bob")
        reply = fight.do("fix 2 ob=55")
        assert by_rules(fight) == [7]
    assert ["rules" in line for line in lines_about(reply, 9)] == [False]


def test_the_corrected_entrys_own_outcome_is_the_corrections_even_if_the_rules_changed_it_too(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        (own,) = lines_about(fight.do("fix 7 roll=90"), 7)
    assert ("140" in own, "rules" in own) == (True, False)


def test_a_correction_leaves_the_entries_before_it_as_the_old_rules_decided_them(cli):
    with forged(cli, decided_under(OLDER, "damage Bob 1")) as fight:
        reply = fight.do("fix 8 damage Bob 2")
        assert (lost(fight, "Ann"), by_rules(fight), "rules" in reply.text) == (30, [], False)


def test_a_rules_difference_is_shown_once_and_undo_brings_the_old_outcome_back(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        fight.do("fix 2 ob=55")
        assert (lines_about(fight.do("fix 2 ob=60"), 7), by_rules(fight)) == ([], [])
        fight.do("undo 2")
        assert (lost(fight, "Ann"), who(fight, "Ann").ob) == (30, 50)


def test_an_older_entry_that_todays_rules_decide_alike_is_not_revised(cli):
    with forged(cli, decided_under(OLDER)[:7]) as fight:
        fight.do("fix 2 ob=55")
        assert [step["number"] for step in stored(fight)[-1]["revisions"]] == [2, 5]
        assert by_rules(fight) == []


def test_an_entry_that_both_the_rules_and_the_correction_change_is_shown_for_each(cli):
    with forged(cli, decided_under(OLDER)) as fight:
        reply = fight.do("fix 3 ob=55")
        assert fight.why(reply.number).count("ntry 7, Bob attacks Ann") == 2
    own, drifted = lines_about(reply, 7)
    assert ("120" in own, "125" in own, "rules" in own) == (True, True, False)
    assert ("130" in drifted, "120" in drifted, "rules" in drifted) == (True, True, True)
