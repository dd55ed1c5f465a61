import pytest

from tests.support import duel, events, lost, play, refused, total, who


@pytest.mark.parametrize(
    ("roll", "result", "damage"), [(25, "miss", 0), (26, "partial", 0), (50, "partial", 0), (51, "hit", 1)]
)
def test_a_total_of_101_hits_for_what_it_exceeds_100_by(roll, result, damage):
    (attack,) = events(duel().do(f"attack Bob roll={roll}"), "attack-resolved")
    assert (attack.result, attack.damage) == (result, damage)


def test_the_total_is_the_sum_of_every_term():
    fight = duel("injure Ann 5; parry 10; stun Bob downed 1", b="db=15")
    # 60 + 50 OB − 5 injury − 10 parrying + 50 downed + 15 flank + 20 surprise + 3 − 15 DB − 20 cover
    assert total(fight, "attack Bob roll=60 flank surprised mod=+3 cover=20") == 148


@pytest.mark.parametrize(("position", "bonus"), [("flank", 15), ("rear", 35), ("surprised", 20)])
def test_each_position_has_a_bonus_that_the_table_can_change(position, bonus):
    assert total(duel(), f"attack Bob roll=10 {position}") == 60 + bonus
    assert total(duel(options=f"{position}=7"), f"attack Bob roll=10 {position}") == 67


@pytest.mark.parametrize(
    ("way", "reached", "damage", "severity"),
    [("damage", 145, 25, "B"), ("db", 125, 25, "B"), ("severity", 145, 45, "A")],
)
def test_armour_comes_off_the_damage_or_the_total_or_the_severity(way, reached, damage, severity):
    reply = duel(b="armour=medium", options=f"armour={way}").do("attack Bob roll=95")
    (attack,), (critical,) = events(reply, "attack-resolved"), events(reply, "critical-scored")
    assert (attack.sum.total, attack.damage, critical.severity) == (reached, damage, severity)


def test_armour_never_makes_damage_negative():
    assert lost(duel("attack Bob roll=55", b="armour=heavy")) == 0


@pytest.mark.parametrize(
    ("value", "penalty", "prone"), [("off-balance", -10, False), ("prone", 0, True), ("none", 0, False)]
)
def test_a_near_miss_does_what_the_table_or_the_gm_says(value, penalty, prone):
    for fight in (
        duel("attack Bob roll=40", options=f"partial={value}"),
        duel(f"attack Bob roll=40 partial={value}"),
    ):
        assert (who(fight, "Bob").penalty, who(fight, "Bob").prone) == (penalty, prone)


def test_off_balance_does_not_stack_and_lasts_through_the_next_activation():
    fight = duel("attack Bob roll=40; attack Bob roll=40 force; next")
    assert who(fight, "Bob").penalty == -10
    assert who(play("next", fight=fight), "Bob").penalty == 0


def test_a_first_face_in_the_fumble_range_misses_whatever_the_total():
    fight = duel("weapon flail fumble=8 bonus=200; edit Ann weapon=flail")
    assert events(fight.do("attack Bob roll=8"), "attack-resolved")[0].result == "fumble"
    assert lost(play("attack Bob roll=9 force", fight=fight)) == 159


def test_only_the_unconscious_can_be_finished():
    fight = duel()
    refused(fight, "finish Bob", "not-unconscious")
    play("stun Bob unconscious 2; finish Bob", fight=fight)
    assert (who(fight, "Bob").health, who(fight, "Ann").activity) == ("dead", 0)


def test_the_dead_cannot_be_attacked_healed_or_stunned():
    for line in ("attack Bob", "heal Bob 5", "stun Bob"):
        refused(duel("kill Bob"), line, "dead")


def test_an_area_attack_is_paid_for_once():
    fight = duel("add Cat hp=99 db=0; attack Bob total=60 area; attack Cat total=70 also")
    assert (lost(fight), lost(fight, "Cat")) == (10, 20)
