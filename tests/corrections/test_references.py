"""A later command follows the combatant or the injury that it names."""

import pytest

from tests.corrections.reading import conflicts, draw, draws, faces, script, steps
from tests.support import board, duel, lost, play, who


def penalties(fight):
    return {injury.location: injury.penalty for injury in who(fight, "Bob").injuries}


@pytest.mark.parametrize("start", ["start", "start roll.Bob=9,9", "start Bob Cat"])
def test_a_corrected_name_gives_the_fight_that_was_typed_with_it(start):
    lines = (
        f"option seed=1 criticals=manual; add Bob hp=99 ob=50; add Ann hp=99 ob=50; add Cat hp=99; {start}",
        "Bob: parry 20 force; Ann: attack Cat roll=90 guard=Bob:20 force; order Cat Bob; next; next; next",
    )
    fight = play(*lines, "fix 2 add Rob hp=99 ob=50")
    right = play(*(line.replace("Bob", "Rob") for line in lines))
    assert (board(fight), script(fight), draws(fight)) == (board(right), script(right), draws(right))


def test_a_die_kept_aside_follows_a_corrected_name():
    fight = play("option seed=1; add Ann hp=9; add Bob hp=9; start; fix 4 start Ann Bob")
    play("fix 2 add Eve hp=9; fix 4 start", fight=fight)
    assert faces(fight, 4) == [draw(number, 10) for number in (1, 2, 3, 4)]


def test_each_of_a_group_follows_its_corrected_name_even_if_the_group_grows():
    fight = play("add Rat count=2 hp=9; damage Rat2 5; fix 1 add Bat count=3 hp=9")
    assert [lost(fight, name) for name in ("Bat1", "Bat2", "Bat3")] == [0, 5, 0]


def test_an_add_that_becomes_another_command_renames_nobody():
    assert conflicts(play("add Ann hp=9; add Bob hp=9; damage Bob 1; fix 2 damage Ann 1")) == [3]


def test_first_aid_that_gave_no_number_stays_with_what_was_the_only_injury():
    fight = duel("end; injure Bob 20 at=arm; Ann: aid Bob roll=90; insert 6 injure Bob 40 at=leg")
    assert penalties(fight) == {"leg": -40, "arm": -10}


def test_first_aid_follows_its_injury_past_others_that_have_healed():
    fight = duel(
        "end; injure Bob 3 at=ear; injure Bob 40 at=leg; injure Bob 26 at=arm",  # 6 to 8
        "clear Bob injuries injury=1; Ann: aid Bob injury=2 roll=90",
        "drop 9",
    )
    assert penalties(fight) == {"ear": -3, "leg": -40, "arm": -16}


def test_first_aid_follows_one_of_several_injuries_from_the_same_blow():
    fight = duel(
        'end; effect Bob "injury:20:arm injury:30:leg"; Ann: aid Bob injury=2 roll=90',
        "insert 6 injure Bob 5 at=ear",
    )
    assert penalties(fight) == {"ear": -5, "arm": -20, "leg": -20}


def test_an_exemption_on_a_resistance_check_follows_its_injury():
    # Endurance 30 and a roll of 80 pass with the leg's −5, and would fail with the arm's −20.
    fight = duel("injure Bob 20 at=arm; stun Bob stunned 2; resist Bob roll=80 exempt=1")
    assert who(play("insert 5 injure Bob 5 at=leg", fight=fight), "Bob").stun.resisted


def test_the_engines_recovery_roll_follows_its_injury_whether_in_use_or_kept_aside():
    rested = "option seed=1; add Bob hp=99 t=40; injure Bob 20 at=leg; rest days=30"
    put_in = "insert 3 injure Bob 400 at=arm"
    for corrections in (put_in, f"fix 4 days=1; {put_in}; fix 4 days=30"):
        assert faces(play(rested, corrections), 4) == [draw(1)]


def test_an_invoked_condition_follows_its_injury():
    lamed = "add Bob hp=99 t=40; injure Bob 40 at=leg; rest days=30 roll.Bob.1=10; condition Bob lame"
    fight = play(lamed, "Bob: check 0 roll=50 invoke=1")
    fight.do("insert 2 injure Bob 400 at=arm")
    assert steps(fight)[5]["command"]["invoke"] == [2]


def test_first_aid_is_given_once_an_injury_is_put_back_in_the_place_of_the_only_one():
    fight = duel("end; injure Bob 20 at=arm; Ann: aid Bob injury=1 roll=90; drop 6")
    assert conflicts(fight) == [7]
    assert penalties(play("fix 6 injure Bob 20 at=arm", fight=fight)) == {"arm": -10}


@pytest.mark.parametrize("what", ["", "injuries"])
def test_clear_follows_its_injury(what):
    fight = play(
        f"add Bob hp=99; injure Bob 20 at=arm; clear Bob {what} injury=1; insert 2 injure Bob 40 at=leg"
    )
    assert penalties(fight) == {"leg": -40}


def test_first_aid_stays_with_its_injury_when_another_from_the_same_blow_has_gone():
    fight = duel('end; effect Bob "injury:20:arm injury:30:leg"; Ann: aid Bob injury=2 roll=90')
    assert penalties(play('fix 6 effect Bob "injury:30:leg"', fight=fight)) == {"leg": -20}
    assert conflicts(play('fix 6 effect Bob "injury:20:arm injury:5:ear injury:5:toe"', fight=fight)) == [7]


def test_under_simultaneous_initiative_an_injury_is_known_by_its_attack_and_not_by_where_it_lands():
    fight = duel(
        'attack Bob roll=60 effect="injury:20:arm"; attack Bob roll=60 effect="injury:30:arm" force',
        "end; Ann: aid Bob injury=2 roll=90; fix 6 roll=10",
        options="initiative=simultaneous",
    )
    assert penalties(fight) == {"arm": -20}
