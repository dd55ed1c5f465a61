"""A line that names a group."""

import pytest

from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from tests.groups.scene import SET_UP, hit_points, mob
from tests.support import board, events, play, refused, who


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("goblins", [100, 100, 15, 15, 15, 15]),
        ("HEROES", [95, 95, 20, 20, 20, 20]),
        ("gob*", [100, 100, 15, 15, 15, 15]),
        ("*o", [100, 95, 20, 20, 20, 20]),
        ("ad,g2", [95, 100, 20, 15, 20, 20]),
        ("Bo,goblins,Goblin1", [100, 95, 15, 15, 15, 15]),
    ],
)
def test_a_group_is_a_side_a_pattern_or_a_list(group, expected):
    assert hit_points(mob(f"damage {group} 5")) == expected


def test_a_name_or_its_unique_prefix_wins_over_a_side_a_pattern_or_a_list():
    fight = mob(
        'add Heroes-bane hp=9; add "G*" hp=9; add "Ada,Bo" hp=9',
        "damage heroes 1; damage G* 2; damage Ada,Bo 3",
    )
    assert hit_points(fight) == [100, 100, 20, 20, 20, 20, 8, 7, 6]


def test_the_line_becomes_the_entries_that_typing_each_would():
    grouped, typed = mob("damage Goblin1,Goblin2 1d10"), mob("damage Goblin1 1d10; damage Goblin2 1d10")
    assert list(grouped.export("script")) == list(typed.export("script"))


def test_one_undo_takes_a_line_back_and_one_redo_brings_it_again():
    fight = mob("damage heroes 1; damage goblins 2; damage Bo 4")
    assert hit_points(play("undo 2", fight=fight)) == [99, 99, 20, 20, 20, 20]
    assert hit_points(play("undo; redo 2", fight=fight)) == [99, 99, 18, 18, 18, 18]
    assert fight.audit().ok


def test_each_entry_can_be_corrected_alone():
    assert hit_points(mob("damage goblins 5; fix 7 9; drop 8")) == [100, 100, 15, 11, 20, 15]


def test_a_forgotten_line_can_be_inserted_for_a_group_and_undone_as_one():
    fight = mob("attack Bo roll=60; insert 6 mark heroes Keen ob=+10")
    assert (who(fight, "Bo").hp, who(fight, "Bo").ob) == (70, 70 - 10)
    assert board(play("undo", fight=fight)) == board(mob("attack Bo roll=60"))


def test_members_for_whom_it_is_not_legal_are_passed_over_and_named():
    fight = mob("kill Goblin1; leave Goblin2; mark Goblin3 Afraid")
    text = fight.do("unmark goblins Afraid").text
    assert all(words in text for words in ("Goblin1 (dead)", "Goblin2 (gone)", "Goblin4 has no mark"))
    assert who(fight, "Goblin3").marks == []


def test_a_line_that_is_legal_for_nobody_is_refused():
    refused(mob(), "unmark goblins Afraid", "has no mark")
    refused(mob("kill goblins"), "damage goblins 5", "dead, or has left")


def test_a_verb_that_takes_a_list_stays_one_entry():
    fight = mob("kill Goblin1; leave Goblin2")
    assert (fight.do("leave goblins").number, [each.left for each in fight.status().combatants]) == (
        8,
        [0, 0, 0, 1, 1, 1],
    )
    assert len(events(play("end", fight=fight).do("rest goblins"), "rested")) == 3


def test_those_who_fled_are_not_started_with_their_side_but_can_join_as_one():
    fight = mob("leave Goblin1,Goblin2; end; start Goblin4 heroes goblins")
    assert fight.status().order == ["Goblin4", "Ada", "Bo", "Goblin3"]
    assert not any(each.left for each in play("join goblins", fight=fight).status().combatants)


def test_typed_dice_count_for_every_member_and_a_named_roll_for_one():
    reply = mob().do("goblins: check cool vs=75 roll=50 roll.goblin3=20")
    assert [event.sum.total for event in events(reply, "skill-checked")] == [80, 80, 50, 80]
    assert hit_points(mob("damage goblins 1d6 roll=2 roll.Goblin4=6"))[2:] == [18, 18, 18, 14]


def test_the_answer_is_a_row_for_each_under_its_entry_or_one_for_all_who_fare_alike():
    rows = mob().do("Goblin1,Goblin2: check cool vs=75 roll=50 roll.Goblin2=20").text.splitlines()
    assert [" ".join(row.split()) for row in rows] == [
        "6 Goblin1 50 +30 = 80 Success.",
        "7 Goblin2 20 +30 = 50 Failure.",
        "Failed, 1 of 2: Goblin2.",
    ]
    assert len(mob().do("mark goblins Afraid").lines) == 1


def test_those_who_failed_are_counted_only_where_several_rolled():
    (line,) = mob().do("Goblin2: check cool vs=75 roll=20").lines
    assert line.endswith("Failure.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage goblins 1d6 roll.Goblin4=7", "not a face"),
        ("goblins: check cool roll.Gobbo=50", "No die called"),
        ("goblins: check cool roll.Goblin4=97", "unfinished"),
        ("damage Orc* 5", "Nobody's name fits"),
        ("damage gobblins 5", "Did you mean goblins"),
        ("damage Ada,Zed 5", "no combatant 'Zed'"),
        ("rename goblins Snik", "Name a member"),
        ("fix 5 damage goblins 5", "Name a member"),
        ("insert 5 next standing", "no-fight"),
        ("odds attack goblins", "one attacker and one target"),
    ],
)
def test_a_fault_anywhere_in_the_line_writes_nothing(line, cause):
    refused(mob(), line, cause)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage * 1", "at most 500 entries"),
        ("Rat*: attack Bat1", "at most 500 entries"),
        ("damage Rat* 8d6", "2,000 dice"),
    ],
)
def test_a_line_of_too_many_entries_or_dice_is_refused_before_any_is_decided(line, cause, monkeypatch):
    fight = play("add Rat count=300 hp=9; add Bat count=300 hp=9; start Rat* Bat*")
    monkeypatch.delattr("fightlog.commands.line.propose")
    refused(fight, line, cause)


def test_the_dice_of_a_preset_count_towards_the_limit():
    refused(play("add Rat count=30 hp=9; preset Warded ward=100d6"), "mark Rat* Warded", "2,000 dice")


def test_a_dry_run_answers_the_same_and_writes_nothing():
    fight = mob()
    tried = fight.do("damage goblins 1d10", dry_run=True)
    assert (fight.head().number, tried.written) == (5, False)
    assert tried.lines == fight.do("damage goblins 1d10").lines


@pytest.mark.parametrize("seen", [5, None])
def test_a_line_sent_twice_counts_once(seen):
    fight = mob()
    first, second = (fight.do("damage goblins 5", seen=seen, request="click") for _ in range(2))
    assert (second.text, second.number, hit_points(fight)[2]) == (first.text, 9, 15)


def test_a_refused_line_inside_a_transaction_leaves_the_rest_of_it_alone():
    fight = mob()
    with fight.transaction():
        fight.do("damage Ada 1")
        with pytest.raises(Refusal):
            fight.do("damage goblins 1d6 roll.Goblin4=7")
    assert hit_points(fight) == [99, 100, 20, 20, 20, 20]


def test_the_tie_is_kept_by_the_file_and_by_an_export(tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight:
        fight.run(f"{SET_UP}\ndamage goblins 5")
        FightFile(tmp_path / "b.fight").import_jsonl(map(str.encode, fight.export("jsonl")))
    with Fight.open(tmp_path / "b.fight") as copy:
        assert hit_points(play("undo", fight=copy))[2:] == [20] * 4
