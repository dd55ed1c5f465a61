"""A selection makes one correction of many entries."""

import pytest

from fightlog import Fight, Refusal
from tests.groups.scene import SET_UP, hit_points
from tests.support import board, play, refused

# Entries 7, 9, 11 and 13 are the goblins' attacks, for 20 each, and the even ones their passes.
MOBS_TURN = "next; goblins: attack Ada roll=80"
STURDY = SET_UP.replace("hp=100", "hp=400", 1)


def mob(*lines):
    return play(STURDY, *lines)


def ada(fight):
    """What she would have left of 100. She has more, so that no wound lowers her DB."""
    return hit_points(fight)[0] - 300


@pytest.mark.parametrize(
    ("selection", "left"),
    [("7-14", 60), ("7–14", 60), ("last", 60), ("LAST", 60), ("7,11", 40), ("7-9,13", 50), ("9-9", 30)],
)
def test_a_selection_is_a_range_a_list_or_the_latest_line_of_play(selection, left):
    assert ada(mob(MOBS_TURN, f"fix {selection} mod=-10")) == left


def test_last_is_still_the_line_of_play_after_it_has_been_corrected():
    assert ada(mob(MOBS_TURN, "fix last mod=-10; fix last mod=-15")) == 80


@pytest.mark.parametrize("line", ["fix 7-14 mod=-10", "drop 7,9", "reroll last"])
def test_one_undo_takes_it_back_and_so_does_one_drop_later(line):
    fight = mob(MOBS_TURN)
    before, first = board(fight), fight.head().number + 1
    assert board(play(line, "undo", fight=fight)) == before
    assert board(play("redo; note later", f"drop {first}", fight=fight)) == before
    assert fight.audit().faults == []


def test_it_has_one_preview_which_writes_nothing():
    fight = mob(MOBS_TURN)
    head = fight.head()
    assert "Ada: 320/400 hp → 360/400 hp" in fight.do("fix 7-14 mod=-10", dry_run=True).text
    assert fight.head() == head


def test_entries_that_the_change_does_not_fit_are_passed_over_and_named():
    text = mob(MOBS_TURN).do("fix 7-14 mod=-10").text
    assert "Passed over: entries 8, 10, 12 and 14." in text


@pytest.mark.parametrize("verb", ["fix {} mod=-10", "drop {}", "reroll {}"])
@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ("13-7", "runs backwards. Type 7-13"),
        ("7-99", "no entry 99"),
        ("7,99", "no entry 99"),
        ("0-7", "no entry 0"),
        ("7-", "is not an entry"),
        (",", "is not an entry"),
        ('""', "needs a value"),
        ("7-p9", "from an entry to a passage"),
        ("p7-p99", "99"),
        ("p0", "no passage p0"),
    ],
)
def test_a_selection_that_is_backwards_empty_or_past_the_end_is_refused_and_writes_nothing(
    verb, selection, cause
):
    fight = mob(MOBS_TURN)
    head = fight.head()
    refused(fight, verb.format(selection), cause)
    assert fight.head() == head


def test_a_selection_in_which_nothing_fits_is_refused():
    refused(mob(MOBS_TURN), "reroll 8,10", "no dice to roll again")
    refused(mob(MOBS_TURN, "undo"), "fix 7-14 mod=-10", "Not a step of the fight as it stands")
    refused(Fight.in_memory(), "drop last", "(?i)nothing|no line")


def test_why_explains_each_entry_of_a_selection():
    text = mob(MOBS_TURN).why("7,11")
    assert [f"Goblin{number}" in text for number in (1, 2, 3)] == [True, False, True]


def test_a_range_of_numbered_names_is_a_group():
    assert hit_points(mob("damage Goblin2-3 5")) == [400, 100, 20, 15, 15, 20]
    refused(mob(), "damage Goblin3-2 5", "backwards")


def test_an_exact_name_wins_over_a_range_a_selection_or_a_passage():
    fight = mob("add Goblin1-2 hp=9; add p3 hp=9; add last hp=9; damage Goblin1-2 5")
    assert hit_points(fight)[:7] == [400, 100, 20, 20, 20, 20, 4]
    assert all(fight.why(name).startswith(name) for name in ("p3", "last"))


def test_a_passage_wins_over_the_beginning_of_a_name():
    assert mob(MOBS_TURN, "add p7x hp=9").why("p7").startswith("Entry ")


def test_next_with_a_name_passes_the_turn_until_it_is_theirs_and_is_undone_as_one():
    fight = mob("next Bo")
    assert (fight.status().active, fight.status().round) == ("Bo", 1)
    assert play("undo", fight=fight).status().active == "Ada"
    assert (play("next; next Ada", fight=fight).status().active, fight.status().round) == ("Ada", 2)


def test_a_mobs_forgotten_turn_is_inserted_as_one_line():
    fight = mob("next Bo; note later", "insert 7 goblins: attack Ada roll=80")
    assert (ada(fight), fight.status().active) == (20, "Bo")
    assert ada(play("undo", fight=fight)) == 100


def test_a_passage_stands_for_its_entry_wherever_the_gm_gives_one(cli, tmp_path):
    path = tmp_path / "a.fight"
    with Fight.open(path) as fight:
        play(
            "option criticals=manual; add Ada side=heroes hp=400; add Lurker side=foes hp=9 hidden",
            "note secret; damage Ada 10; damage Ada 1",
            fight=fight,
        )
        told = next(each.entry for each in fight.log(players=True) if "400 → 390" in each.lines[0])
        assert told != 5 == fight.history().entry(f"p{told}")
        assert fight.why(f"p{told}") == fight.why(5)
        assert ada(play(f"fix p{told} amount=20", fight=fight)) == 79
        with pytest.raises(Refusal, match="99"):
            fight.do("drop p99")
    assert cli("status", path, "--at", f"p{told}") == cli("status", path, "--at", 5)


def test_a_correction_of_many_entries_is_still_one_after_a_merge(tmp_path):
    with Fight.open(tmp_path / "a.fight") as ours:
        mob_ = "".join(mob(MOBS_TURN).export("script"))
        ours.run(mob_)
        ours.copies().fork(tmp_path / "b.fight", None)
        with Fight.open(tmp_path / "b.fight") as theirs:
            theirs.do("fix 7-14 mod=-10")
            ours.do("note here")
            ours.copies().merge(theirs.copies())
        (made,) = ours.screen().disputes().corrections
        assert (ada(ours), ada(play(made.take_back, fight=ours))) == (60, 20)


def test_the_audit_lists_a_correction_of_many_entries_once():
    doubts = mob(MOBS_TURN, "fix last mod=-10").audit().doubts
    assert [(each.entry, each.step, each.text) for each in doubts if each.kind == "correction"] == [
        (15, 7, "`fix` of entries 7, 9, 11 and 13.")
    ]


def test_last_is_a_line_that_has_just_been_inserted():
    assert ada(mob("next Bo; note later", "insert 7 goblins: attack Ada roll=80", "fix last mod=-10")) == 60


def test_the_targets_of_an_area_attack_are_not_said_to_be_passed_over_when_its_roll_is_corrected():
    fight = mob("weapon blast attack=spell; attack goblins area with=blast roll=50")
    assert "Passed over" not in fight.do("fix last roll=20").text
