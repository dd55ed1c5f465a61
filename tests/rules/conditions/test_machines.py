from itertools import product

import pytest

from core.machines import health, stun
from core.machines.machine import IllegalTransition

LEVELS = ["must-parry", "stunned", "no-parry", "downed", "unconscious"]
STUN_STATES = ["none", *LEVELS, "resisting", "collapsed", "woken"]
STUN_TRIGGERS = [
    *(f"{how} {level}" for how in ("suffer", "ease to") for level in LEVELS),
    "recover",
    "resist",
    "collapse",
    "rally",
]
HEALTH_TRIGGERS = ["worsen", "improve", "die", "spend fate"]
HEALTH = ["healthy", "hurt", "wounded", "grave", "down"]


def stun_by_the_rules(state, trigger):
    how, _, level = trigger.rpartition(" ")
    if how == "suffer":
        return level if state in ("none", "resisting", *LEVELS[: LEVELS.index(level)]) else None
    if how == "ease to":
        return level if state in ("collapsed", *LEVELS[LEVELS.index(level) + 1 :]) else None
    return {
        "recover": None if state == "none" else "none",
        "resist": "resisting" if state in LEVELS else "woken" if state == "collapsed" else None,
        "collapse": None if state == "collapsed" else "collapsed",
        "rally": "resisting" if state == "woken" else None,
    }[trigger]


def health_by_the_rules(state, trigger):
    if trigger == "spend fate":
        return "down" if state == "dead" else None
    if state == "dead":
        return None
    place = HEALTH.index(state) + {"worsen": 1, "improve": -1, "die": 0}[trigger]
    return "dead" if trigger == "die" else HEALTH[place] if 0 <= place < len(HEALTH) else None


def outcome(fire, state, trigger):
    try:
        return fire(state, trigger)
    except IllegalTransition:
        return None


@pytest.mark.parametrize(("state", "trigger"), list(product(STUN_STATES, STUN_TRIGGERS)))
def test_the_stun_machine_allows_just_what_the_rules_do(state, trigger):
    assert outcome(stun.MACHINE.after, state, trigger) == stun_by_the_rules(state, trigger)


@pytest.mark.parametrize(("state", "trigger"), list(product([*HEALTH, "dead"], HEALTH_TRIGGERS)))
def test_health_moves_a_level_at_a_time_and_only_fate_leads_out_of_death(state, trigger):
    assert outcome(health.MACHINE.after, state, trigger) == health_by_the_rules(state, trigger)


def test_the_machines_have_no_other_triggers():
    assert {trigger for trigger, _, _ in stun.MACHINE.table} == set(STUN_TRIGGERS)
    assert {trigger for trigger, _, _ in health.MACHINE.table} == set(HEALTH_TRIGGERS)
