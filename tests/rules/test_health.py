import pytest

from tests.support import duel, lost, play, refused, total, who


@pytest.mark.parametrize(
    ("hp", "health", "penalty"),
    [
        *(
            (151, "healthy", 0),
            (150, "hurt", -10),
            (101, "hurt", -10),
            (100, "wounded", -20),
            (51, "wounded", -20),
        ),
        *((50, "grave", -30), (1, "grave", -30), (0, "down", -30), (-200, "down", -30)),
    ],
)
def test_health_follows_the_share_of_hit_points_left_and_lowers_db(hp, health, penalty):
    bob = who(duel(f"damage Bob {200 - hp}"), "Bob")
    assert (bob.health, bob.penalty, bob.db, bob.ob) == (health, penalty, penalty, 50 + penalty)


def test_thresholds_are_not_rounded():
    assert who(duel("damage Bob 17", b="hp=70"), "Bob").health == "healthy"  # 53 is over 52.5


@pytest.mark.parametrize(("value", "health"), [("hits", "dead"), ("never", "down")])
def test_hits_under_minus_the_maximum_kill_unless_the_table_says_never(value, health):
    assert who(duel("damage Bob 401", options=f"death={value}"), "Bob").health == health


def test_injuries_reach_attack_rolls_unless_exempted_but_never_lower_db():
    hurt = "injure Ann 20 at=leg; injure Ann 5 at=arm"
    assert total(duel(hurt), "attack Bob roll=40") == 65
    assert total(duel(hurt), "attack Bob roll=40 exempt=1") == 85
    assert who(duel(hurt), "Ann").db == 0


@pytest.mark.parametrize("cause", ["damage Bob 200", "injure Bob 100"])
def test_no_hit_points_or_penalties_of_100_bring_collapse_with_no_offer(cause):
    bob = who(duel("Bob: parry 20 force", cause), "Bob")
    assert (bob.stun.level, bob.stun.rounds, bob.prone, bob.pool, bob.stun.may_resist) == (
        "unconscious",
        {},
        True,
        0,
        False,
    )


def test_the_collapsed_may_wake_but_not_act_until_their_next_loss_of_hit_points():
    fight = duel("damage Bob 200; next; resist total=100")
    refused(fight, "attack Ann", "collapsed")
    assert total(fight, "Ann: attack Bob total=-70 force") == 60  # +50 as if downed, +30 for health
    assert not who(play("damage Bob 1", fight=fight), "Bob").stun.resisted


def test_collapse_ends_when_neither_cause_holds_and_counted_stun_goes_on():
    bob = who(duel("damage Bob 200; stun Bob stunned 2; heal Bob 1"), "Bob")
    assert (bob.stun.level, bob.stun.may_resist, bob.prone) == ("stunned", False, True)


def test_healing_stops_at_the_maximum_and_leaves_injuries_and_bleeding():
    fight = duel("damage Bob 30; bleed Bob 2; injure Bob 5; heal Bob wounds=4")
    assert (lost(fight), who(fight, "Bob").bleed, who(fight, "Bob").penalty) == (10, 2, -5)
    assert lost(play("heal Bob 99", fight=fight)) == 0
