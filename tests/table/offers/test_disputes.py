"""What the pages are told of corrections, and of what those leave to be settled."""

import pytest

from tests.support import duel, submit


@pytest.mark.parametrize(
    ("lines", "listed"),
    [
        ("fix 5 amount=2", [6]),
        ("fix 5 amount=2; drop 6", []),
        ("fix 5 amount=2; drop 6; drop 7", [6]),
        ("drop 5", [6]),
        ("insert 5 note early", [6]),
        ("insert 5 note early; drop 6", []),
    ],
)
def test_a_correction_that_was_taken_back_is_no_longer_listed(lines, listed):
    made = duel("damage Bob 1", lines).screen().disputes().corrections
    assert [number for each in made for number in each.entries] == listed


def test_another_target_is_one_who_was_there_at_the_time_and_of_the_same_side_first():
    fight = duel(
        "add Cy side=foes hp=9; damage Bob 1; attack Bob roll=9; kill Cy; add Late side=foes hp=9",
        "fix 6 kill Bob",
    )
    assert [cause.targets for cause in fight.screen().disputes().causes] == [["Cy", "Ann"]]


def test_a_preview_tells_of_harm_that_is_yet_to_land():
    fight = duel("attack Bob roll=80", b="shield=20", options="initiative=simultaneous")
    endings = submit(fight, f"fix {fight.head().number} shield").preview.endings
    assert "To land as the round ends: 30 damage to Bob → 10 damage to Bob" in "\n".join(endings)


@pytest.mark.parametrize(("roll", "is_the_engines"), [("", True), ("roll=?", True), ("roll=9", False)])
def test_a_die_is_called_the_engines_only_if_it_was(roll, is_the_engines):
    form = duel(f"attack Bob {roll}").screen().correctable(5).form
    field = next(each for each in form.fields if each.key == "roll")
    assert ("the engine's" in field.placeholder, "roll" not in form.values) == (
        is_the_engines,
        is_the_engines,
    )
