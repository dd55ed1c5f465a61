"""The board says who is next, what each fights with, and how a shield has been used."""

import pytest

from projections.board.rows import rows
from tests.groups.scene import mob
from tests.support import duel, has, who


@pytest.mark.parametrize(
    ("lines", "coming"),
    [
        ("", "Goblin1"),
        ("damage Goblin1 20; leave Goblin2", "Goblin3"),
        ("next Bo", "Ada"),
        ("damage Ada 100; next Bo", "Ada"),  # a hero who is down still has a turn
        ("order Bo goblins Ada; next Bo", "Bo"),
        ("edit Ada turns=2; next Bo; next; next Bo", "Ada"),
    ],
)
def test_who_is_next_is_who_gets_the_turn(lines, coming):
    fight = mob(lines)
    assert fight.status().next == coming
    fight.do("next standing")
    assert fight.status().active == coming


def test_nobody_is_next_while_the_order_is_yet_to_be_rolled():
    fight = duel("end; start", options="initiative=each-round")
    assert fight.status().next == fight.status().order[1]
    fight.do("next")
    assert fight.status().next is None
    fight.do("end")
    assert fight.status().next is None


def test_the_terminal_marks_who_is_next_and_names_the_gear(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    text = duel(b="weapon=mace armour=light attacks=2").do("status").text
    assert has(text, "▷", "Bob", "mace ×2", "light armour")


def test_a_row_has_the_weapon_the_attacks_the_armour_and_the_shield_but_no_foes_for_the_players():
    fight = duel(b="weapon=mace armour=light attacks=2 shield=20")
    assert [each.gear for each in rows(fight.status())] == ["sword", "mace ×2, light armour, shield 20"]
    assert [each.gear for each in rows(fight.players_status())] == ["sword", ""]


@pytest.mark.parametrize(
    ("weapon", "label"), [("sword", "shield spent"), ("bow", "shield up against missiles")]
)
def test_a_shield_that_still_serves_is_told_from_one_that_is_spent(weapon, label):
    fight = duel("attack Bob total=0 shield", a=f"weapon={weapon}", b="shield=20")
    assert who(fight, "Bob").conditions == [label]


def test_a_shield_that_is_up_is_offered_as_raised_against_the_next_arrow():
    def offered(fight):
        return fight.screen().view().turn.attacks[0].targets[0].defences

    fight = duel("add Cy side=heroes hp=9 weapon=bow after=Ann", a="weapon=bow", b="shield=20")
    assert (offered(fight).shield, offered(fight).is_raised) == (20, False)
    fight.run("attack Bob total=0 shield\nnext")
    assert (offered(fight).shield, offered(fight).is_raised) == (20, True)


def test_the_turn_counts_the_attacks_that_are_left_once_one_is_made():
    fight, left = duel(a="attacks=3"), []
    for _ in range(3):
        left.append(fight.screen().view().turn.attacks_left)
        fight.do("attack Bob total=0")
    assert [*left, fight.screen().view().turn.attacks_left] == [0, 2, 1, 0]
