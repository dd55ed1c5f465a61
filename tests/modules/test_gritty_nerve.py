import pytest

from fightlog import Fight
from tests.support import events, lost, play, refused, total, who


def party(*parts):
    sheets = "grit Ann luck=10 willpower=10 spot=40 sneak=60 kits=1 goal=gold vice=dice; grit Bob spot=50"
    return play("option gritty=on; add Ann side=heroes hp=50; add Bob side=foes hp=50", sheets, *parts)


def has(fight, mark, name="Ann"):
    return any(mark in condition for condition in who(fight, name).conditions)


@pytest.mark.parametrize(
    ("line", "players_first"),
    [
        ("roll=50", True),
        ("roll=49", False),
        ("watchful=both roll=60 roll.foes=50", True),
        ("watchful=both roll=59 roll.foes=50", False),
        ("watchful=both hiding=players roll=40 roll.foes=50", True),
        ("watchful=players loud", True),
        ("watchful=players roll=60", True),
        ("watchful=players roll=59", False),
        ("watchful=foes roll.luck=49", False),
        ("watchful=foes roll.luck=50 roll=90 roll.foes=50", True),
    ],
)
def test_who_notices_first_depends_on_who_is_watchful(line, players_first):
    assert events(party().do(f"notice {line}"), "noticed")[0].by_players is players_first


def test_a_luck_test_adds_five_times_the_score_and_spends_a_point():
    fight = party()
    assert [total(fight, "luck Ann roll=50") for _ in range(2)] == [100, 95]


def test_luck_may_be_tried_once_to_save_a_failed_check():
    fight = party("Ann: check dodge roll=10")
    assert "counts as a success" in fight.do("luck Ann retry roll=50").text
    refused(fight, "luck Ann retry", "no-failed-check")


def test_a_motivation_returns_a_point_and_a_vice_refused_costs_one():
    fight = party("motive Ann vice refused")
    assert has(fight, "Luck 9/10")
    assert has(play("motive Ann goal", fight=fight), "Luck 10/10")
    refused(fight, "grit Ann relationship=twin", "2 motivations")


def test_willpower_is_a_d6_and_7():
    assert has(party("temper Bob roll.d6=4"), "Willpower 11/11", "Bob")


def test_a_spell_costs_its_price_less_one_and_rests_return_half_and_then_all():
    fight = party("Ann: cast 7")
    assert has(fight, "Willpower 4/10")
    assert has(play("breather", fight=fight), "Willpower 7/10")
    assert has(play("rest", fight=fight), "Willpower 10/10")


def test_a_breather_returns_half_of_what_was_lost_since_the_last_one():
    fight = party("Ann: cast 9; breather; breather")
    assert has(fight, "Willpower 6/10")
    assert has(play("Ann: cast 5; breather", fight=fight), "Willpower 4/10")
    assert has(play("rest; Ann: cast 5; breather", fight=fight), "Willpower 8/10")


def test_willpower_that_the_gm_refills_owes_nothing_to_an_earlier_breather():
    assert has(party("Ann: cast 9; breather; grit Ann willpower=10; Ann: cast 5; breather"), "Willpower 8/10")


def test_a_player_may_roll_four_motivations_and_choose():
    fight = party()
    told = fight.do("temper Bob four roll.d6=1 roll.motives=6,1,1,1,2").text
    assert 'goal="pay off a debt", relationship="an ailing mother", vice="drink", vice="dice"' in told
    refused(fight, "motive Bob goal", "has no goal")


def test_a_stress_test_costs_1_or_on_failure_a_d6_and_15_for_as_many_rounds():
    assert has(party("stress Ann roll=50"), "Willpower 9/10")
    fight = party("stress Ann roll=49 roll.d6=3")
    assert has(fight, "Willpower 7/10")
    assert has(fight, "shaken −15 (3 turns)")


def test_at_no_willpower_a_trauma_is_2d6_and_the_deficit():
    (trauma,) = events(party().do("Ann: cast 13 roll.trauma=3,4"), "traumatised")
    assert (trauma.rolled, trauma.deficit) == (7, 2)


@pytest.mark.parametrize(("dice", "still_lost"), [("roll=70 roll.d6=2", 25), ("roll=69", 40)])
def test_a_kit_heals_three_times_a_d6_and_3_and_is_used_up_either_way(dice, still_lost):
    fight = party(f"damage Bob 40; Ann: kit Bob heal {dice}")
    assert lost(fight) == still_lost
    refused(fight, "Ann: kit Bob heal", "no-kit")


def test_a_kit_stabilises_but_leaves_the_patient_out_and_then_immobile():
    fight = party('effect Bob "dies:2 bleed:3"; Ann: kit Bob stabilise roll=90 roll.d6=2,3')
    assert (who(fight, "Bob").dying, who(fight, "Bob").bleed) == (0, 0)
    refused(fight, "Bob: wield mace", "out for 2 hours")
    refused(play("rest days=1; start Bob", fight=fight), "move walk", "immobile for 2 days")


def test_a_kit_cures_with_a_new_resistance_check_or_by_ending_a_passing_condition():
    assert who(
        party("start Ann; stun Bob downed 3; resist roll=9; kit Bob cure roll=90"), "Bob"
    ).stun.may_resist
    assert who(party('effect Bob "penalty:20:3"; Ann: kit Bob cure roll=90'), "Bob").penalty == 0


def test_a_patient_who_is_out_is_attacked_as_the_unconscious_are():
    fight = party('effect Bob "dies:2"; Ann: kit Bob stabilise roll=90; start Ann')
    refused(fight, "attack Bob dodge", "helpless")
    assert total(fight, "attack Bob total=-40") == 90


STABILISED = 'effect Bob "dies:2"; Ann: kit Bob stabilise roll=90 roll.d6=2,3'


def test_a_stabilised_patient_is_unconscious_like_any_other_and_can_be_finished():
    fight = party(STABILISED, "start Ann; end; heal Bob 5; start Ann")
    bob = who(fight, "Bob")
    assert (bob.stun.level, bob.stun.collapsed, bob.prone, bob.may_parry) == ("unconscious", True, True, 0)
    assert who(play("finish Bob", fight=fight), "Bob").health == "dead"


def test_a_stabilised_patient_loses_its_pool_and_its_hold():
    fight = party(
        "start Bob; parry 10; grapple Ann total=150; next", STABILISED.replace("roll=90", "total=150")
    )
    assert who(fight, "Bob").pool == 0
    assert not has(fight, "held by")


@pytest.mark.parametrize("then", ["rest", "option gritty=off"])
def test_a_stabilised_patient_comes_round_after_a_rest_or_with_the_module_off(then):
    assert who(party(STABILISED, then), "Bob").stun.level == "none"


def test_a_stabilised_patient_is_still_unconscious_in_a_new_file():
    old, new = party(STABILISED), Fight.in_memory()
    new.apply([*old.settings(), *old.party(["Bob"])])
    assert who(new, "Bob").stun.collapsed
