"""Ann's total is 100 in each attack, so more OB makes each miss a deadly hit."""

import pytest

from fightlog import Fight
from tests.support import duel, has, play


@pytest.fixture
def fight(tmp_path):
    """Entries 5 to 44 attack a Rat each, and 45 to 54 heal the first ten."""
    with Fight.open(tmp_path / "a.fight") as fight:
        yield play(
            "option criticals=manual death=hits",
            "add Ann side=heroes hp=50 ob=50; add Rat count=40 hp=1 db=0; start Ann",
            *(f"attack Rat{number} total=50 force" for number in range(1, 41)),
            *(f"heal Rat{number} 1" for number in range(1, 11)),
            fight=fight,
        )


def test_a_long_answer_says_what_flipped_the_conflicts_by_cause_who_ends_differently_and_where_the_rest_is(
    fight,
):
    lines = [line.strip() for line in fight.do("fix 2 ob=59").lines]
    assert len(lines) < 30
    assert has(" ".join(lines[2:5]), "50 entries", "flip", "Entry 5", "Rat1", 100, "near miss", 109, "hit", 9)
    for facts in (
        ("36 more",),
        ("Entry 5", "Rat1", "dead"),
        ("!", 10, "conflicts"),
        (*range(45, 50), "5 more", "Rat1", "dead"),
        ("Ann", "OB 50", "OB 59"),
    ):
        assert any(has(line, *facts) for line in lines), facts
    assert "`why 55`" in lines[-1]


def test_why_on_the_correction_names_every_entry_that_it_changed(fight):
    told = play("fix 2 ob=59", fight=fight).why(55)
    assert all(f"Entry {number}," in told for number in range(5, 55))


def test_a_dry_run_can_be_seen_in_full_and_an_undo_is_summarised_too(fight, cli):
    assert "Entry 44," not in cli("do", "a.fight", "--dry-run", "fix 2 ob=59")[1]
    assert "Entry 44," in cli("do", "a.fight", "--dry-run", "--full", "fix 2 ob=59")[1]
    assert len(play("fix 2 ob=59", fight=fight).do("undo").lines) < 10


def test_a_short_answer_is_given_whole():
    assert "`why" not in duel("attack Bob total=50").do("fix 2 ob=59").text


def test_a_board_shows_the_first_conflicts_and_counts_the_rest(fight):
    play("fix 2 ob=59", fight=fight)
    shown = fight.do("status").text
    assert (shown.count("Conflict at entry"), "5 more conflicts, at entries 50, 51" in shown) == (5, True)
    assert fight.do("status all").text.count("Conflict at entry") == len(fight.status().conflicts) == 10
