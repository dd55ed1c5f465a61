import pytest

from tests.support import duel, events, lost, play, refused, total, who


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


WOKEN = "damage Bob 200; next; resist total=100"


def test_the_dying_come_a_round_nearer_to_death_as_each_round_begins():
    fight = duel('effect Bob "dies:2"; next; next')
    assert (who(fight, "Bob").dying, who(fight, "Bob").health) == (1, "healthy")
    play("next; next", fight=fight)
    assert (who(fight, "Bob").dying, who(fight, "Bob").health) == (0, "dead")


def test_the_dead_fall_and_have_no_pool_stun_or_action_under_way():
    ann = who(duel("parry 20; bleed Bob 1; staunch Bob; stun Ann must-parry 2; kill Ann"), "Ann")
    assert (ann.health, ann.prone, ann.pool, ann.stun.rounds) == ("dead", True, 0, {})
    ended = events(duel("bleed Bob 1; staunch Bob").do("kill Ann"), "task-ended")
    assert len(ended) == 1


def test_whoever_is_awake_when_a_collapse_ends_goes_on_resisting_their_counted_stun():
    fight = duel("stun Bob stunned 3", WOKEN, "heal Bob 200")
    stun = who(fight, "Bob").stun
    assert (stun.collapsed, stun.resisted, stun.rounds) == (False, True, {"stunned": 2})


def test_the_woken_cannot_parry_and_count_as_downed_against_missiles():
    fight = duel(WOKEN, a="weapon=bow ranged-ob=50")
    refused(fight, "parry 10", "collapsed")
    assert total(fight, "Ann: attack Bob total=-70 force") == 30  # +20 as if downed, +30 for health


@pytest.mark.parametrize(("weapon", "bonus"), [("sword", 100), ("bow", 50)])
def test_the_collapsed_are_attacked_as_the_unconscious_are(weapon, bonus):
    fight = duel("injure Bob 100", a=f"weapon={weapon} ranged-ob=50")
    assert total(fight, "attack Bob total=-90") == -90 + 50 + bonus


@pytest.mark.parametrize("then", ["next; next", "end"])
def test_waking_lasts_until_the_next_activation_or_the_end_of_the_fight(then):
    bob = who(duel(WOKEN, then), "Bob")
    assert (bob.stun.collapsed, bob.stun.resisted, bob.prone) == (True, False, True)


def test_a_collapse_from_a_timed_penalty_ends_with_the_fight_and_the_combatant_gets_up():
    fight = duel('effect Bob "penalty:100:5"')
    assert who(fight, "Bob").stun.collapsed
    bob = who(play("end", fight=fight), "Bob")
    assert (bob.stun.collapsed, bob.prone, bob.penalty) == (False, False, 0)


def test_the_collapsed_cannot_act():
    refused(duel("damage Ann 200"), "attack Bob", "collapsed|unconscious")


@pytest.mark.parametrize(
    ("suffered", "collapsed"),
    [
        ("damage Bob 199", False),
        ("damage Bob 200", True),
        ("damage Bob 250", True),
        ("injure Bob 99", False),
        ("injure Bob 100", True),
        ("injure Bob 130", True),
    ],
)
def test_collapse_comes_at_or_past_no_hit_points_or_a_penalty_of_a_hundred(suffered, collapsed):
    assert who(duel(suffered), "Bob").stun.collapsed == collapsed


def test_someone_who_has_left_neither_bleeds_nor_comes_nearer_to_death_until_back():
    fight = duel('effect Bob "bleed:5 dies:2"; leave Bob; next; next')
    assert (fight.status().round, who(fight, "Bob").hp, who(fight, "Bob").dying) == (3, 200, 2)
    play("join Bob; next; next", fight=fight)
    assert (who(fight, "Bob").hp, who(fight, "Bob").dying) == (195, 1)
