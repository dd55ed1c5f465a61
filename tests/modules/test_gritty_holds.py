import pytest

from tests.support import duel, lost, play, refused, total, who


def holding(*parts, b=""):
    """Ann holds Bob, and it is Bob's turn. Cat stands by."""
    setting = "edit Ann brawl-ob=50; add Cat hp=200 ob=50 brawl-ob=50 db=0; grapple Bob roll=60; next"
    return duel(setting, *parts, b=f"brawl-ob=50 {b}", options="gritty=on")


def is_held(fight):
    return "held by Ann" in who(fight, "Bob").conditions


def garotting(*parts):
    return duel("edit Ann weapon=garotte", *parts, b="armour=heavy", options="gritty=on")


def test_an_unarmed_hit_may_hold_instead_of_hurt():
    assert (is_held(holding()), lost(holding())) == (True, 0)


def test_the_held_cannot_move_and_act_at_25_less():
    refused(holding(), "move walk", "held by Ann")
    assert total(holding(), "attack Ann roll=10") == 35


def test_a_holder_defends_against_others_at_25_less():
    assert total(holding("next"), "attack Ann roll=10") == 85


@pytest.mark.parametrize(
    ("line", "held"),
    [("grapple Ann roll=51", False), ("grapple Ann roll=50", True), ("next; grapple Ann roll=26", False)],
)
def test_a_counter_grapple_by_anyone_frees_the_held_and_has_no_penalty(line, held):
    assert is_held(holding(line)) is held


@pytest.mark.parametrize(("roll", "held"), [(69, False), (70, True)])
def test_a_holder_who_is_hurt_must_pass_an_endurance_check(roll, held):
    assert is_held(holding(f"damage Ann 1 roll.hold={roll}")) is held


@pytest.mark.parametrize("line", ["Ann: release", "stun Ann downed 2", "kill Ann", "end"])
def test_a_hold_ends_when_the_holder_lets_go_or_cannot_go_on(line):
    assert not is_held(holding(line))


@pytest.mark.parametrize(("weapon", "damage"), [("sword", 1), ("knife", 20)])
def test_in_a_hold_weapons_do_9_less_but_close_ones_do_it_all_through_a_tier_less(weapon, damage):
    fight = holding(f"edit Bob weapon={weapon}; edit Ann armour=light; attack Ann roll=95 roll.hold=90")
    assert lost(fight, "Ann") == damage


def test_unarmed_blows_on_the_held_ignore_armour():
    assert lost(holding("edit Cat weapon=unarmed; next; attack Bob roll=70", b="armour=heavy")) == 20


def test_a_garotte_has_25_less_unless_sneaking():
    assert total(garotting(), "attack Bob roll=10") == 35
    assert total(garotting("sneak Bob trusted"), "attack Bob roll=10") == 60


def test_a_garotte_chokes_each_round_through_all_but_natural_armour():
    fight = garotting("attack Bob roll=90 roll.choke=4")
    assert lost(fight) == 15
    assert lost(play("grit Bob natural=light; next; next roll.choke=6", fight=fight)) == 15 + 11


def test_a_garotte_silences_and_its_user_can_do_nothing_else():
    fight = garotting("grit Bob willpower=9; attack Bob roll=90; next")
    refused(fight, "cast 2", "silenced")
    refused(play("next", fight=fight), "move walk", "nothing else")


@pytest.mark.parametrize("body", ["bloodless", "many-headed"])
def test_a_garotte_is_useless_on_the_bloodless_and_the_many_headed(body):
    refused(garotting(f"grit Bob {body}"), "attack Bob", "useless")


def test_whoever_uses_a_garotte_cannot_react():
    refused(garotting("attack Bob roll=90; next; next; next"), "attack Ann dodge", "nothing else")
