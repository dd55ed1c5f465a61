import pytest

from tests.support import duel, events, lost, play, refused, who

THREE = "add Ann hp=50 ag=40; add Bob hp=50 ag=50; add Cat hp=50 ag=30"


def test_initiative_is_two_d10_and_a_tenth_of_agility_with_ties_to_the_more_agile():
    fight = play(THREE, "start roll.Ann=5,5 roll.Bob=4,5 roll.Cat=10,2")  # 14, 14 and 15
    assert fight.status().order == ["Cat", "Bob", "Ann"]


@pytest.mark.parametrize(("value", "rolls"), [("once", 0), ("each-round", 3)])
def test_initiative_is_rolled_again_only_if_the_table_says_so(value, rolls):
    fight = play(f"option initiative={value}", THREE, "start Ann Bob Cat; next; next")
    assert len(events(fight.do("next"), "initiative-rolled")) == rolls


def test_under_simultaneous_initiative_harm_lands_at_the_end_of_the_round():
    fight = duel("attack Bob total=400; next; attack Ann total=80", options="initiative=simultaneous")
    assert (lost(fight), lost(fight, "Ann")) == (0, 0)
    fight.do("next")
    assert (lost(fight), lost(fight, "Ann")) == (350, 30)


def test_the_dead_and_those_who_left_are_skipped_but_not_the_unconscious():
    fight = play(THREE, "add Dan hp=9; start Ann Bob Cat Dan; kill Bob; leave Cat; damage Dan 10; next")
    assert fight.status().active == "Dan"


def test_a_latecomer_goes_last_unless_placed():
    fight = duel("add Cat hp=9; add Dan hp=9 before=Bob")
    assert fight.status().order == ["Ann", "Dan", "Bob", "Cat"]


def test_a_new_order_counts_from_the_next_round():
    fight = play(THREE, "start Ann Bob Cat; order Cat Ann Bob; next")
    assert fight.status().active == "Bob"
    assert play("next; next", fight=fight).status().active == "Cat"


def test_one_who_left_can_join_again():
    assert play(THREE, "start Ann Bob Cat; leave Bob; join Bob after=Ann; next").status().active == "Bob"


def test_acting_out_of_turn_needs_force_and_the_entry_says_so():
    fight = duel()
    refused(fight, "Bob: attack Ann roll=50", "Ann's turn")
    assert events(fight.do("Bob: attack Ann roll=50 force"), "overridden")


def test_two_bleeding_wounds_both_count_as_each_round_begins():
    fight = duel("bleed Bob 2; bleed Bob 3; next")
    assert lost(fight) == 0
    assert lost(play("next", fight=fight)) == 5


def test_nobody_bleeds_as_round_one_begins():
    assert lost(play("add Bob hp=50; bleed Bob 2; start")) == 0


def test_ending_a_fight_clears_stun_pools_and_timed_penalties_and_keeps_the_rest():
    fight = duel(
        "parry 20; attack Bob total=40; stun Bob stunned 3; bleed Bob 2; injure Bob 5; damage Bob 9; end"
    )
    bob = who(fight, "Bob")
    assert (who(fight, "Ann").pool, bob.stun.level, bob.penalty, bob.bleed, bob.hp) == (0, "none", -5, 2, 191)
    assert (fight.status().round, fight.status().active) == (0, None)


def test_a_readied_action_is_taken_once_in_someone_elses_turn():
    fight = duel('ready "he moves"; next; Ann: interrupt attack Bob total=70')
    assert (lost(fight), who(fight, "Ann").activity, fight.status().active) == (20, 0, "Bob")
    refused(fight, "Ann: interrupt stand", "not-readied")


def test_an_action_that_an_interrupt_made_impossible_is_paid_for_all_the_same():
    assert who(duel("forfeit 75"), "Ann").activity == 25


def test_a_failed_orientation_costs_the_rounds_actions():
    refused(duel("orient total=45"), "attack Bob roll=50", "disoriented")


@pytest.mark.parametrize(
    ("roll", "lost_initiative"), [(46, [20]), (60, [20]), (61, [10]), (70, [10]), (71, [])]
)
def test_a_partial_orientation_costs_initiative(roll, lost_initiative):
    assert [
        each.amount for each in events(duel().do(f"orient roll={roll}"), "initiative-lost")
    ] == lost_initiative


@pytest.mark.parametrize("blow", ["roll=30", 'roll=55 effect="penalty:10:1"'])
def test_a_penalty_that_lands_as_the_round_ends_lasts_as_long_for_the_last_to_act_as_for_the_first(blow):
    fight = duel(f"attack Bob {blow}; next; attack Ann {blow}; next", options="initiative=simultaneous")
    assert [who(fight, name).penalty for name in ("Ann", "Bob")] == [-10, -10]
    play("next; next", fight=fight)
    assert [who(fight, name).penalty for name in ("Ann", "Bob")] == [0, 0]


@pytest.mark.parametrize("rolls", [(50, 65), (65, 50), (50, 90)])
def test_of_two_orientations_in_a_round_the_worse_stands(rolls):
    """Ann's 18 falls under Bob's 5 by a loss of 20, but not of 10."""
    fight = play("add Ann hp=9; add Bob hp=9; start roll.Ann=7,8 roll.Bob=1,1")
    play(*(f"orient roll={roll}" for roll in rolls), "next; next", fight=fight)
    assert fight.status().order == ["Bob", "Ann"]
