"""Delaying, passing over the fallen, and shared or late initiative."""

import pytest

from tests.support import board, lost, play, refused, submit, who

TABLE = """option criticals=manual seed=1; add Ann side=heroes hp=100 ob=50
add Rat count=3 side=rats hp=20; add Bob side=heroes hp=100"""


def table(*lines):
    return play(TABLE, "start Ann rats Bob", *lines)


def turns(fight, count, line="next"):
    return [(now := play(line, fight=fight).status()).active + str(now.round) for _ in range(count)]


def test_next_standing_passes_through_the_collapsed_whose_stun_ticks_and_who_make_no_check():
    fight = table("stun Rat1 stunned 3; damage Rat1,Rat2 20")
    reply = fight.do("next standing")
    assert (fight.status().active, reply.dice, who(fight, "Rat1").stun.rounds) == ("Rat3", (), {"stunned": 2})
    assert "Rat1 and Rat2 (collapsed)" in reply.text
    assert play("undo", fight=fight).status().active == "Ann"


def test_it_stops_at_a_collapsed_hero_and_goes_on_into_the_next_round():
    assert turns(table("damage rats 20; damage Bob 100"), 3, "next standing") == ["Bob1", "Ann2", "Bob2"]


def test_it_is_a_plain_pass_if_nobody_could_stop_it():
    assert turns(table("damage rats 20; leave heroes"), 2, "next standing") == ["Rat11", "Rat21"]


def test_a_plain_next_in_a_script_stops_at_the_fallen_and_at_the_table_only_if_the_gm_says():
    assert turns(table("damage rats 20"), 1) == ["Rat11"]
    for lines, line, active in [
        ("", "next", "Bob"),
        ("option pass-fallen=off", "next", "Rat1"),
        ("", "next standing=off", "Rat1"),
    ]:
        fight = table("damage rats 20", lines)
        submit(fight, line)
        assert fight.status().active == active


def test_a_correction_that_keeps_the_fallen_standing_leaves_everyone_in_their_turn():
    fight = table("damage rats 20; next standing; parry 10; drop 7")
    assert (fight.status().active, fight.status().conflicts, who(fight, "Bob").pool) == ("Bob", [], 10)


def test_a_delay_moves_the_rest_of_the_turn_for_this_round_alone():
    fight = table("delay after=Rat2")
    assert [fight.status().active, *turns(fight, 6)] == [
        "Rat1",
        "Rat21",
        "Ann1",
        "Rat31",
        "Bob1",
        "Ann2",
        "Rat12",
    ]
    assert turns(table("delay"), 4)[-1] == "Ann1"


def test_a_delayed_turn_goes_on_where_it_stopped_and_nothing_ticks_twice():
    fight = table(
        "mark Ann Venomed hp=-3 rounds=2; stun Ann stunned 3",
        *["next"] * 5,
        "resist total=200; parry 20; move walk",
    )
    before = who(fight, "Ann")
    assert who(play("delay after=Rat1; next", fight=fight), "Ann") == before
    assert who(play("next", fight=fight), "Ann").marks[0].rounds == 1


def test_an_open_offer_to_resist_waits_too():
    assert who(table("stun Ann; delay after=Rat1; next"), "Ann").stun.may_resist


def test_a_mark_given_meanwhile_does_not_count_the_delayed_activation():
    assert who(table("delay after=Rat1; mark Ann A rounds=1; next; next"), "Ann").marks[0].rounds == 1


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("next", "delay after=Ann", "not-still-to-come"),
        ("next; next; next; next", "delay", "nobody-to-wait-for"),
        ("", "Bob: delay", "It is Ann's turn"),
        ("", "delay after=rats", "Name a member"),
        ("end", "delay", "no-fight"),
    ],
)
def test_a_delay_is_in_ones_own_turn_and_until_later_in_the_round(before, line, cause):
    refused(table(before), line, cause)


def test_a_delay_still_reaches_its_turn_when_a_correction_brings_someone_back():
    fight = table("kill Rat1; delay after=Rat2; parry 5; next; attack Rat3 roll=60; drop 6")
    assert (fight.status().conflicts, who(fight, "Rat2").pool, lost(fight, "Rat3")) == ([], 5, 10)
    assert board(play("".join(fight.export("script")))) == board(fight)


def test_where_a_delay_ends_can_be_corrected_until_that_turn_has_been_played():
    assert table("delay after=Rat1; fix 6 after=Rat2").status().order[:3] == ["Rat1", "Rat2", "Ann"]
    refused(table("delay after=Rat1; next"), "fix 6 after=Rat2", "order of round 1")


def test_a_delay_with_nobody_left_to_wait_for_stays_in_the_fight_through_a_correction():
    fight = table("note first; kill Rat1; delay after=Rat1; fix 6 note second")
    assert (fight.status().active, fight.status().order[:2]) == ("Ann", ["Rat1", "Ann"])


def test_those_added_together_share_one_roll_which_may_be_typed_for_any_of_them():
    fight = play("add Ann hp=9; add Rat count=3 together hp=9; add Bob hp=9")
    assert len(fight.do("start roll.Ann=1,1 roll.Rat2=5,5 roll.Bob=9,9").dice) == 3
    assert fight.status().order == ["Bob", "Rat1", "Rat2", "Rat3", "Ann"]
    assert (
        len(play("option initiative=each-round; kill Rat1; next; next; next", fight=fight).do("next").dice)
        == 3
    )


@pytest.mark.parametrize(("faces", "place"), [("10,10", 0), ("5,5", 1), ("1,1", 2)])
@pytest.mark.parametrize(
    "lines", ["add Cy hp=9 initiative roll={}", "add Cy hp=9; leave Cy; join Cy initiative roll.Cy={}"]
)
def test_a_latecomer_may_roll_for_its_place(faces, place, lines):
    fight = play("add Ann hp=9; add Bob hp=9; start roll.Ann=9,9 roll.Bob=2,2", lines.format(faces))
    assert (fight.status().order.index("Cy"), fight.status().active) == (place, "Ann")


def test_there_is_no_initiative_to_beat_where_the_order_was_named():
    refused(table(), "add Cy hp=9 initiative", "no-scores")
