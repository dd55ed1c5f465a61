"""A correction and its reverse restore the fight, even where an injury or a turn was gone in between."""

import pytest

from fightlog import Refusal
from tests.corrections.reading import conflicts, draw, draws, faces, flags, script, warnings_about
from tests.support import board, duel, lost, play, who

LAMED = 'attack Bob roll=80 effect="injury:20:leg"'  # entry 5


def test_a_typed_recovery_roll_waits_for_its_injury_to_come_back():
    # 90 + 50 − 20 passes the wilds' 75.
    fight = duel(LAMED, "end; rest Bob days=30 roll.Bob.1=90; fix 5 roll=20; fix 5 roll=80", b="endurance=50")
    assert (who(fight, "Bob").injuries, faces(fight, 7), draws(fight)) == ([], [90], 0)


def test_the_engines_recovery_roll_waits_too_and_is_not_lent_to_another_injury():
    fight = duel(LAMED, "injure Bob 20 at=arm; end; rest Bob days=30")
    leg, *arm = faces(fight, 8)
    assert (faces(play("fix 5 roll=20", fight=fight), 8), faces(fight, 8, "spare")) == (arm, [leg])
    assert faces(play("fix 5 roll=80", fight=fight), 8) == [draw(1), draw(2), draw(3)]


def test_an_exemption_waits_for_its_injury_and_the_answer_says_that_it_is_idle():
    # Bob is at 170 of 200, so unhurt: 59 + 50 hits for 9 only if his leg is exempt.
    fight = duel(LAMED, "next; attack Ann roll=59 exempt=1")
    (warning,) = warnings_about(fight.do("fix 5 roll=20"), 7)
    assert "'exempt'" in warning
    assert (lost(play("fix 5 roll=80", fight=fight), "Ann"), flags(fight)) == (9, {})


def test_an_exemption_does_not_pass_to_the_injury_that_takes_its_number():
    fight = duel(LAMED, "injure Bob 5 at=ear; next; attack Ann roll=70 exempt=1; fix 5 roll=20")
    assert lost(fight, "Ann") == 70 + 50 - 5 - 100
    assert lost(play("fix 8 roll=80; fix 5 roll=80", fight=fight), "Ann") == 80 + 50 - 5 - 100


def test_an_injury_from_before_the_correction_is_found_again_by_a_correction_of_an_earlier_entry():
    fight = duel("end; injure Bob 20 at=arm; injure Bob 40 at=leg; Ann: aid Bob injury=1 roll=90")
    assert conflicts(
        play("insert 8 clear Bob injury=1; insert 6 injure Bob 9 at=ear; fix 9 injury=2", fight=fight)
    ) == [8]
    penalties = {each.location: each.penalty for each in who(play("drop 9", fight=fight), "Bob").injuries}
    assert penalties == {"ear": -9, "arm": -10, "leg": -40}


def test_first_aid_that_gave_no_number_still_gives_none():
    fight = duel("end; injure Bob 20 at=arm; Ann: aid Bob roll=90")
    before = script(fight)
    assert script(play("insert 6 injure Bob 40 at=leg; drop 8", fight=fight)) == before


def test_a_played_order_that_the_rules_would_not_give_outlasts_one_of_its_members():
    fight = play(
        "add Ann hp=9; add Bob hp=9; add Cat hp=9; start roll.Ann=9,9 roll.Bob=5,5 roll.Cat=1,1; next",
        "fix 2 ag=900; drop 2; fix 2 add Bob hp=9 ag=900",
    )
    assert (fight.status().order, fight.status().active) == (["Ann", "Bob", "Cat"], "Bob")


def test_a_next_that_was_dropped_and_put_back_reaches_the_turn_that_it_reached():
    fight = duel("add Cat hp=9; kill Bob; next; drop 6")
    before = board(fight)
    for away in ("drop 7", "fix 7 note wait"):
        assert board(play(away, "fix 7 next", fight=fight)) == before


def test_the_gms_word_after_a_miss_is_not_flagged_when_a_hit_is_corrected_back_to_that_miss():
    assert flags(duel("attack Bob roll=10; bleed Bob 2; fix 5 roll=90; fix 5 roll=10")) == {}
    assert flags(duel("attack Bob roll=10; fix 5 roll=90; bleed Bob 2; fix 5 roll=10")) == {7: {"follow-up"}}


def test_a_dropped_entry_is_not_amended_but_only_put_back_whole():
    fight = play("add Ada hp=70; damage Ada 5; drop 2")
    with pytest.raises(Refusal, match="`fix 2 damage Ada 5`"):
        fight.do("fix 2 6")
    assert (lost(fight, "Ada"), lost(play("fix 2 damage Ada 6", fight=fight), "Ada")) == (0, 6)
