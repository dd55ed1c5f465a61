import pytest

from events.errors import Refusal
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import actor, as_json, item, noted, quoted, skill, weapon

STRONG = [{"key": "system.characteristics.s.initial", "mode": 2, "value": "5"}]


def read(*actors):
    return read_roster(b"\n".join(map(as_json, actors)), "actors.db").combatants


def sheet(*items, **more):
    return read(actor(*items, **more))[0].sheet


def test_a_characteristic_is_initial_plus_modifier_plus_advances():
    assert sheet().ws == 35 + 2 + 5


def test_a_skill_is_its_characteristic_plus_advances_plus_modifier():
    read_as = sheet(skill("Dodge", "ag", 10, 3), skill("Melee (Basic)", "ws", 8), skill("Heal", "int", 5))
    assert (read_as.dodge, read_as.melee, read_as.medicine) == (44, 50, 34)


def test_an_old_actor_is_read_like_a_new_one():
    old = actor(
        item("weapon", "Mace", equipped=True), item("armour", "Mail", maxAP={"body": 2}, worn={"value": True})
    )
    new = actor(weapon("Mace"), item("armour", "Mail", AP={"body": 2}, equipped={"value": True}))
    (combatant,) = read_roster(as_json(old).replace(b'"system"', b'"data"'), "old.db").combatants
    assert combatant == read(new)[0]
    assert (combatant.sheet.weapon, combatant.sheet.armour) == ("mace", "medium")


def test_the_equipped_weapon_is_wielded_with_the_skill_for_its_group():
    skills = skill("Melee (Basic)", "ws", 20), skill("Melee (Two-Handed)", "ws", 5)
    read_as = sheet(weapon("Sword", equipped=False), weapon("Old Biter", "twohanded"), *skills)
    assert (read_as.weapon, read_as.melee, read_as.skills) == ("greatsword", 62, {"two-handed": 47})


@pytest.mark.parametrize(("equipped", "bonus"), [(True, 30), (False, None)])
def test_an_equipped_shield_gives_ten_a_point(equipped, bonus):
    pavise = weapon("Pavise", equipped=equipped, qualities={"value": [{"name": "shield", "value": 3}]})
    assert sheet(pavise).shield == bonus


def test_worn_armour_and_the_armour_trait_add_up():
    jack = item("armour", "Jack", AP={"body": 1}, equipped={"value": True})
    packed = item("armour", "Plate", AP={"body": 2}, equipped={"value": False})
    assert sheet(jack, packed, item("trait", "Armour", specification={"value": "1"})).armour == "medium"


@pytest.mark.parametrize("effect", [{"changes": STRONG}, {"system": {"changes": STRONG}}])
def test_a_trait_changes_a_characteristic_unless_it_is_excluded_or_disabled(effect):
    assert sheet(item("trait", "Big", [effect])).s == 37
    assert sheet(item("trait", "Big", [effect]), excludedTraits=["big"]).s == 32
    assert sheet(item("trait", "Big", [effect | {"disabled": True}])).s == 32


def test_an_effect_that_an_old_version_copied_to_the_actor_counts_once():
    copy = {"changes": STRONG, "origin": "Actor.abc.OwnedItem.big"}
    assert sheet(item("talent", "Big", [{"changes": STRONG}]), effects=[copy]).s == 37


def test_an_effect_meant_for_a_target_leaves_its_owner_alone():
    effect = {"changes": STRONG, "system": {"transferData": {"type": "target"}}}
    assert sheet(item("spell", "Vigour", [effect])).s == 32


def test_a_scripted_talent_is_listed_and_not_applied():
    script = {"system": {"scriptData": [{"script": "this.actor.system.characteristics.s.value += 50"}]}}
    (combatant,) = read(actor(item("talent", "Mighty", [script])))
    assert combatant.sheet.s == 32
    assert noted(combatant.notes, "not applied", "'Mighty'")


def test_wounds_already_lost_are_five_hit_points_each():
    (combatant,) = read(actor(wounds=(9, 12)))
    assert (combatant.sheet.wounds, combatant.lost) == (12, 15)


def test_a_later_line_of_a_database_replaces_or_deletes_an_earlier_one():
    lines = [actor(name=name) | {"_id": key} for key, name in ["aA", "bB", "aC"]]
    assert [combatant.name for combatant in read(*lines, {"_id": "b", "$$deleted": True})] == ["C"]


def test_namesakes_are_numbered_and_a_vehicle_is_left_out():
    cart = {"name": "Cart", "type": "vehicle", "system": {"status": {}}}
    roster = read_roster(as_json([actor(), cart, actor()]), "actors.json")
    assert [combatant.name for combatant in roster.combatants] == ["Maud", "Maud 2"]
    assert quoted(roster.notes) == [["Cart"]]
    assert noted(roster.notes, "no characteristics")


def test_a_figure_that_is_no_number_is_refused_with_its_path():
    with pytest.raises(Refusal, match=r"actor 1: system\.status\.wounds\.max is 'many'"):
        read(actor(wounds=(9, "many")))
