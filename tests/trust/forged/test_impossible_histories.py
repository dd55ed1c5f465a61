"""Folding a change of level goes through its machine, so a history that the machine forbids is damage."""

import pytest

from tests.support import duel, who
from tests.trust.forging import forged, import_rows, stored


def health(level):
    return {"event": "health-changed", "name": "Bob", "health": level}


def stun(was, state):
    return {"event": "stun-changed", "name": "Bob", "was": was, "state": state}


def with_events(before, event):
    """Entry 6 is given the event, and is not the last."""
    rows = stored(duel(before, "note x; note y"))
    rows[6]["events"] = [event or rows[3]["events"][0]]
    return rows


@pytest.mark.parametrize(
    ("before", "event"),
    [
        ("kill Bob", health("healthy")),
        ("kill Bob", health("dead")),
        ("kill Bob", None),  # added again
        ("note fine", health("healthy")),
        ("note fine", stun("none", "resisting")),
        ("note fine", stun("none", "woken")),
        ("note fine", stun("downed", "stunned")),
        ("damage Bob 200", stun("collapsed", "resisting")),
    ],
)
def test_a_change_that_the_machine_forbids_is_damage_at_its_own_entry(cli, before, event):
    status, _, errors = import_rows(cli, with_events(before, event))
    assert (status, "damaged at entry 6" in errors) == (1, True)


def test_a_change_that_it_allows_is_folded_and_left_for_the_audit_to_judge(cli):
    fight = forged(cli, with_events("note fine", health("grave")))
    assert (who(fight, "Bob").health, fight.audit().first_bad) == ("grave", 6)


@pytest.mark.parametrize(
    "event",
    [
        {"event": "injury-healed", "name": "Bob", "number": 2},
        {"event": "injury-healed", "name": "Bob", "number": 0},
        {
            "event": "injury-changed",
            "name": "Bob",
            "number": 2,
            "how": "eased",
            "injury": {"original": 5, "untreated": 5},
        },
        {"event": "penalty-ended", "name": "Bob", "index": 0, "cause": "reeling"},
        {"event": "round-began", "round": 2, "order": ["Ann", "Zed"]},
        {"event": "order-set", "order": ["Zed"]},
    ],
)
def test_an_event_about_something_that_is_not_there_is_damage_too(cli, event):
    status, _, errors = import_rows(cli, with_events("injure Bob 5", event))
    assert (status, "damaged at entry 6" in errors) == (1, True)
