import pytest

from tests.support import duel, events, lost, play, refused, total, who

NIMBLE = "dodge=60 shield=20 db=0"


@pytest.mark.parametrize(
    ("reaction", "gain"), [("dodge=90", 20), ("deflect=90", 10), ("block=90", 30), ("dodge=70", 0)]
)
def test_a_reaction_adds_what_its_total_exceeds_100_by_and_takes_the_round(reaction, gain):
    fight = duel(b=NIMBLE)
    assert total(fight, f"attack Bob roll=20 {reaction}") == 70 - gain
    assert who(fight, "Bob").activity == 0


def test_a_reaction_can_be_hastened():
    fight = duel(b=NIMBLE)
    assert total(fight, "attack Bob roll=20 dodge=90 react-cost=85") == 65
    assert who(fight, "Bob").activity == 15


def test_a_missile_is_dodged_at_half_and_cannot_be_deflected():
    fight = duel(a="weapon=bow ranged-ob=50", b=NIMBLE)
    refused(fight, "attack Bob deflect=90", "melee|ranged|missile")
    assert total(fight, "attack Bob roll=20 dodge=91") == 60


def test_an_area_attack_cannot_be_dodged():
    refused(duel(), "attack Bob area dodge", "area")


def test_a_block_needs_a_shield_or_cover():
    refused(duel(), "attack Bob block=90", "shield")
    assert total(duel(), "attack Bob roll=20 block=90 cover=10") == 30


def test_the_stunned_may_only_deflect_and_at_half():
    fight = duel("stun Bob stunned 1")
    refused(fight, "attack Bob dodge=90", "may-only-parry")
    assert total(fight, "attack Bob roll=20 deflect=90") == 85


def test_the_unarmed_deflect_a_weapon_at_half():
    assert total(duel(b="weapon=unarmed brawl-ob=50"), "attack Bob roll=20 deflect=90") == 65


def test_a_deflection_of_176_earns_a_free_counter_attack_that_meets_no_defence():
    fight = duel("parry 20; attack Bob roll=20 deflect=96,60")
    refused(fight, "Bob: attack Ann roll=70 pool=10", "counter")
    assert lost(play("Bob: attack Ann roll=70", fight=fight), "Ann") == 20
    refused(fight, "Bob: attack Ann roll=70", "turn")


def test_a_counter_attack_is_free_in_ones_own_turn_too_whether_or_not_the_actor_is_named():
    fight = duel("Bob: attack Ann roll=20 deflect=96,60 react-cost=100 force; attack Bob roll=70")
    assert (lost(fight), fight.audit().ok) == (20, True)


def test_a_block_of_176_lowers_the_critical_a_step():
    reply = duel(b=NIMBLE).do("attack Bob total=156 block=96,40")  # 206 − 76 is a hit for 30, a B
    assert events(reply, "critical-scored")[0].severity == "A"


def test_a_dodge_of_176_may_move_ten_feet():
    assert "10 feet" in duel(b=NIMBLE).do("attack Bob roll=20 dodge=96,50").text


@pytest.mark.parametrize(("value", "prone"), [("off", False), ("on", True)])
def test_dodging_leaves_the_defender_prone_if_the_table_says_so(value, prone):
    assert who(duel("attack Bob roll=9 dodge=50", options=f"dodge-prone={value}"), "Bob").prone is prone


ARCHER = "ranged-ob=90 brawl-ob=20"


@pytest.mark.parametrize(
    ("gear", "reaction", "difficulty"),
    [
        ("weapon=crossbow", "deflect", -30),
        ("weapon=javelin", "deflect", -30),
        ("weapon=javelin shield=20", "block", -10),
    ],
)
def test_with_a_missile_weapon_a_reaction_is_made_with_the_brawling_ob(gear, reaction, difficulty):
    (reacted,) = events(duel(b=f"{ARCHER} {gear}").do(f"attack Bob roll=10 {reaction}=60"), "reacted")
    assert reacted.sum.total == 60 + 20 + difficulty


def test_an_archers_counter_attack_is_a_brawlers_and_shoots_nothing():
    fight = duel("attack Bob roll=10 deflect=99,90", b=f"{ARCHER} weapon=crossbow")
    (counter,) = events(fight.do("Bob: attack Ann roll=90"), "attack-resolved")
    assert (counter.sum.total, counter.weapon) == (110, "unarmed")
    assert who(fight, "Bob").conditions == []


@pytest.mark.parametrize(
    ("sheet", "mark", "reaction", "reached"),
    [
        ("ob=60 shield-skill=65", "Inspired ob=30", "deflect", 90 + 90 - 30),
        ("ob=70 shield-skill=65", "Blinded", "deflect", 90 + 65 - 30),
        ("ob=70", "Blinded", "block", 90 + 20 - 10),
        ("ob=70", "Inspired ob=30", "block", 90 + 100 - 10),
        ("ob=70", "Keen ob=30 with=ranged", "block", 90 + 70 - 10),
        ("ob=70 shield-skill=65", "Blinded", "block", 90 + 65 - 10),
        ("brawl-ob=70 weapon=unarmed", "Blinded", "deflect", 90 + 20 - 30),
    ],
)
def test_marks_count_wherever_a_reaction_uses_the_ob_and_before_a_skill_is_chosen(
    sheet, mark, reaction, reached
):
    reply = duel(f"mark Bob {mark}", b=f"shield=20 {sheet}").do(f"attack Bob roll=20 {reaction}=90")
    assert events(reply, "reacted")[0].sum.total == reached
