"""A correction in the first fight, carried through the later encounters."""

import pytest

from tests.campaign.scene import AT_THE_FORD, AT_THE_FORD_AGAIN, CAMP, camp, campaign, names
from tests.support import board, lost, play, refused, who


@pytest.mark.parametrize(
    ("correction", "wrong", "right"),
    [
        ("fix 10 total=60", "Ada total=80", "Ada total=60"),
        ("fix 11 penalty=40", "injure Ada 20", "injure Ada 40"),
        ("fix 8 total=10", "Goblin1 total=95", "Goblin1 total=10"),
        ("fix 4 hp=70", "foes hp=20", "foes hp=70"),
        ("fix 2 t=60", "t=40", "t=60"),
        ("insert 9 add Wolf side=foes hp=9", "total=95", "total=95\nadd Wolf side=foes hp=9"),
        ("fix 6 count=3", "start Ada Goblin2 encounter=ford", "bring ford Goblin count=3\nstart Ada Goblin2"),
    ],
)
def test_the_corrected_campaign_equals_the_one_typed_rightly(correction, wrong, right):
    rightly = play((CAMP + AT_THE_FORD + AT_THE_FORD_AGAIN).replace(wrong, right))
    corrected = campaign(correction)
    assert board(corrected) == board(rightly)
    assert corrected.history().stats().totals == rightly.history().stats().totals
    assert corrected.audit().ok


def test_a_new_name_for_the_first_bearer_leaves_the_second_alone():
    fight = campaign("fix 6 as=Scout")
    assert (names(fight), fight.status().conflicts) == (["Ada", "Bo", "Goblin1", "Goblin2"], [])
    assert (fight.fights()[0].died, lost(fight, "Goblin1")) == (["Scout1"], 5)


def test_a_new_name_for_the_second_bearer_leaves_the_first_alone():
    fight = campaign("fix 18 first=7")
    assert (fight.fights()[0].died, lost(fight, "Goblin7")) == (["Goblin1"], 5)


def test_a_correction_may_give_a_name_that_is_retired_before_another_takes_it():
    fight = camp("add Imp hp=9; damage Imp 1; retire Imp; bring bridge; fix 6 name=Troll")
    assert (lost(fight, "Troll"), fight.status().conflicts) == (0, [])


def test_a_dropped_first_bearer_comes_back_under_a_new_name_without_taking_the_seconds_blows():
    fight = camp("add Imp hp=9; retire Imp; add Imp hp=9; damage Imp 1; drop 6; fix 6 add Elf hp=9")
    assert (names(fight), lost(fight, "Imp")) == (["Ada", "Bo", "Imp"], 1)


@pytest.mark.parametrize("correction", ["drop 16", "fix 16 retire Goblin2", "fix 6 side=heroes"])
def test_a_correction_is_refused_if_the_first_bearer_would_get_the_seconds_blows(correction):
    refused(campaign(), correction, "Goblin1 there when entry 18")


def test_that_is_refused_even_while_the_second_bearers_arrival_is_dropped():
    refused(campaign("drop 18"), "drop 16", "Goblin1 there when entry 20")


def test_a_correction_is_refused_if_it_takes_a_name_that_a_later_encounter_numbered_on_to():
    fight = camp("bring ford; bring ford; damage Goblin3 1")
    refused(fight, "fix 6 count=3", "Goblin3 there when entry 7")


def test_a_retirement_is_dropped_while_nobody_has_taken_the_names():
    assert names(camp(AT_THE_FORD, "rest; drop 16")) == ["Ada", "Bo", "Goblin1", "Goblin2"]


def test_a_retirement_that_is_put_in_sets_later_commands_aside_until_it_is_dropped():
    fight = camp("bring ford; note wait; damage Goblin1 3; insert 7 retire Goblin1")
    assert [each.entry for each in fight.status().conflicts] == [8]
    assert lost(play("drop 9", fight=fight), "Goblin1") == 3


def test_an_injury_of_the_first_bearer_is_not_taken_for_one_of_the_second():
    fight = camp(
        "add Imp hp=99; injure Imp 10 at=arm; retire Imp; add Imp hp=99; injure Imp 30 at=leg",  # 6 to 10
        "ease Imp 5 injury=1; drop 7",
    )
    assert ([each.penalty for each in who(fight, "Imp").injuries], fight.status().conflicts) == ([-25], [])


@pytest.mark.parametrize("line", ["undo 4", "rewind 14"])
def test_going_back_past_a_retirement_tells_the_two_bearers_apart(line):
    told = campaign().do(line).text
    assert "The other Goblin1: 15/20 hp → not there" in told
    assert "Goblin1: not there → −25/20 hp" in told


def test_a_corrected_encounter_is_named_in_the_answer():
    assert "Encounter bridge: Troll 150 hit points → Troll 90 hit points" in camp().do("fix 5 hp=90").text


@pytest.mark.parametrize("change", ["name=Kobold", "encounter=fjord"])
def test_a_prepared_kind_under_a_corrected_name_is_still_the_one_that_came_on(change):
    fight = campaign(f"fix 4 {change}")
    assert board(fight) == board(campaign())
    assert "".join(play("drop 21", fight=fight).export("script")) == "".join(campaign().export("script"))


def test_those_who_came_on_under_a_mistyped_name_are_renamed_as_the_answer_says():
    fight = campaign()
    assert "still called Goblin. `fix 18 -as`" in fight.do("fix 4 name=Kobold").text
    assert lost(play("fix 18 -as", fight=fight), "Kobold1") == 5


def test_someone_who_now_survives_and_goes_first_in_the_next_fight_gets_an_empty_turn():
    fight = camp(
        "edit Bo ag=900; start Ada; kill Bo; end",  # 6 to 9
        "start encounter=bridge roll.Ada=9,9 roll.Troll=1,1; attack Troll total=60; drop 8",
    )
    assert (fight.status().order[0], fight.status().active, lost(fight, "Troll")) == ("Bo", "Ada", 10)
    assert (play("undo", fight=fight).status().conflicts, lost(fight, "Troll")) == ([], 10)
