"""Every forced check has a die of its own, which a correction keeps."""

from fightlog import Fight
from tests.rules.marks.scene import marks, trio
from tests.support import board, play, steps_of

FEAR = "preset Shy db=-5; preset Dread inflicts=Shy on=meeting resist=cool lasting"


def rolls(fight):
    """By whose it is, its source, and how many such came before."""
    found = {}
    for event in (
        event for step in steps_of(fight) for event in step.events if event.tag() == "check-forced"
    ):
        found.setdefault((event.name, event.source), []).append(event.sum.faces)
    return found


def haunted(start):
    """Entries 6 and 7 make Wight and Ghost fearsome, and 8 starts."""
    return play(
        FEAR, "add Ada side=heroes hp=9; add Wight hp=9; add Ghost hp=9; mark Wight,Ghost Dread", start
    )


def test_a_check_keeps_its_die_when_the_one_before_it_goes_and_that_ones_comes_back():
    fight = haunted("start")
    before = rolls(fight)
    assert rolls(play("drop 6", fight=fight)) == {("Ada", "Ghost"): before["Ada", "Ghost"]}
    assert rolls(play("fix 6 mark Wight Dread", fight=fight)) == before


def test_a_typed_die_does_not_pass_to_another_source():
    fight = haunted("start roll.Ada.cool=42")
    ghosts = rolls(fight)["Ada", "Ghost"]
    assert rolls(play("drop 6", fight=fight)) == {("Ada", "Ghost"): ghosts}
    assert rolls(play("fix 6 mark Wight Dread", fight=fight))["Ada", "Wight"] == [(42,)]


def test_a_typed_die_follows_its_owner_and_its_source_to_new_names():
    fight = haunted("start roll.Ada.cool.Ghost=42 roll.Ada.cool.Wight=43")
    play("fix 3 name=Eva; fix 5 name=Shade", fight=fight)
    assert rolls(fight) == {("Eva", "Wight"): [(43,)], ("Eva", "Shade"): [(42,)]}
    again = Fight.in_memory()
    again.run("".join(fight.export("script")))
    assert (rolls(again), board(again)) == (rolls(fight), board(fight))


def test_a_wound_that_is_corrected_away_and_back_meets_the_same_check():
    fight = trio("mark Ada Venom; attack Orc roll=55")
    before = rolls(fight)
    assert rolls(play("fix 7 roll=10", fight=fight)) == {}
    assert rolls(play("fix 7 roll=56", fight=fight)) == before


def test_a_save_stays_with_its_round_when_its_bearer_becomes_the_last_to_act():
    fight = trio("mark Orc Ill save=cool vs=999; next; next roll.Orc.cool=11; next; next; next; next")
    before = rolls(fight)
    assert rolls(play("insert 7 kill Bo", fight=fight)) == before
    assert rolls(play("drop 13", fight=fight)) == before


def test_a_save_of_the_last_to_act_can_be_corrected():
    fight = trio("mark Bo Ill save=cool; next; next; next roll.Bo.cool=10")
    assert marks(play("fix 9 roll.Bo.cool=90", fight=fight), "Bo") == []
    assert fight.audit().ok
