"""A later attack that claims a defence that is no longer there goes ahead with what is left, flagged."""

from typing import NamedTuple

import pytest

from tests.corrections.reading import conflicts, flags, script, warnings_about
from tests.support import board, duel, lost, play, refused, who

ATTACK = 10


def skirmish(defence, weapon="sword", options=""):
    """Entry 10 is an attack of 140 on Bob, less his defence. With none, he loses 40."""
    return play(
        f"option criticals=manual seed=1 {options}",
        f"add Ann side=foes hp=200 ob=50 ranged-ob=50 db=0 weapon={weapon}",
        "add Bob side=heroes hp=200 ob=50 db=0 dodge=60 shield=20 shield-skill=50",  # 3
        "add Cat side=heroes hp=200 ob=50 db=0 shield=30",
        "start Bob Cat Ann",
        "parry 30; next",  # 6 is Bob's
        "parry 40; next",  # 8 is Cat's
        f"attack Bob roll=90 {defence}",
    )


class Case(NamedTuple):
    defence: str
    correction: str
    lost_before: int
    lost_after: int
    weapon: str = "sword"


# Bob's dodge of 90 takes off 20, his deflection of 90 takes off 10, and his block of 70 takes off 10.
# Stunned or at no-parry, he is attacked at +20.
CASES = {
    "pool never given": Case("pool=30", "drop 6", 10, 40),
    "pool smaller": Case("pool=30", "fix 6 parry 12", 10, 28),
    "pool halved by stun": Case("pool=30", "insert 10 stun Bob stunned 2", 10, 45),
    "pool lost to stun": Case("pool=30", "insert 10 stun Bob no-parry 2", 10, 60),
    "pool spent already": Case("pool=30", "insert 9 attack Bob roll=10 pool=25", 10, 35),
    "pool against a missile": Case("pool=30", "fix 2 weapon=bow", 10, 40),
    "pool over the shield's bonus": Case("pool=15 shield", "fix 3 shield=10", 5, 20, "bow"),
    "shield never owned": Case("shield", "fix 3 -shield", 20, 40),
    "shield with both hands full": Case("shield", "fix 3 weapon=greatsword", 20, 40),
    "shield used already": Case("shield", "insert 9 attack Bob roll=10 shield", 20, 40),
    "shield at no-parry": Case("shield", "insert 10 stun Bob no-parry 2", 20, 60),
    "shield after a charge": Case("shield", "fix 6 attack Ann roll=10 charge", 20, 40),
    "shield, and the pool that needs it": Case("pool=15 shield", "fix 3 -shield", 5, 40, "bow"),
    "shield, but not the pool": Case("pool=15 shield", "fix 3 -shield", 5, 25),
    "pool, but not the shield or cover": Case("pool=10 shield cover=5", "drop 6", 5, 15),
    "guard with no pool": Case("guard=Cat:40", "drop 8", 20, 40),
    "guard with less pool": Case("guard=Cat:40", "fix 8 parry 10", 20, 35),
    "guard dead": Case("guard=Cat:40", "insert 10 kill Cat", 20, 40),
    "guard gone": Case("guard=Cat:40", "insert 10 leave Cat", 20, 40),
    "guard against a missile": Case("guard=Cat:40", "fix 2 weapon=bow", 20, 40),
    "screen with no shield": Case("screen=Cat", "fix 4 -shield", 25, 40, "bow"),
    "screen used already": Case("screen=Cat", "insert 7 attack Cat roll=10 shield", 25, 40, "bow"),
    "screen dead": Case("screen=Cat", "insert 10 kill Cat", 25, 40, "bow"),
    "screen in melee": Case("screen=Cat", "fix 2 weapon=sword", 25, 40, "bow"),
    "dodge unpaid": Case("dodge=90", "insert 7 move walk", 20, 40),
    "dodge while stunned": Case("dodge=90", "insert 10 stun Bob stunned 2", 20, 60),
    "dodge of an area attack": Case("dodge=90", "fix 10 area", 20, 40),
    "dodge in haste, with another skill": Case(
        "dodge=90 react-cost=90 react-skill=70", "insert 7 move walk", 20, 40
    ),
    "dodge, but not the pool": Case("dodge=90 pool=15", "insert 7 move walk", 5, 25),
    "deflection unpaid": Case("deflect=90", "insert 7 move walk", 30, 40),
    "deflection at no-parry": Case("deflect=90", "insert 10 stun Bob no-parry 2", 30, 60),
    "deflection of a missile": Case("deflect=90", "fix 2 weapon=bow", 30, 40),
    "block unpaid": Case("block=70", "insert 7 move walk", 30, 40),
    "block while stunned": Case("block=70", "insert 10 stun Bob stunned 2", 30, 60),
    "block with no shield": Case("block=70", "fix 3 -shield", 30, 40),
    "pool, shield and reaction at once": Case(
        "pool=5 shield deflect=90", "insert 10 stun Bob no-parry 2", 5, 60
    ),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


@each_case
def test_an_attack_goes_ahead_with_what_is_left_of_its_defence_and_is_flagged(case):
    fight = skirmish(case.defence, case.weapon)
    assert lost(fight) == case.lost_before
    reply = fight.do(case.correction)
    assert (lost(fight), conflicts(fight), flags(fight)) == (case.lost_after, [], {ATTACK: {"defence"}})
    assert warnings_about(reply, ATTACK)


@pytest.mark.parametrize("name", ["pool smaller", "guard with less pool", "screen dead", "dodge unpaid"])
def test_an_attack_that_lost_a_defence_passes_the_audit_and_is_exported_as_it_was_played(name):
    case = CASES[name]
    fight = play(case.correction, fight=skirmish(case.defence, case.weapon))
    assert fight.audit().ok
    assert board(play(script(fight))) == board(fight)
    assert lost(fight) == case.lost_after


@pytest.mark.parametrize(
    ("defence", "weapon", "away", "back"),
    [
        ("pool=30", "sword", "fix 6 parry 12", "fix 6 parry 30"),
        ("shield", "sword", "fix 3 -shield", "fix 3 shield=20"),
        ("guard=Cat:40", "sword", "drop 8", "fix 8 parry 40"),
        ("screen=Cat", "bow", "insert 10 kill Cat", "drop 11"),
        ("dodge=90", "sword", "fix 10 area", "fix 10 -area"),
        ("deflect=90", "sword", "fix 2 weapon=bow", "fix 2 weapon=sword"),
        ("block=70", "sword", "insert 7 move walk", "drop 11"),
    ],
)
def test_a_defence_counts_again_once_it_is_back_and_the_flag_goes(defence, weapon, away, back):
    fight = skirmish(defence, weapon)
    before = board(fight)
    assert flags(play(away, fight=fight)) == {ATTACK: {"defence"}}
    assert (board(play(back, fight=fight)), flags(fight)) == (before, {})


def test_a_lost_reaction_costs_no_activity():
    assert who(play("fix 10 area", fight=skirmish("dodge=90")), "Bob").activity == 100


@pytest.mark.parametrize("guards", ["Cat:20,Dan:10", "Dan:10,Cat:20"])
def test_one_guard_still_helps_when_another_cannot(guards):
    fight = duel(
        "add Cat side=foes hp=9 ob=50; add Dan side=foes hp=9 ob=50",
        "Cat: parry 20 force; Dan: parry 10 force",
        f"attack Bob roll=90 guard={guards}; drop 7",
    )
    assert (lost(fight), who(fight, "Dan").pool, flags(fight)) == (35, 0, {9: {"defence"}})


@pytest.mark.parametrize(("weapon", "help"), [("sword", "guard=Cat:40"), ("bow", "screen=Cat")])
def test_an_attack_goes_ahead_when_the_ally_was_never_added(weapon, help):
    fight = play("drop 4", fight=skirmish(help, weapon))
    assert (lost(fight), flags(fight)[ATTACK]) == (40, {"defence"})


@pytest.mark.parametrize("defence", ["pool=31", "guard=Cat:41", "screen=Cat", "dodge=90 area"])
def test_a_defence_that_the_correction_itself_claims_must_be_there(defence):
    fight = skirmish("")
    refused(fight, f"fix 10 {defence}", "pool|missile|area")
    refused(fight, f"insert 10 attack Bob roll=90 {defence}", "pool|missile|area")


def test_an_attack_that_has_lost_a_defence_can_still_be_corrected_in_other_ways():
    fight = play("fix 6 parry 12; fix 10 flank", fight=skirmish("pool=30"))
    assert (lost(fight), flags(fight)) == (40 + 15 - 12, {ATTACK: {"defence"}})
    assert lost(play("fix 6 parry 30", fight=fight)) == 40 + 15 - 30


OWN_DEFENCES = ["pool=30", "shield", "dodge=90", "deflect=90", "block=70", "dodge=90 react-skill=70"]


@pytest.mark.parametrize("defence", OWN_DEFENCES)
def test_whoever_turns_out_to_be_using_a_garotte_is_attacked_with_no_defence(defence):
    fight = skirmish(defence, options="gritty=on")
    play("insert 6 edit Bob weapon=garotte", fight=fight)
    play("insert 10 Bob: attack Cat total=150 roll.choke=1 force", fight=fight)
    # Others attack a holder at +25.
    assert (lost(fight), conflicts(fight), flags(fight)) == (40 + 25, [], {ATTACK: {"defence"}})


@pytest.mark.parametrize("defence", OWN_DEFENCES)
def test_whoever_turns_out_to_be_out_cold_from_a_kit_is_attacked_with_no_defence(defence):
    fight = skirmish(defence, options="gritty=on")
    play('insert 6 grit Cat kits=1; insert 9 effect Bob "dies:3"', fight=fight)
    play("insert 9 kit Bob stabilise total=150 roll.d6=2,3", fight=fight)
    # The unconscious are attacked at +100.
    assert (lost(fight), conflicts(fight), flags(fight)) == (40 + 100, [], {ATTACK: {"defence"}})


@pytest.mark.parametrize(("weapon", "defence"), [("sword", "shield"), ("bow", "screen=Cat")])
def test_where_shields_turn_out_to_count_as_armour_the_attack_meets_that_instead(weapon, defence):
    fight = skirmish(defence, weapon, options="gritty=on")
    fight.do("insert 2 option shield=armour")
    assert (lost(fight), conflicts(fight), flags(fight)) == (40 - 10, [], {ATTACK: {"defence"}})
