"""`why` cites only the entries that really set a figure, and says what cancelled a critical."""

import re

import pytest

from tests.support import duel, has, play

SHEETS = "option criticals=manual; add Ann hp=99 ws=50 s=40;"
SHEETS += "add Bob hp=200 db=10 armour=light shield=20; start Ann Bob"


def cited(fight, label, entry=None):
    """The entries on the row with this label, in the explanation of the latest entry."""
    text = fight.why(entry or fight.status().entry)
    (row,) = (line for line in text.splitlines() if re.match(rf" +[+−]\d+ +{label}  ", line))
    found = re.search(r"entr(?:y|ies) ([0-9, and]+)", row)
    return [int(number) for number in re.findall(r"\d+", found[1])] if found else []


@pytest.mark.parametrize(
    ("edits", "label", "entries"),
    [
        ("edit Ann t=50; edit Ann hidden; edit Ann bs=70", "OB", [2]),
        ("edit Ann ws=50", "OB", [2]),
        ("edit Ann melee=70", "OB", [2, 5]),  # its Strength is still as it was added
        ("edit Ann melee=70; edit Ann s=45", "OB", [5, 6]),
        ("edit Ann melee=70; edit Ann ob=80; edit Ann ws=60", "OB", [6]),
        ("edit Bob dodge=90; edit Bob hp=300", "DB", [3]),
        ("edit Bob db=5; edit Bob armour=medium", "DB", [5]),
        ("edit Bob db=5; edit Bob armour=medium", "medium armour", [6]),
        ("edit Bob shield=25; edit Bob db=5", "shield", [5]),
        ("option flank=20; option flank=20 rear=40", "flank", [5]),
    ],
)
def test_only_the_edits_that_a_figure_depends_on_are_cited(edits, label, entries):
    assert cited(play(SHEETS, edits, "attack Bob roll=95 shield flank"), label) == entries


def test_an_injury_cites_what_gave_it_and_what_still_eases_it():
    fight = duel("end; injure Bob 40 at=leg; Ann: aid Bob roll=90; heal Bob magic; ease Bob 5")  # 5 to 9
    assert cited(play("Bob: check 0 roll=50", fight=fight), "leg injury") == [6, 7, 9]
    assert cited(play("aggravate Bob; Bob: check 0 roll=50", fight=fight), "leg injury") == [6, 9]


def test_of_two_injuries_in_one_place_the_one_that_counted_is_cited():
    fight = duel("injure Ann 10 at=leg; injure Ann 20 at=leg; check 0 roll=50 exempt=1")
    assert cited(fight, "leg injury") == [6]


def test_a_gritty_score_cites_what_set_that_score_and_what_has_spent_it():
    fight = duel(
        "grit Ann luck=9; grit Ann willpower=8; luck Ann roll=50; luck Ann roll=50", options="gritty=on"
    )
    assert cited(fight, "Luck") == [6, 8]


def test_a_recovery_roll_names_its_injury_and_the_entry_that_gave_it():
    fight = play("add Bob hp=99; injure Bob 400 at=arm; injure Bob 20 at=leg; rest days=30 roll=50")
    assert cited(fight, "leg injury") == [3]


@pytest.mark.parametrize(
    ("armour", "line", "by"),
    [
        ("severity", "attack Bob roll=75", "light armour"),
        ("damage", "attack Bob roll=75", "light armour"),
        # The block comes to 176, and so takes 76 off. 151 + 60 − 10 − 76, less 10 for armour as DB, is 115.
        (
            "db",
            "attack Bob total=151 block=86 react-skill=100",
            "block",
        ),
    ],
)
def test_why_says_what_cancelled_a_critical(armour, line, by):
    fight = play(SHEETS, f"option armour={armour}", "edit Ann ob=50" if armour != "db" else "", line)
    assert has(fight.why(fight.status().entry), "A critical", 15, "cancelled", by)


@pytest.mark.parametrize("line", ["attack Bob roll=55", "attack Bob roll=95"])
def test_nothing_is_called_cancelled_that_was_too_weak_or_that_was_scored(line):
    assert "cancelled" not in play(SHEETS, line).why(5)
