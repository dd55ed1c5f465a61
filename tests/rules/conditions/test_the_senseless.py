import pytest

from core.engine.dice import Dice
from core.rulebook import STANDARD
from events.combat.checks import Check
from tests.support import duel, events, play, refused, state_of, who

OUT = ["damage Bob 210", "damage Bob 401", "injure Bob 100", "stun Bob unconscious 2"]


@pytest.mark.parametrize("cause", [*OUT, "damage Bob 200; next; resist total=100"])
@pytest.mark.parametrize("line", ["Bob: check cool vs=75 roll=90", "Bob: orient roll=90"])
def test_someone_who_is_down_makes_no_check_unless_the_gm_forces_it(cause, line):
    fight = duel(cause)
    refused(fight, line, "senseless")
    assert [event.tag() for event in fight.do(f"{line} force").events][:2] == ["overridden", "skill-checked"]


@pytest.mark.parametrize("level", ["must-parry", "stunned", "no-parry", "downed"])
def test_the_merely_stunned_still_make_a_free_check(level):
    assert events(duel(f"stun Bob {level} 2").do("Bob: check cool vs=75 roll=90"), "skill-checked")


@pytest.mark.parametrize("cause", OUT)
def test_a_groups_check_passes_them_over_and_says_so(cause):
    reply = duel("add Cub side=foes hp=9", cause).do("foes: check cool vs=75 roll=90")
    assert [each.name for each in events(reply, "skill-checked")] == ["Cub"]
    assert "Passed over: Bob." in reply.text


def test_a_check_that_was_played_under_earlier_rules_goes_ahead():
    check = Check("cool", actor="Bob", roll=(90,))
    decision = STANDARD.decide(state_of(duel(OUT[0])), check, Dice(check, ""), played_under=2)
    assert [event.tag() for event in decision.events] == ["skill-checked"]


@pytest.mark.parametrize("cause", OUT)
def test_they_spot_no_stalker_notice_nothing_and_feel_no_stress(cause):
    fight = duel("add Cub side=foes hp=9; grit Bob spot=900 willpower=9", cause, options="gritty=on")
    assert not events(fight.do("sneak Bob"), "tested")
    assert who(fight, "Ann").conditions == ["sneaking up on Bob"]
    assert [each.name for each in events(fight.do("notice watchful=both"), "tested")] == ["Ann", "Cub"]
    for line in ("stress Bob", "sneak Bob roll.spot=50"):
        refused(fight, line, "senseless")
        assert events(fight.do(f"{line} force"), "tested")


def test_a_shield_that_they_cannot_raise_gives_no_pip():
    fight = duel("wear Bob shield", options="armoury=on armour=db")
    assert who(fight, "Bob").db == 10
    assert who(play("stun Bob unconscious 2", fight=fight), "Bob").db == 0
