"""A clean-up belongs to the correction that called for it."""

from tests.support import board, duel, play, who

# Entry 5 hits and 6 is its bleeding. 7 makes it a miss, and 8 drops the bleeding.
CLEANED_UP = "attack Bob roll=90; bleed Bob 3; fix 5 roll=10; drop 6"


def listed(fight):
    return [(each.entries, each.clean_ups) for each in fight.screen().disputes().corrections]


def test_taking_a_correction_back_takes_back_its_drops():
    assert board(duel(CLEANED_UP, "drop 7")) == board(duel("attack Bob roll=90; bleed Bob 3"))


def test_taking_a_correction_back_takes_back_its_new_targets():
    played = "add Cy side=foes hp=200 db=0; damage Bob 1; attack Bob roll=90"
    fight = duel(played, "fix 6 kill Bob; fix 7 Cy")
    assert who(fight, "Cy").hp < 200
    assert board(play("drop 8", fight=fight)) == board(duel(played))


def test_a_clean_up_is_listed_with_its_correction_and_not_as_another():
    assert listed(duel(CLEANED_UP)) == [([7], [8])]
    assert listed(duel(CLEANED_UP, "drop 7")) == []


def test_a_clean_up_can_be_taken_back_alone():
    fight = duel(CLEANED_UP, "drop 8")
    assert (who(fight, "Bob").hp, who(fight, "Bob").bleed) == (200, 3)


def test_a_drop_that_no_correction_called_for_stays():
    assert who(duel("attack Bob roll=90; bleed Bob 3; fix 5 roll=91; drop 6; drop 7"), "Bob").bleed == 0


def test_the_reverse_typed_by_hand_says_which_clean_ups_still_stand():
    assert "`drop 8`" in duel(CLEANED_UP).do("fix 5 roll=90").text
