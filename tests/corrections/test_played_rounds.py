"""Rounds already played keep their order, and each `next` reaches the turn that it reached."""

import pytest

from tests.corrections.reading import conflicts, draw, draws, faces, flags, script, steps, warnings_about
from tests.support import board, lost, play, refused, who

ANN_FIRST, BOB_FIRST = ["Ann", "Bob"], ["Bob", "Ann"]
CLOSE = "roll.Ann=5,5 roll.Bob=4,4"  # Ann leads by 2, so Bob would lead with an Agility of 90


def pair(*parts, initiative="once"):
    """Ann is entry 2 and Bob entry 3. Both have Agility 30."""
    return play(
        f"option criticals=manual seed=1 initiative={initiative}",
        "add Ann hp=200 ob=50 db=0 ag=30; add Bob hp=200 ob=50 db=0 ag=30",
        *parts,
    )


def orders(fight):
    """Of every round, in the order of the steps' numbers."""
    events = (event for _, step in sorted(steps(fight).items()) for event in step.get("events", []))
    return [event["order"] for event in events if event["event"] == "round-began"]


def turn(fight):
    return fight.status().round, fight.status().active


@pytest.mark.parametrize("initiative", ["once", "each-round", "simultaneous"])
@pytest.mark.parametrize("played", ["attack Bob roll=10", "next"])
def test_a_round_keeps_its_order_when_a_corrected_sheet_would_change_it(initiative, played):
    fight = pair(f"start {CLOSE}", played, initiative=initiative)
    before = turn(fight)
    reply = fight.do("fix 3 ag=90")
    assert (fight.status().order, turn(fight), conflicts(fight)) == (ANN_FIRST, before, [])
    assert flags(fight) == {4: {"order"}}
    assert warnings_about(reply, 4)


@pytest.mark.parametrize("then", ["", "damage Ann 1"])
@pytest.mark.parametrize("correction", ["fix 3 ag=90", "fix 4 start Bob Ann", "fix 4 roll.Bob=9,9"])
def test_the_order_can_still_change_until_someone_has_acted(then, correction):
    fight = pair(f"start {CLOSE}", then, correction)
    assert (fight.status().order, turn(fight), flags(fight)) == (BOB_FIRST, (1, "Bob"), {})


def test_each_played_round_keeps_its_own_order_and_the_next_is_rolled_with_the_corrected_sheet():
    fight = pair(
        f"start {CLOSE}; next; next roll.Ann=1,1 roll.Bob=9,9; next; next {CLOSE}; attack Bob roll=70",
        "fix 3 ag=90",
        initiative="each-round",
    )
    assert (orders(fight), lost(fight), conflicts(fight)) == ([ANN_FIRST, BOB_FIRST, ANN_FIRST], 20, [])
    assert flags(fight) == {4: {"order"}, 8: {"order"}}
    assert play(f"next; next {CLOSE}", fight=fight).status().order == BOB_FIRST


def test_a_round_that_has_only_begun_takes_the_corrected_order():
    fight = pair(f"start {CLOSE}; next; next {CLOSE}; fix 3 ag=90", initiative="each-round")
    assert orders(fight) == [ANN_FIRST, BOB_FIRST]


def test_the_rounds_of_each_fight_in_a_file_keep_their_own_order():
    fight = pair(f"start Bob Ann; next; end; start {CLOSE}; next; end; start Bob Ann; next", "fix 3 ag=90")
    assert (orders(fight), flags(fight)) == ([BOB_FIRST, ANN_FIRST, BOB_FIRST], {7: {"order"}})


def test_a_played_round_keeps_its_order_when_an_orientation_now_costs_initiative():
    fight = pair(f"start {CLOSE}; orient roll=90; next; next; attack Bob roll=70", "fix 5 roll=50")
    assert (orders(fight), lost(fight), flags(fight)) == ([ANN_FIRST, ANN_FIRST], 20, {7: {"order"}})


def test_a_played_round_keeps_its_order_when_initiative_turns_out_to_be_rolled_only_once():
    fight = pair(
        f"start {CLOSE}; next; next roll.Ann=1,1 roll.Bob=9,9; attack Ann roll=70",
        "fix 1 option criticals=manual seed=1",
        initiative="each-round",
    )
    assert (orders(fight), lost(fight, "Ann"), conflicts(fight)) == ([ANN_FIRST, BOB_FIRST], 20, [])


def test_a_kept_order_passes_the_audit_is_exported_as_played_and_goes_with_its_cause():
    fight = pair(f"start {CLOSE}; next; next {CLOSE}; attack Bob roll=70", initiative="each-round")
    before = script(fight)
    fight.do("fix 3 ag=90")
    assert fight.audit().ok
    assert (board(again := play(script(fight))), orders(again)) == (board(fight), [ANN_FIRST, ANN_FIRST])
    assert (script(play("fix 3 ag=30", fight=fight)), flags(fight)) == (before, {})


@pytest.mark.parametrize(
    ("lines", "correction", "round_number"),
    [
        ("start Ann Bob; next", "fix 4 start Bob Ann", 1),
        (f"start {CLOSE}; attack Bob roll=10", "fix 4 roll.Bob=9,9", 1),
        ("start Ann Bob; next; next; next", "insert 5 order Bob Ann", 2),
        ("start Ann Bob; order Bob Ann; next; next; next", "drop 5", 2),
        ("start Ann Bob; order Bob Ann; next; next; next", "fix 5 order Ann Bob", 2),
        ("start Ann Bob; order Bob Ann; next; next; next", "fix 5 damage Bob 1", 2),
        ("start Ann Bob; damage Bob 1; next; next; next", "fix 5 order Bob Ann", 2),
    ],
)
def test_a_correction_of_a_played_order_itself_is_refused(lines, correction, round_number):
    refused(pair(lines), correction, rf"(?s)round {round_number}\b.*`order")


def test_the_initiative_dice_of_a_later_round_cannot_be_corrected_into_another_order():
    fight = pair(f"start {CLOSE}; next; next {CLOSE}; attack Bob roll=10", initiative="each-round")
    refused(fight, "fix 6 roll.Bob=9,9", "round 2")
    assert faces(play("fix 6 roll.Bob=1,2", fight=fight), 6) == [5, 5, 1, 2]


def test_an_order_can_be_put_in_for_a_round_in_which_nobody_has_acted():
    assert orders(pair("start Ann Bob; next; next; insert 5 order Bob Ann")) == [ANN_FIRST, BOB_FIRST]


def test_a_step_put_in_before_the_start_is_no_correction_of_the_order():
    fight = pair(f"start {CLOSE}; next; insert 4 edit Bob ag=90")
    assert (orders(fight), flags(fight)) == ([ANN_FIRST], {4: {"order"}})


def test_someone_put_in_afterwards_goes_last_and_the_others_keep_their_order():
    fight = pair("start Bob Ann; next; next; attack Ann roll=70; insert 4 add Cat hp=9")
    assert (orders(fight), turn(fight)) == ([["Bob", "Ann", "Cat"]] * 2, (2, "Bob"))
    assert (lost(fight, "Ann"), flags(fight)) == (20, {})


def test_a_kept_order_leaves_out_someone_who_was_never_added():
    fight = pair(f"add Cat hp=9; start {CLOSE} roll.Cat=1,1; next; fix 3 ag=90; drop 4")
    assert (orders(fight), turn(fight), conflicts(fight)) == ([ANN_FIRST], (1, "Bob"), [])


def test_a_kept_order_follows_a_corrected_name():
    fight = pair(f"start {CLOSE}; next; fix 3 add Rob hp=200 ag=90")
    assert (orders(fight), turn(fight)) == ([["Ann", "Rob"]], (1, "Rob"))


def test_someone_revived_gets_an_empty_turn_which_the_script_spells_out():
    fight = pair("start Ann Bob; stun Bob stunned 3; kill Bob; next; next; drop 6")
    assert (turn(fight), who(fight, "Bob").stun.rounds) == ((3, "Ann"), {"stunned": 1})
    assert board(play(script(fight))) == board(fight)


def test_the_turn_of_someone_now_dead_is_passed_over_and_no_other_is():
    fight = pair("add Cat hp=9 ob=50; start Ann Bob Cat; next; next; attack Ann roll=70; insert 6 kill Bob")
    assert (turn(fight), lost(fight, "Ann"), conflicts(fight)) == ((1, "Cat"), 20, [])
    assert board(play(script(fight))) == board(fight)


@pytest.mark.parametrize(
    ("place", "turns", "now"),
    [("before=Bob", 1, (1, "Bob")), ("before=Dan", 2, (1, "Dan")), ("", 3, (2, "Ann"))],
)
def test_the_turn_of_a_latecomer_who_is_dropped_passes_to_whoever_came_next(place, turns, now):
    fight = pair(f"add Dan hp=9; start Ann Bob Dan; add Cat hp=9 {place}", *["next"] * turns)
    assert turn(fight) == (1, "Cat")
    assert turn(play("drop 6", fight=fight)) == now


def test_a_forgotten_next_can_be_put_in_and_a_later_one_reaches_the_same_turn():
    fight = pair("start Ann Bob; damage Bob 1; next; insert 5 next")
    assert turn(fight) == (1, "Bob")
    assert turn(play("fix 2 hp=99", fight=fight)) == (1, "Bob")


@pytest.mark.parametrize("dice", ["", "roll.Ann=1,2 roll.Bob=9,8"])
def test_a_rounds_initiative_dice_go_with_it_when_another_next_now_begins_it(dice):
    fight = pair(f"start Ann Bob; next; next {dice}; insert 5 kill Bob", initiative="each-round")
    original = pair(f"start Ann Bob; next; next {dice}", initiative="each-round")
    assert (faces(fight, 5), draws(fight)) == (faces(original, 6)[:2], draws(original))
    assert (turn(fight), conflicts(fight)) == ((2, "Ann"), [])


def test_an_order_given_on_a_next_is_for_its_own_round_and_no_earlier_one():
    fight = pair("start Ann Bob; next; next; next", """next order='["Bob","Ann"]'""", "fix 2 hp=99")
    assert orders(fight) == [ANN_FIRST, ANN_FIRST, BOB_FIRST]
    play("drop 7; drop 6", fight=fight)  # entry 8 now begins rounds 2 and 3
    assert (orders(fight), flags(fight)) == ([ANN_FIRST, ANN_FIRST, BOB_FIRST], {})


def test_a_next_that_is_put_in_remembers_the_turn_that_it_reached():
    fight = pair("add Cat hp=9; start Ann Bob Cat; kill Bob; damage Cat 1; insert 7 next")
    assert turn(fight) == (1, "Cat")
    assert turn(play("drop 6", fight=fight)) == (1, "Cat")


def test_a_next_that_now_passes_several_turns_keeps_the_dice_of_the_round_that_it_begins():
    fight = pair("start Ann Bob; next; kill Ann; next roll.Bob=1,1; drop 6", initiative="each-round")
    assert (turn(fight), faces(fight, 7)) == ((2, "Bob"), [draw(1, 10), draw(2, 10), 1, 1])


def test_a_next_whose_round_is_already_over_passes_no_turn():
    fight = pair("add Cat hp=9; start Ann Bob Cat; next; next; insert 6 leave Bob Cat")
    assert (turn(fight), conflicts(fight)) == ((2, "Ann"), [])


def test_a_corrected_next_must_name_dice_that_it_rolls():
    refused(pair("start Ann Bob; next; next"), "fix 6 roll.Ann=5,5", "Ann")


ENDED = "add Cat hp=9; bleed Ann 5; start Ann Bob Cat; damage Cat 1; next; next; end"  # 4 to 10


@pytest.mark.parametrize("correction", ["fix 7 kill Cat", "fix 7 leave Cat", "drop 4"])
def test_no_round_is_added_to_a_fight_that_has_ended(correction):
    fight = pair(ENDED, "start Ann Bob", correction)
    assert (lost(fight, "Ann"), len(orders(fight))) == (0, 2)


def test_a_round_that_a_correction_began_stays_once_it_has_been_played_in():
    fight = pair("bleed Ann 5; start Ann Bob; damage Bob 1; next; fix 6 kill Bob; damage Ann 1; end")
    assert lost(fight, "Ann") == 6
    assert lost(play("fix 2 hp=99", fight=fight), "Ann") == 6
    assert lost(play("drop 8", fight=fight), "Ann") == 6


def test_the_first_turn_of_a_round_that_has_only_begun_goes_to_whoever_is_now_first():
    fight = pair(f"start {CLOSE}; next; next {CLOSE}; fix 3 ag=90", initiative="each-round")
    assert turn(fight) == (2, "Bob")
    assert turn(play("fix 3 ag=30", fight=fight)) == (2, "Ann")


def with_cy_last(*parts):
    """Entry 7 puts Cy after Bob. It is Ann's turn."""
    return pair("add Cy hp=200 ob=50 db=0; start Ann Cy Bob; leave Cy; join Cy after=Bob", *parts)


def test_a_turn_that_a_corrected_join_moves_ahead_of_an_empty_one_keeps_what_was_done_in_it():
    fight = with_cy_last("next; next; attack Ann roll=90; fix 7 join Cy before=Bob")
    assert (fight.status().order, turn(fight)) == (["Ann", "Cy", "Bob"], (1, "Cy"))
    assert (conflicts(fight), lost(fight, "Ann")) == ([], 40)
    assert turn(play("next", fight=fight)) == (1, "Bob")


def test_a_turn_put_off_by_a_dropped_delay_keeps_what_was_done_in_it_if_the_turns_between_were_empty():
    fight = pair("add Cy hp=200 ob=50 db=0; start Ann Bob Cy; delay; next; next; attack Bob roll=90; drop 6")
    assert (turn(fight), conflicts(fight), lost(fight, "Bob")) == ((1, "Ann"), [], 40)


def test_a_turn_that_a_corrected_join_moves_ahead_of_a_played_one_leaves_what_was_done_in_it_as_a_conflict():
    fight = with_cy_last("next; attack Ann roll=60; next; attack Ann roll=90; fix 7 join Cy before=Bob")
    assert (turn(fight), conflicts(fight), lost(fight, "Ann")) == ((1, "Bob"), [11], 10)
    fight.do("drop 12")
    assert (conflicts(fight), lost(fight, "Ann")) == ([], 50)


def test_a_delay_is_still_carried_out_when_the_turn_that_it_passed_to_is_moved_ahead_of_it():
    fight = pair(
        "add Cy hp=200 ob=50 db=0; add Di hp=200 ob=50 db=0; start Ann Cy Bob Di; leave Cy",
        "join Cy after=Bob; next; delay; fix 8 join Cy before=Bob",
    )
    assert (fight.status().order, conflicts(fight)) == (["Ann", "Cy", "Di", "Bob"], [])


@pytest.mark.parametrize("since", ["next", "insert 9 damage Bob 1", "insert 9 next", "drop 9"])
def test_passes_that_stopped_at_a_moved_turn_stay_as_they_are_under_a_correction_and_its_reverse(since):
    fight = with_cy_last("next; next; fix 7 join Cy before=Bob", since)
    before = script(fight), turn(fight)
    play("fix 2 ob=60; fix 2 ob=50", fight=fight)
    assert (script(fight), turn(fight)) == before


def test_an_inserted_end_keeps_the_round_that_an_earlier_correction_had_begun():
    fight = play("add A hp=9; add B hp=9; add C hp=9; start A B C; next; next; note later")
    play("insert 5 kill C; insert 7 end", fight=fight)  # with C dead, the second pass begins round 2
    rounds = [fight.fights()[0].rounds]
    for line in ("insert 4 note harmless", "drop 10"):
        fight.do(line)
        rounds.append(fight.fights()[0].rounds)
    assert (rounds, fight.audit().ok) == ([2, 2, 2], True)


def test_the_turn_that_a_dropped_step_was_typed_in_is_not_looked_for_in_the_next_fight():
    fight = play(
        "add Ann hp=50; add Bob hp=50; add Cy hp=50; start Ann Bob Cy; next",
        "insert 5 kill Bob; damage Ann 1; end; start Ann Cy; damage Ann 2",  # 7 is typed in Cy's turn
        "drop 7; drop 8; drop 6",  # the second start is set aside, and the pass reaches Bob again
    )
    assert play("drop 13; drop 12", fight=fight).status().active == "Ann"


def test_a_step_after_a_delay_that_is_set_aside_is_not_tied_to_the_turn_before_the_delay():
    fight = play(
        "add Ann hp=50 ag=50; add Bob hp=50 ag=10; add Cy hp=50 ag=999; retire Cy",
        "start roll.Ann=5,5 roll.Bob=5,5; delay; damage Ann 1",
    )
    assert "set aside" in fight.do("drop 4").text  # Cy now opens the fight
    assert play("drop 8", fight=fight).status().active == "Bob"
