"""An actor has the figures that Foundry would show. Maud has WS 42, S 32, T 38 and WP 40, so 13 Wounds."""

import pytest

from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import actor, as_json, item, noted, weapon

OWN = {"transferData": {"type": "document", "documentType": "Actor"}}


def read(*items, **more):
    return read_roster(as_json(actor(*items, **more)), "maud.json").combatants[0]


def effect(characteristic, amount, name="Vigour", **more):
    change = {"key": f"system.characteristics.{characteristic}.modifier", "mode": 2, "value": amount}
    return {"name": name, "changes": [change], "system": OWN} | more


def qualities(**ratings):
    return {"value": [{"name": name, "value": rating} for name, rating in ratings.items()]}


@pytest.mark.parametrize(
    ("damage", "armour", "shield"), [(1, "heavy", 30), (2, "medium", 20), (9, None, None)]
)
def test_durable_comes_off_an_items_damage_first(damage, armour, shield):
    plate = item("armour", "Plate", AP={"body": 3}, APdamage={"body": damage}, qualities=qualities(durable=1))
    pavise = weapon("Pavise", qualities=qualities(shield=3, durable=1), damageToItem={"shield": damage})
    sword = weapon("Sword", qualities=qualities(durable=1), damageToItem={"value": damage})
    combatant = read(plate, pavise, sword)
    assert (combatant.sheet.armour, combatant.sheet.shield) == (armour, shield)
    assert noted(combatant.notes, "damage") == (damage > 1)


@pytest.mark.parametrize(
    ("size", "wounds"),
    [(item("trait", "Size", specification={"value": "Enormous"}), 52), (item("talent", "Small"), 10)],
)
def test_size_counts_whether_or_not_tokens_are_resized(size, wounds):
    assert read(size, settings={"autoCalc": {"wounds": True, "size": False}}).sheet.wounds == wounds


@pytest.mark.parametrize(("disabled", "wounds"), [(False, 26), (True, 13)])
def test_a_script_that_changes_size_leaves_the_stored_wounds(disabled, wounds):
    script = {"disabled": disabled, "system": {"scriptData": [{"trigger": "calculateSize"}]}}
    swollen = item("mutation", "Swollen", [script])
    assert read(swollen, wounds=(26, 26), settings={"autoCalc": {"wounds": True}}).sheet.wounds == wounds


@pytest.mark.parametrize(("duration", "t"), [({"active": True}, 28), ({"active": False}, 38), ({}, 38)])
def test_symptoms_count_only_once_the_disease_is_active(duration, t):
    assert read(item("disease", "Marsh Ague", [effect("t", -10)], duration=duration)).sheet.t == t


def test_the_effects_of_ammunition_never_reach_its_owner():
    assert read(item("ammunition", "Barbed Arrow", [effect("s", 10)])).sheet.s == 32


@pytest.mark.parametrize(
    ("own", "excluded", "armour"),
    [({"disabled": False}, ["armour"], "medium"), ({"disabled": True}, [], None), ({}, ["armour"], None)],
)
def test_a_trait_says_itself_whether_it_is_off_unless_it_is_too_old_to(own, excluded, armour):
    trait = item("trait", "Armour", specification={"value": "2"}, **own)
    assert read(trait, excludedTraits=excluded).sheet.armour == armour


@pytest.mark.parametrize("origin", [None, "Actor.other.Item.spell", "Actor.maud.Item.belt"])
def test_an_items_effect_and_the_actors_both_apply_though_they_share_a_name(origin):
    sheet = read(item("trapping", "Belt", [effect("s", 10)]), effects=[effect("ws", 5, origin=origin)]).sheet
    assert (sheet.s, sheet.ws) == (42, 47)


def test_an_old_copy_counts_once_though_its_item_has_another_id_now():
    old = effect("s", 10, system={})
    assert (
        read(item("talent", "Brawn", [old]), effects=[old | {"origin": "Actor.a.OwnedItem.b"}]).sheet.s == 42
    )


@pytest.mark.parametrize(
    ("name", "group", "damage", "kind"),
    [
        ("Guardian Mace", "basic", "", "mace"),
        ("Old Warden", "polearm", "", "spear"),
        ("Aegis", "basic", "SB+4", "sword"),
        ("Main Gauche", "parry", "SB+2", "dagger"),
        ("Pavise", "basic", "SB+3", None),
        ("Spiked Shield", "basic", "SB+4", None),
    ],
)
def test_a_weapon_with_the_shield_quality_is_wielded_and_is_a_shield_too(name, group, damage, kind):
    sheet = read(weapon(name, group, qualities=qualities(shield=1), damage={"value": damage})).sheet
    assert (sheet.weapon, sheet.shield) == (kind, 10)


def test_a_weapon_that_is_only_named_after_a_shield_is_none():
    sheet = read(weapon("Shield Splitter Axe", qualities=qualities(hack=None))).sheet
    assert (sheet.weapon, sheet.shield) == ("sword", None)
