import pytest

from tests.support import duel, play, refused, total, who


@pytest.mark.parametrize(
    ("weapon", "pool"), [("sword", 25), ("greatsword", 12), ("bow", 25), ("unarmed", 25)]
)
def test_a_two_handed_weapon_buys_half_the_pool(weapon, pool):
    assert who(duel("parry 25", a=f"weapon={weapon}"), "Ann").pool == pool


def test_a_parry_is_limited_by_ob_and_penalties_or_with_a_missile_weapon_by_brawling():
    refused(duel("injure Ann 10"), "parry 41", "40")
    refused(duel(a="weapon=bow ranged-ob=90 brawl-ob=20"), "parry 21", "20")


def test_a_parry_comes_once_and_before_attacking():
    refused(duel("parry 10"), "parry 10", "already")
    refused(duel("attack Bob roll=9"), "parry 10", "attack")


def test_a_parry_declared_while_stunned_buys_half():
    assert who(duel("stun Ann stunned 2; parry 30"), "Ann").pool == 15


def test_the_pool_is_spent_in_any_amounts_and_ends_at_the_next_activation():
    fight = duel("parry 30; next")
    refused(fight, "attack Ann pool=31", "30")
    assert total(fight, "attack Ann roll=20 pool=12") == 58
    assert who(fight, "Ann").pool == 18
    assert who(play("next", fight=fight), "Ann").pool == 0


def test_against_a_missile_the_pool_needs_the_shield_and_is_limited_by_it():
    fight = duel("parry 30; next", a="shield=20", b="weapon=bow ranged-ob=50")
    refused(fight, "attack Ann pool=10", "shield")
    refused(fight, "attack Ann pool=21 shield", "20")
    assert total(fight, "attack Ann roll=50 pool=20 shield") == 60


def test_pool_spent_for_an_ally_gives_half():
    fight = duel("add Cat hp=50 db=0; parry 30; next")
    assert total(fight, "attack Cat roll=20 guard=Ann:20") == 60
    assert who(fight, "Ann").pool == 10


def test_a_shield_counts_against_one_melee_attack_a_round():
    fight = duel(b="shield=20")
    assert total(fight, "attack Bob roll=20 shield") == 50
    refused(fight, "attack Bob shield force", "shield")
    assert total(play("next; next", fight=fight), "attack Bob roll=20 shield") == 50


def test_a_shield_counts_against_every_missile_from_one_arc():
    fight = duel("attack Bob roll=9 shield arc=left", a="weapon=javelin ranged-ob=50", b="shield=20")
    assert total(fight, "attack Bob roll=20 shield arc=left force") == 50
    refused(fight, "attack Bob shield arc=right force", "shield")


def test_an_allys_shield_gives_half_against_a_missile():
    fight = duel("add Cat hp=9 shield=25", a="weapon=bow ranged-ob=50")
    assert total(fight, "attack Bob roll=20 screen=Cat") == 58


@pytest.mark.parametrize("hindrance", ["edit Bob weapon=maul", "edit Bob busy", "stun Bob no-parry 1"])
def test_a_shield_needs_a_free_arm_and_the_wits_to_use_it(hindrance):
    refused(duel(hindrance, b="shield=20"), "attack Bob shield", "hands|busy|can't use")


def test_a_charge_allows_no_parry_and_no_shield_until_the_next_activation():
    refused(duel("parry 10"), "attack Bob charge", "parried")
    refused(duel("attack Bob roll=9 charge; next", a="shield=20"), "attack Ann shield", "charged")


@pytest.mark.parametrize(
    ("state", "limit"),
    [
        ("stun Ann stunned 2", 50),
        ("stun Ann no-parry 2", 0),
        ("stun Ann unconscious 2", 0),
        ("stun Ann unconscious 2; resist roll=90", 50),
        ("damage Ann 200", 0),
        ("orient roll=10", 0),
        ("leave Ann", 0),
        ("option armoury=on; wear Ann stasis-field; stasis", 0),
    ],
)
def test_the_board_offers_no_parry_to_someone_who_may_not_make_one(state, limit):
    assert who(duel(state), "Ann").may_parry == limit
