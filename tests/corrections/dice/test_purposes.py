"""A die stays with its purpose, face by face."""

import pytest

from tests.corrections.reading import draw, draws, faces, steps, warnings_about
from tests.support import duel, play, refused

DOUBLE = "option criticals=tables; attack Bob total=130 crit=10,?"  # entry 6, which comes to 180


def test_correcting_one_face_of_a_double_critical_leaves_the_other():
    fight = duel(DOUBLE)
    reply = fight.do("fix 6 crit=11,?")
    assert (faces(fight, 6), draws(fight), warnings_about(reply, 6)) == ([11, draw(1)], 1, [])


def test_a_face_that_is_typed_over_the_engines_leaves_the_engines_aside_until_it_is_taken_away():
    fight = duel("option criticals=tables; attack Bob total=130; fix 6 crit=10,20")
    assert (faces(play("fix 6 crit=10,?", fight=fight), 6)) == [10, draw(2)]
    assert (faces(play("fix 6 -crit", fight=fight), 6), draws(fight)) == ([draw(1), draw(2)], 2)


def test_only_the_faces_that_the_engine_rolled_are_said_to_be_its():
    fight = duel("option criticals=tables; attack Bob total=70 crit=10")
    (warning,) = warnings_about(fight.do("fix 6 total=130"), 6)
    assert warning.endswith(f"(crit): {draw(1)}.")
    first, second = (line for line in fight.why(6).splitlines() if "on the slash table" in line)
    assert ("engine" in first, "at the table" in first, "engine" in second) == (False, True, True)


def test_a_rests_plain_roll_stays_with_the_injury_that_it_was_rolled_for():
    # The leg's 70 + 50 − 40 passes. Lent to the arm, it would leave the leg to the engine's die.
    fight = play(
        "option seed=1; add Dag hp=150 t=40 endurance=50; injure Dag 40 at=leg; rest Dag days=10 roll=70"
    )
    fight.do("insert 3 injure Dag 10 at=arm")
    assert faces(fight, 4) == [draw(1), 70]
    assert faces(play("fix 4 roll=71", fight=fight), 4) == [draw(1), 71]


def test_a_rests_plain_roll_goes_to_whoever_the_rest_is_corrected_to_name():
    fight = play("add Dag hp=50; add Eda hp=50; injure Dag 9; injure Eda 9; rest Dag days=10 roll=70")
    assert (faces(play("fix 5 rest Eda days=10 roll=70", fight=fight), 5), draws(fight)) == ([70], 0)


def test_a_rests_plain_roll_goes_back_when_its_first_owner_is_named_again():
    fight = play("add Dag hp=50; add Eda hp=50; injure Dag 9; injure Eda 9; rest Eda Dag days=10 roll=70")
    dag = faces(fight, 5)[1:]
    assert faces(play("fix 5 rest Dag days=10 roll=70", fight=fight), 5) == [70]
    assert faces(play("fix 5 rest Dag Eda days=10 roll=70", fight=fight), 5) == [*dag, 70]


def test_a_typed_die_that_a_fix_leaves_idle_is_kept_but_a_newly_mistyped_one_is_refused():
    fight = play("add Dag hp=50; injure Dag 30; rest days=30 roll.Dag.1=90; fix 3 days=1")
    refused(fight, "fix 3 roll.Dag.2=50", "Dag.2")
    assert faces(play("fix 3 days=30", fight=fight), 3) == [90]


@pytest.mark.parametrize("typed", ["", "roll.hold=20 roll.hold2=80"])
def test_each_holders_check_stays_with_that_holder(typed):
    fight = play(
        "option seed=1 gritty=on criticals=manual",
        *(
            f"add {name} hp=200 ob=50 brawl-ob=50 weapon=unarmed"
            for name in ("Ann", "Bob", "Cat", "Dan", "Eve")
        ),
        "start Eve Ann Bob Cat Dan; Ann: grapple Bob total=90 force; Cat: grapple Dan total=90 force",
        "option initiative=simultaneous; attack Ann total=70; attack Cat total=70 force",  # 10 to 12
        f"next; next; next; next; next {typed}",  # to 17
    )
    checks = {roll["die"][0]: roll["faces"] for roll in steps(fight)[17]["dice"]}
    assert set(checks) == {"Ann", "Cat"}
    assert faces(play("fix 11 total=1", fight=fight), 17) == checks["Cat"]


def test_the_initiative_dice_of_a_dropped_next_go_to_the_one_that_now_begins_its_round():
    fight = duel("option initiative=each-round; next; next roll.Ann=9,9 roll.Bob=1,?; next; drop 7")
    assert (faces(fight, 8), draws(fight)) == ([9, 9, 1, draw(1, 10)], 1)
