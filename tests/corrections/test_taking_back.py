"""Any one correction can be taken back, and a rewind can keep the corrections made since."""

import pytest

from fightlog import Fight
from tests.corrections.reading import conflicts, draw, faces, lines_about, warnings_about
from tests.support import board, duel, has, lost, play, refused, who

ON = "next; attack Ann roll=70"


@pytest.mark.parametrize(
    "correction", ["fix 5 roll=95", "fix 5 damage Bob 1", "drop 5", "reroll 5", "insert 5 parry 9"]
)
def test_dropping_a_correction_takes_it_back_and_leaves_the_play_since(correction):
    fight = duel("attack Bob roll=60", correction, ON, "drop 6")
    assert board(fight) == board(duel("attack Bob roll=60", ON))
    assert fight.audit().ok


def test_the_answer_says_what_was_taken_back():
    reply = duel("attack Bob roll=60; fix 5 roll=95", ON).do("drop 6")
    assert has(reply.lines[0], "back", "entry 6", "entry 5")
    assert "145, hit for 45, C critical → 110, hit for 10" in lines_about(reply, 5)[1]


def test_a_later_correction_of_the_same_entry_stays():
    assert lost(duel("attack Bob roll=60; fix 5 roll=70; fix 5 flank; drop 6")) == 60 + 50 + 15 - 100
    assert who(duel("fix 3 hp=90; fix 3 db=7; drop 5"), "Bob").max_hp == 200
    assert who(duel("fix 3 hp=90; fix 3 db=7; drop 5"), "Bob").db == 7


def test_a_correction_that_has_been_corrected_over_has_nothing_to_take_back_until_that_one_is_taken_back():
    fight = duel("attack Bob roll=60; fix 5 roll=70; fix 5 roll=80")
    refused(fight, "drop 6", "Nothing is left of entry 6")
    assert lost(play("drop 7; drop 6", fight=fight)) == 10


def test_a_roll_that_has_since_been_given_as_a_total_stays_a_total():
    assert lost(duel("attack Bob roll=60; fix 5 total=70 flank; fix 5 total=80; drop 6")) == 30


def test_taking_back_can_be_taken_back():
    assert lost(duel("attack Bob roll=60; fix 5 roll=70; drop 6; drop 7")) == 20


def test_taking_back_a_reroll_gives_the_engines_first_dice_again():
    fight = duel("check 0; reroll 5; next; drop 6")
    assert faces(fight, 5) == [draw(1)]
    assert faces(play("drop 8", fight=fight), 5) == [draw(2), draw(3)]


def test_a_reroll_that_came_up_the_same_is_taken_back_like_any_other():
    fight, the_same = duel("damage Bob 1d2; reroll 5"), 0
    first = faces(fight, 5)
    for _ in range(12):
        reroll = fight.do("reroll 5").number
        the_same += faces(fight, 5) == first
        assert faces(play(f"drop {reroll}", fight=fight), 5) == first
    assert 0 < the_same < 12


def test_dice_that_come_back_are_not_called_new():
    assert warnings_about(duel("check 0; reroll 5; reroll 5").do("drop 7"), 5) == []


def test_why_names_the_corrections_of_an_entry_itself_so_that_one_can_be_taken_back():
    text = duel("attack Bob roll=60; fix 5 roll=70; fix 3 name=Rob; insert 5 note a; fix 5 flank").why(5)
    assert "changed by entries 6 and 9. Drop entry 9" in text


def test_going_back_warns_of_a_conflict_that_comes_back():
    fight = duel("next; attack Ann roll=40; insert 5 stun Bob stunned 3; rewind 6")
    assert "conflict" in warnings_about(fight.do("rewind 6 keep"), 6)[0]
    assert "conflict" in warnings_about(play("drop 7", fight=fight).do("undo"), 6)[0]


def test_what_comes_back_follows_the_names_and_injuries_corrected_since():
    fight = duel(
        "end; injure Bob 20 at=arm; Ann: aid Bob injury=1 roll=90; fix 7 note oops",  # 5 to 8
        "fix 3 name=Rob; insert 6 injure Rob 40 at=leg; drop 8",
    )
    assert {each.location: each.penalty for each in who(fight, "Rob").injuries} == {"leg": -40, "arm": -10}


def test_a_fix_that_only_pointed_a_conflict_at_another_injury_can_be_taken_back():
    fight = duel("injure Bob 20 at=arm; injure Bob 9 at=ear; clear Bob injury=1; drop 5; fix 7 injury=1")
    assert (conflicts(fight), who(fight, "Bob").injuries) == ([], [])
    assert (conflicts(play("drop 9", fight=fight)), len(who(fight, "Bob").injuries)) == ([7], 1)


def test_what_comes_back_is_a_conflict_if_it_is_no_longer_legal():
    assert conflicts(duel("attack Bob roll=60; fix 5 parry 5; insert 5 kill Bob; drop 6")) == [5]


def test_play_that_went_on_from_a_turn_that_the_correction_moved_to_stays_in_that_turn():
    fight = duel("add Cat hp=50 ob=50; attack Bob roll=10; next; fix 6 mod=900; attack Ann roll=70; drop 8")
    assert (conflicts(fight), lost(fight, "Ann"), lost(fight), fight.status().active) == ([], 20, 0, "Cat")


def test_an_undone_correction_cannot_be_taken_back():
    refused(duel("damage Bob 1; fix 5 damage Bob 2; undo"), "drop 6", "undone")


PLAYED = (
    "attack Bob roll=60; next; attack Ann roll=70;"  # 5 to 7
    "fix 5 roll=80; fix 7 roll=90; insert 5 damage Ann 1"
)


def test_a_rewind_names_the_corrections_of_earlier_entries_that_it_throws_away():
    fight = duel(PLAYED)
    reply = fight.do("rewind 6")
    assert [bool(warnings_about(reply, number)) for number in (8, 9, 10)] == [True, False, True]
    assert "`rewind 6 keep`" in reply.text
    assert (lost(fight), lost(fight, "Ann")) == (10, 0)


def test_a_rewind_that_throws_no_such_correction_away_warns_of_none():
    assert (
        "!"
        not in duel("attack Bob roll=60; fix 5 roll=80; next; attack Ann; fix 8 roll=9").do("rewind 7").text
    )


@pytest.mark.parametrize("first", ["", "rewind 6"])
def test_rewind_keep_keeps_them_even_right_after_a_plain_rewind(first):
    fight = duel(PLAYED, first, "rewind 6 keep")
    assert board(fight) == board(duel("damage Ann 1; attack Bob roll=80; next"))
    assert fight.audit().ok


def test_the_kept_corrections_can_be_taken_back_played_on_from_and_read_from_the_file(tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight:
        play(
            "".join(duel().export("script")).replace("\n", ";"),
            PLAYED,
            "rewind 6 keep; damage Bob 2; drop 8",
            fight=fight,
        )
    with Fight.open(tmp_path / "a.fight") as fight:
        assert (lost(fight), lost(fight, "Ann"), fight.audit().ok) == (12, 1, True)
        assert lost(play("undo 3", fight=fight), "Ann") == 1 + 90 + 50 - 100


def test_a_die_rolled_for_a_kept_correction_is_not_rolled_again_for_the_next_command():
    fight = duel("attack Bob roll=60; next; fix 5 -roll; rewind 5 keep; check 0")
    assert (faces(fight, 5), faces(fight, 9)) == ([draw(1)], [draw(2), draw(3)])


def test_corrections_cannot_be_kept_over_an_entry_that_was_undone():
    refused(duel("damage Bob 1; undo; fix 3 hp=9"), "rewind 5 keep", "Entry 5 was undone")
