"""A die that is no longer needed is kept aside, and comes back when it is needed again."""

import pytest

from tests.corrections.reading import draw, draws, faces, warnings_about
from tests.support import board, duel, play, refused

TABLES = "option criticals=tables"  # entry 5
OPEN_ROLL = [draw(2), draw(3)]  # the second draw is 98, so an open-ended roll takes the third too

# The play, a correction that leaves the step with no use for the engine's first die, and its reverse.
CASES = {
    "a critical, when the hit misses": (f"{TABLES}; attack Bob roll=70", 6, "fix 6 roll=10", "fix 6 roll=70"),
    "a critical, when a sheet changes": (f"{TABLES}; attack Bob roll=70", 6, "fix 3 db=60", "fix 3 db=0"),
    "a critical, when the GM is to give it": (
        f"{TABLES}; attack Bob roll=70",
        6,
        "drop 5",
        f"fix 5 {TABLES}",
    ),
    "a reaction that is lost": ("attack Bob roll=70 dodge", 5, "insert 5 stun Bob stunned 1", "drop 6"),
    "a reaction that is taken out": ("attack Bob roll=70 dodge", 5, "fix 5 -dodge", "fix 5 dodge"),
    "a dropped attack": ("attack Bob", 5, "drop 5", "fix 5 attack Bob"),
    "an attack that is a conflict": ("attack Bob", 5, "insert 5 kill Bob", "drop 6"),
    "a check with no stun to resist": ("stun Bob downed 2; resist", 6, "drop 5", "fix 5 stun Bob downed 2"),
    "a chain that now ends at once": (
        "attack Bob roll=3,?",
        5,
        "insert 5 option attack-low=off",
        "drop 6",
    ),
    "a recovery roll after a shorter rest": (
        "end; injure Bob 20; rest days=30",
        7,
        "fix 7 days=1",
        "fix 7 days=30",
    ),
}
each_case = pytest.mark.parametrize(("lines", "step", "away", "back"), CASES.values(), ids=CASES)


@each_case
def test_a_die_that_is_no_longer_needed_is_kept_aside(lines, step, away, back):
    fight = duel(lines)
    assert draw(1) in faces(fight, step)
    fight.do(away)
    assert draw(1) not in faces(fight, step)
    assert draw(1) in faces(fight, step, "spare")


@each_case
def test_a_die_kept_aside_comes_back_and_the_engine_rolls_nothing(lines, step, away, back):
    fight = duel(lines)
    before = board(fight), faces(fight, step), draws(fight)
    fight.do(away)
    reply = fight.do(back)
    assert (board(fight), faces(fight, step), draws(fight)) == before
    assert (faces(fight, step, "spare"), warnings_about(reply, step)) == ([], [])
    assert fight.audit().ok


def test_a_die_stays_aside_through_further_corrections_and_further_play():
    fight = duel(TABLES, "attack Bob roll=70; fix 6 roll=10; check 0; fix 6 roll=20; fix 2 ob=40")
    assert (faces(fight, 6, "spare"), faces(fight, 8)) == ([draw(1)], OPEN_ROLL)
    play("drop 6; fix 3 hp=300; fix 6 attack Bob roll=80", fight=fight)
    assert (faces(fight, 6), faces(fight, 8)) == ([80, draw(1)], OPEN_ROLL)


def test_a_die_kept_aside_is_not_lent_to_another_step():
    fight = duel(TABLES, "attack Bob roll=70; next; attack Ann roll=10; fix 6 roll=10; fix 8 roll=70")
    assert (faces(fight, 6, "spare"), faces(fight, 8)) == ([draw(1)], [70, draw(2)])


def test_a_die_kept_aside_is_not_lent_to_another_purpose():
    fight = duel("attack Bob roll=70 dodge; fix 5 attack Bob roll=70 deflect")
    assert (faces(fight, 5, "spare"), faces(fight, 5)) == ([draw(1)], [*OPEN_ROLL, 70])


def test_a_die_kept_aside_is_still_there_when_the_file_is_opened_again(cli):
    for line in ("option seed=1", "add Ann hp=99", "Ann: check 0", "drop 3", "fix 3 Ann: check 0"):
        assert cli("do", "a.fight", line)[0] == 0
    assert f"roll={draw(1)}" in cli("export", "a.fight", "--format", "script")[1].split()


def test_why_shows_a_die_that_is_kept_aside():
    fight = duel(TABLES, "attack Bob roll=70")
    assert "aside" not in fight.why(6)
    assert str(draw(1)) in play("fix 6 roll=10", fight=fight).why(6).partition("aside")[2].split()


@pytest.mark.parametrize(("away", "back"), [("fix 2 ob=0", "fix 2 ob=50"), ("insert 6 kill Bob", "drop 7")])
def test_a_typed_die_comes_back_too(away, back):
    fight = duel(TABLES, "attack Bob roll=70 crit=33")
    assert 33 not in faces(play(away, fight=fight), 6)
    assert (faces(play(back, fight=fight), 6), draws(fight)) == ([70, 33], 0)


def test_the_initiative_dice_of_someone_dropped_come_back_with_them():
    fight = play("option seed=1; add Ann hp=9; add Bob hp=9; start; drop 2")
    assert (faces(fight, 4, "spare"), faces(fight, 4)) == (
        [draw(1, 10), draw(2, 10)],
        [draw(3, 10), draw(4, 10)],
    )
    assert faces(play("fix 2 add Ann hp=9", fight=fight), 4) == [draw(number, 10) for number in (1, 2, 3, 4)]


def test_a_die_that_a_step_never_had_is_the_engines_next_and_the_answer_says_so():
    fight = duel(TABLES, "attack Bob roll=10; check 0")
    (warning,) = warnings_about(fight.do("fix 2 ob=110"), 6)
    assert str(draw(2)) in warning
    assert (faces(fight, 6), faces(fight, 7)) == ([10, draw(2)], [draw(1)])
    assert faces(play("check 0", fight=fight), 9) == [draw(3)]


def test_a_reroll_gives_up_the_dice_kept_aside_too():
    fight = duel("attack Bob roll=70 dodge; fix 5 -dodge; reroll 5; fix 5 dodge")
    assert faces(fight, 5) == [draw(4), draw(5), *OPEN_ROLL]  # the fourth is 97


@pytest.mark.parametrize(("before", "cause"), [("damage Bob 1", "no dice"), ("check 0; drop 5", "dropped")])
def test_only_a_step_that_is_in_the_fight_and_has_dice_can_be_rolled_again(before, cause):
    refused(duel(before), "reroll 5", cause)
