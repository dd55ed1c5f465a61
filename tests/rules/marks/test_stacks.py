from tests.rules.marks.scene import marks, trio
from tests.support import events, lost, play, who

SLOW = "preset Slow ob=-5 db=-5 rolls=-1 up-to=3 rounds=2"


def test_marking_again_adds_a_stack_whose_figures_count_too_up_to_the_limit():
    fight = trio(SLOW)
    seen = [(who(play("mark Orc Slow", fight=fight), "Orc")) for _ in range(4)]
    assert [(each.marks[0].stacks, each.ob, each.db, each.penalty) for each in seen] == [
        (1, 44, -5, -1),
        (2, 38, -10, -2),
        (3, 32, -15, -3),
        (3, 32, -15, -3),
    ]


def test_a_further_stack_renews_the_length_and_keeps_the_marks_place():
    fight = trio(SLOW, "mark Orc Slow; mark Orc Wet; next; next; mark Orc Slow")
    assert (marks(fight, "Orc"), who(fight, "Orc").marks[0].rounds) == (["Slow", "Wet"], 2)


def test_a_bare_line_stacks_on_a_mark_that_had_keys_of_its_own():
    assert lost(trio("mark Orc Acid hp=-3 up-to=2; mark Orc Acid; next"), "Orc") == 6


def test_each_stack_rolls_its_own_dice():
    reply = trio("mark Orc Ablaze; mark Orc Ablaze").do("next roll.Orc.ablaze=3,4")
    assert events(reply, "damage-taken")[0].amount == 7


def test_unmark_takes_off_so_many_stacks_or_else_all():
    fight = trio(SLOW, *["mark Orc Slow"] * 3, "unmark Orc Slow 1")
    assert who(fight, "Orc").marks[0].stacks == 2
    assert marks(play("unmark Orc Slow 2", fight=fight), "Orc") == []
    assert marks(play("mark Orc Slow; mark Orc Slow; unmark Orc Slow", fight=fight), "Orc") == []


def test_each_stack_brings_its_own_ward():
    fight = trio("preset Hide ward=10 up-to=2; mark Orc Hide; damage Orc 4; mark Orc Hide")
    assert who(fight, "Orc").marks[0].ward == 16


def test_stacks_of_a_penalty_can_bring_a_collapse_which_ends_as_one_goes():
    fight = trio("preset Weary rolls=-50 up-to=2; mark Orc Weary; mark Orc Weary")
    assert who(fight, "Orc").stun.collapsed
    assert not who(play("unmark Orc Weary 1", fight=fight), "Orc").stun.collapsed


def test_dropping_one_of_the_lines_takes_its_stack_away():
    assert who(trio(SLOW, "mark Orc Slow; mark Orc Slow; drop 7"), "Orc").marks[0].stacks == 1


def test_a_stack_from_nobody_keeps_the_source():
    [mark] = who(trio("mark Bo Ablaze from=Orc; mark Bo Ablaze"), "Bo").marks
    assert (mark.stacks, mark.source) == (2, "Orc")


def test_a_secret_stack_on_an_open_mark_loses_none():
    [mark] = who(trio("mark Bo Ablaze; mark Bo Ablaze secret"), "Bo").marks
    assert (mark.stacks, mark.secret) == (2, True)
