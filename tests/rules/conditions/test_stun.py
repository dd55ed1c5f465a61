import pytest

from tests.support import duel, play, refused, total, who

LEVELS = [
    ("must-parry", 0, 0, 30, False),
    ("stunned", 20, 20, 15, False),
    ("no-parry", 20, 20, 0, False),
    ("downed", 50, 20, 0, True),
    ("unconscious", 100, 50, 0, True),
]


def stun(fight):
    return who(fight, "Bob").stun


@pytest.mark.parametrize(("level", "melee", "ranged", "pool", "prone"), LEVELS)
def test_each_level_has_its_bonus_for_foes_and_its_cost_in_pool(level, melee, ranged, pool, prone):
    struck = f"Bob: parry 30 force; stun Bob {level} 2"
    fight = duel(struck)
    assert (who(fight, "Bob").pool, who(fight, "Bob").prone) == (pool, prone)
    assert total(fight, "attack Bob roll=10") == 60 + melee
    assert total(duel(struck, a="weapon=bow ranged-ob=50"), "attack Bob roll=10") == 60 + ranged
    refused(duel(f"stun Ann {level} 2"), "attack Bob", level)


def test_resisting_at_100_gives_back_the_pool_and_footing_but_keeps_the_count():
    down = "Bob: parry 30 force; stun Bob downed 2"
    assert not stun(duel(down, "resist roll=69")).resisted
    fight = duel(down, "resist roll=70")
    bob = who(fight, "Bob")
    assert (bob.stun.resisted, bob.pool, bob.prone, bob.stun.rounds) == (True, 30, False, {"downed": 2})
    assert total(fight, "attack Bob roll=10") == 60


@pytest.mark.parametrize(
    ("then", "still_open"),
    [
        ("resist roll=9", False),
        ("attack Bob roll=9", False),
        ("damage Bob 200", False),
        ("damage Bob 5", True),
    ],
)
def test_an_offer_closes_on_a_check_an_attack_or_a_collapse_but_not_on_the_gms_word(then, still_open):
    assert stun(duel("stun Bob stunned 2", then)).may_resist is still_open


def test_an_offer_closes_when_the_turn_passes():
    assert not who(duel("stun Ann stunned 2; next"), "Ann").stun.may_resist


@pytest.mark.parametrize(
    ("level", "offered"), [("must-parry", False), ("stunned", False), ("no-parry", True)]
)
def test_new_stun_opens_an_offer_only_if_it_is_worse(level, offered):
    assert stun(duel(f"stun Bob stunned 2; resist roll=9; stun Bob {level} 1")).may_resist is offered


@pytest.mark.parametrize(("level", "ends"), [("must-parry", False), ("stunned", True), ("downed", True)])
def test_an_equal_or_worse_stun_ends_a_resistance(level, ends):
    now = stun(duel(f"stun Bob stunned 2; resist roll=90; stun Bob {level} 1"))
    assert (now.resisted, now.may_resist) == (not ends, ends)


def test_the_highest_level_loses_a_round_as_an_activation_begins():
    now = stun(duel("stun Bob stunned 2; stun Bob downed 1; resist roll=90; next"))
    assert (now.rounds, now.level, now.resisted, now.may_resist) == ({"stunned": 2}, "stunned", False, True)


@pytest.mark.parametrize(("value", "level"), [("start", "none"), ("end", "stunned")])
def test_one_round_of_stun_costs_an_action_only_if_it_ticks_at_the_end(value, level):
    fight = duel("stun Bob stunned 1; next", options=f"stun-tick={value}")
    assert stun(fight).level == level
    assert stun(play("next", fight=fight)).level == "none"


def test_the_gm_can_clear_stun():
    assert stun(duel("stun Bob downed 3; clear Bob stun")).level == "none"


@pytest.mark.parametrize(("level", "melee"), [(level, melee) for level, melee, *_ in LEVELS[:-1]])
def test_when_the_worst_stun_runs_out_the_next_worst_is_suffered(level, melee):
    fight = duel(f"stun Bob {level} 2; stun Bob unconscious 1; next; next")
    assert (stun(fight).rounds, total(fight, "attack Bob roll=10")) == ({level: 2}, 60 + melee)


@pytest.mark.parametrize(
    ("level", "pool"),
    [("must-parry", 30), ("stunned", 15), ("no-parry", None), ("downed", None), ("unconscious", None)],
)
def test_each_level_parries_in_full_at_half_or_not_at_all(level, pool):
    fight = duel(f"stun Ann {level} 2")
    if pool:
        assert who(play("parry 30", fight=fight), "Ann").pool == pool
    else:
        refused(fight, "parry 30", level)


def test_whoever_has_resisted_acts_and_parries_in_full():
    fight = duel("stun Ann downed 2; resist roll=90; parry 30")
    assert (who(fight, "Ann").pool, total(fight, "attack Bob roll=10")) == (30, 30)


@pytest.mark.parametrize(
    "before", ["", "stun Bob stunned 2; resist roll=90", "damage Bob 200; next; resist total=100"]
)
def test_with_no_stun_in_effect_there_is_nothing_to_resist_even_by_force(before):
    refused(duel(before), "resist Bob roll=90 force", "nothing-to-resist")
