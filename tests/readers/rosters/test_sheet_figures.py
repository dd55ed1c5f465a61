"""Advances and OBs in a spreadsheet."""

import pytest

from events.errors import Refusal
from tests.readers.files import added, noted, xlsx


def row(headings, cells):
    return added(f"Name,HP,{headings}\nUlla,30,{cells}\n")[1][0]


@pytest.mark.parametrize("plus", ["+", "'+", "＋", "+ "])
def test_a_plus_sign_under_a_skill_is_advances_wherever_its_characteristic_stands(plus):
    sheet = row("Melee,Heal,Cool,Melee (Polearm),WS,Int,WP", f"{plus}10,{plus}5,{plus}7,{plus}15,42,28,36")
    assert (sheet.combatant.sheet.melee, sheet.combatant.sheet.medicine) == (42 + 10, 28 + 5)
    assert sheet.combatant.sheet.skills == {"cool": 36 + 7, "polearm": 42 + 15}
    assert noted(sheet.combatant.notes, "Melee +10", "advances", "52")


@pytest.mark.parametrize(
    "data",
    [xlsx(Cast=[["Name", "HP", "Dodge"], ["Ulla", 30, "+5"]]), '[{"name": "Ulla", "hp": 30, "dodge": "+5"}]'],
)
def test_advances_on_a_characteristic_that_is_not_given_add_to_thirty(data):
    assert added(data)[1][0].combatant.sheet.dodge == 35


def test_a_plus_sign_under_an_ob_or_a_db_is_only_its_sign():
    figures = row("WS,OB,DB", "42,+55,+15").figures
    assert (figures.ob, figures.db) == (55, 15)


def test_a_total_and_advances_for_one_skill_disagree():
    with pytest.raises(Refusal, match="disagrees"):
        row("Dodge,Dodge skill", "+40,40")


@pytest.mark.parametrize("headings", ["OB melee,OB missile", "OB (Melee),ob_ranged", "Melee OB,Missile OB"])
@pytest.mark.parametrize(("weapon", "ob"), [("sword", 70), ("bow", 45)])
def test_the_melee_and_the_missile_ob_each_serve_their_own_weapons(headings, weapon, ob):
    assert row(f"{headings},Weapon", f"70,45,{weapon}").figures.ob == ob


@pytest.mark.parametrize("weapon", ["Longbow", "crossbow", "javelin", "none", "mace"])
def test_a_lone_ob_is_for_the_weapon_in_hand(weapon):
    preview = row("OB,Weapon", f"65,{weapon}")
    assert preview.figures.ob == 65
    assert not any("OB" in note for note in preview.combatant.notes)


@pytest.mark.parametrize(
    ("headings", "cells", "facts"),
    [
        ("OB,BS,Weapon", "65,45,bow", ["melee OB", "'OB ranged'"]),
        ("OB missile", "65", ["ranged OB", "'OB melee'"]),
        ("WS,Melee", "42,10", ["Melee 10", "below", "+10"]),
        ("WS", "+10", ["WS '+10'", "whole score"]),
        ("Weapon", "Sword and shield", ["'Sword and shield'", "Shield heading"]),
        ("Armour,Traits", "light,Armour 3", ["ignored", "'Armour 3'"]),
    ],
)
def test_whatever_could_have_changed_a_figure_and_did_not_is_named(headings, cells, facts):
    assert noted(row(headings, cells).combatant.notes, *facts)


def test_layers_of_armour_in_a_cell_add():
    assert row("Armour", "leather + mail").figures.armour == "heavy"


def test_the_short_rule_of_a_markdown_table_is_nobody():
    _, previews = added("| Name | HP |\n|:-:|:-:|\n| Ulla | 30 |\n")
    assert [each.combatant.name for each in previews] == ["Ulla"]


def test_a_shield_among_the_armour_is_named():
    notes = row("Armour", '"Mail Coat, Shield"').combatant.notes
    assert noted(notes, "'Mail Coat, Shield'", "Shield heading")


def test_gear_may_be_translated():
    sheet = row("Weapon,Armour", "Speer,Cotte de mailles").combatant.sheet
    assert (sheet.weapon, sheet.armour) == ("spear", "medium")


@pytest.mark.parametrize("key", ["rank", "times", "timesTaken"])
def test_a_talents_rank_counts_under_any_of_its_keys(key):
    data = f'{{"name": "Ulla", "s": 30, "t": 40, "wp": 30, "talents": [{{"name": "Hardy", "{key}": 2}}]}}'
    assert added(data)[1][0].combatant.sheet.wounds == 3 + 2 * 4 + 3 + 2 * 4


def test_2h_in_an_ob_is_two_handed():
    assert row("OB", "2H sword 80").combatant.sheet.weapon == "greatsword"
