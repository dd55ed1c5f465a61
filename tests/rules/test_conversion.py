import pytest

from tests.support import duel, play, refused, who

PEOPLES = [
    ("ws=30 bs=30 s=30 t=30 ag=30", 0, 30, 30, 30),
    ("ws=20 bs=40 s=20 t=30 ag=30", 0, 10, 40, 40),
    ("ws=40 bs=30 s=30 t=40 ag=20", 0, 40, 20, 30),
    ("ws=40 bs=40 s=30 t=30 ag=40", 10, 40, 50, 40),
    ("t=40 ag=40 dodge=50 melee=55 ranged=45", 30, 55, 55, 45),
]


@pytest.mark.parametrize(("sheet", "db", "melee", "ranged", "without_agility"), PEOPLES)
def test_a_warhammer_sheet_converts_by_the_formulas(sheet, db, melee, ranged, without_agility):
    fight = play(f"add Ann wounds=12 {sheet}; add Bow wounds=12 weapon=bow {sheet}")
    assert (who(fight, "Ann").max_hp, who(fight, "Ann").db, who(fight, "Ann").ob) == (60, db, melee)
    assert who(play("option ranged-ob=agility", fight=fight), "Bow").ob == ranged
    assert who(play("option ranged-ob=weapon", fight=fight), "Bow").ob == without_agility


def test_a_weapons_bonus_adds_to_a_figure_given_directly():
    assert who(play("add Ann hp=10 ranged-ob=40 weapon=crossbow"), "Ann").ob == 70


def test_the_unarmed_use_brawling():
    assert who(play("add Ann hp=10 melee=70 brawling=45 s=40 weapon=unarmed"), "Ann").ob == 55


@pytest.mark.parametrize(
    ("at", "armour"), [(4, "none"), (5, "light"), (9, "light"), (10, "medium"), (14, "medium"), (15, "heavy")]
)
def test_an_armour_type_gives_the_tier(at, armour):
    assert who(play(f"add Ann hp=10 at={at}"), "Ann").armour == armour


def test_hit_points_must_be_given_and_names_be_unique():
    fight = play("add Goblin count=2 hp=10")
    assert [each.name for each in fight.status().combatants] == ["Goblin1", "Goblin2"]
    refused(fight, "add Orc ob=40", "no-hit-points")
    refused(fight, "add Orc hp=0", "from 1")
    refused(fight, "add goblin1 hp=5", "already")


def test_an_edit_keeps_the_hit_points_already_lost():
    assert who(duel("damage Bob 30; edit Bob hp=100"), "Bob").hp == 70
