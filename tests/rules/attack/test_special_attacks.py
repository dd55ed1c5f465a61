"""Natural weapons, spells, several attacks, set damage and attacks of opportunity."""

import pytest

from tests.support import duel, lost, play, refused, total, who

WEAPONS = (
    "weapon claw hands=0 bonus=5; weapon blast hands=0 attack=spell skill=Channelling critical=crush bonus=10"
)


def test_with_uses_a_weapon_that_needs_no_hands_and_leaves_the_one_in_hand_alone():
    fight = duel(WEAPONS, a="brawl-ob=70 weapon=maul")
    assert (total(fight, "attack Bob with=claw roll=40"), who(fight, "Ann").weapon) == (115, "maul")
    refused(duel(), "attack Bob with=maul", "needs-a-hand")


def test_a_spell_is_its_skill_plus_its_bonus_for_75_activity():
    fight = duel(WEAPONS, a="skill.channelling=55 s=90 ag=90")
    assert (total(fight, "attack Bob with=blast roll=45"), who(fight, "Ann").activity) == (110, 25)
    refused(duel(WEAPONS), "attack Bob with=blast", "no skill 'channelling'")


def test_a_spell_is_defended_against_as_a_missile():
    fight = duel(WEAPONS, "Bob: parry 30 force", a="skill.channelling=55", b="shield=20 dodge=60")
    refused(fight, "attack Bob with=blast pool=10", "pool-against-missile")
    refused(fight, "attack Bob with=blast deflect", "missile-not-deflected")
    assert total(fight, "attack Bob with=blast roll=45 dodge=90") == 110 - (90 + 60 - 30 - 100) // 2


@pytest.mark.parametrize(("attacks", "left"), [(2, 50), (3, 67)])
def test_several_attacks_share_the_activity_with_no_penalty_for_haste(attacks, left):
    fight = duel(a=f"attacks={attacks}")
    assert (total(fight, "attack Bob roll=10"), who(fight, "Ann").activity) == (60, left)
    refused(play(*["attack Bob roll=10"] * (attacks - 1), fight=fight), "attack Bob", "short-of-activity")


def test_they_are_for_melee_alone():
    assert who(duel("attack Bob roll=10", a="attacks=2 weapon=javelin"), "Ann").activity == 0


def test_damage_sets_that_of_a_hit_and_so_its_critical_and_the_audit_lists_it():
    fight = duel(b="armour=heavy")
    assert "B slash critical" in fight.do("attack Bob roll=52 damage=25").text
    assert (lost(fight), [(doubt.entry, doubt.kind) for doubt in fight.audit().doubts][1:]) == (
        25,
        [(5, "override")],
    )
    assert lost(duel("attack Bob roll=50 damage=25")) == 0


def test_an_attack_of_opportunity_is_out_of_turn_from_the_rounds_activity_at_minus_20():
    fight = duel()
    assert total(fight, "Bob: attack Ann opportunity roll=50") == 80
    refused(fight, "attack Bob opportunity", "opportunity-in-own-turn")
    refused(play("next", fight=fight), "attack Ann", "0 activity left")
