"""What an actor's items do to its figures. Maud has WS 42, BS 30, S 32, T 38, Ag 31 and WP 40."""

import pytest

from events.errors import Refusal
from fightlog.readers.rosters.reader import read_roster
from fightlog.readers.rosters.vocabulary import translations
from tests.readers.files import actor, added, as_json, item, noted, quoted, skill, weapon
from tests.support import who

STRONG = [{"key": "system.characteristics.s.modifier", "mode": 2, "value": "10"}]
AUTOMATIC = {"settings": {"autoCalc": {"wounds": True}}}
AVERAGE = 3 + 2 * 3 + 4  # her Wounds


def read(*items, **more):
    return read_roster(as_json(actor(*items, **more)), "maud.json").combatants[0]


def maud(*items, **options):
    return who(added(as_json(actor(*items)), **options)[0], "Maud")


def trait(name, specification="", effects=(), **more):
    return item("trait", name, effects, specification={"value": specification}, **more)


def shield(rating, damage):
    qualities = {"value": [{"name": "shield", "value": rating}]}
    return weapon("Targe", qualities=qualities, damageToItem={"value": 0, "shield": damage})


def test_each_template_adds_its_characteristics_which_skills_then_build_on():
    veteran = item("template", "Veteran", characteristics={"ws": 10, "bs": None, "ag": "5"})
    combatant = read(veteran, item("template", "Chief", characteristics={"ws": 15}), skill("Dodge", "ag", 4))
    assert (combatant.sheet.ws, combatant.sheet.bs, combatant.sheet.dodge) == (42 + 25, 30, 31 + 5 + 4)
    assert {"applied 'Veteran'", "applied 'Chief'"} <= set(combatant.notes)


@pytest.mark.parametrize(
    ("attack", "total"),
    [
        (weapon("Club", skill={"value": "Melee (Flail)"}), 42 + 20),
        (weapon("Club", skill={"value": "athletics"}), 31 + 9),
        (weapon("Fists", "brawling", skill={"value": "Melee (Flail)"}), 42 + 20),
        (trait("Weapon", "4", rollable={"skill": "Melee (Flail)"}), 42 + 20),
        (trait("Weapon (Spear)", "4", rollable={"skill": "Melee (Flail)"}), 42 + 20),
        (trait("Tail", "4", rollable={"skill": "Melee (Flail)", "damage": True}), 42 + 20),
        (trait("Howl", rollable={"skill": "Athletics", "damage": False}), 42 + 3),
    ],
)
def test_a_weapon_or_a_trait_is_used_with_the_skill_that_it_names(attack, total):
    skills = skill("Melee (Basic)", "ws", 3), skill("Melee (Flail)", "ws", 20), skill("Athletics", "ag", 9)
    assert maud(attack, *skills).ob == total + 32 - 30


def test_a_weapon_trait_comes_before_a_second_attack_with_its_own_skill():
    rocks = trait("Ranged", "3", rollable={"skill": "Ranged (Throwing)"})
    assert maud(rocks, trait("Weapon", "4"), skill("Ranged (Throwing)", "bs", 30)).ob == 42 + 2


def test_a_named_skill_that_the_actor_lacks_is_listed():
    combatant = read(weapon("Sword", skill={"value": "Melee (Fencing)"}), skill("Melee (Basic)", "ws", 3))
    assert (combatant.sheet.melee, combatant.sheet.skills) == (45, None)
    assert noted(combatant.notes, "'Sword'", "'Melee (Fencing)'", "lacks")


@pytest.mark.parametrize(
    ("items", "damaged", "whole"),
    [
        ([item("armour", "Mail", AP={"body": 2}, APdamage={"body": 1, "head": 2})], "light", "medium"),
        ([item("armour", "Mail", maxAP={"body": 2}, currentAP={"body": 0})], None, "medium"),
        ([item("armour", "Mail", maxAP={"body": 2}, currentAP={"body": -1})], "medium", "medium"),
        (
            [item("armour", "Jack", AP={"body": 1}, APdamage={"body": 3}), trait("Armour", "2")],
            "medium",
            "heavy",
        ),
        ([trait("Armour", "2") | {"flags": {"wfrp4e": {"APdamage": {"body": 1}}}}], "light", "medium"),
    ],
)
def test_damage_comes_off_each_piece_of_armour_unless_it_is_added_fresh(items, damaged, whole):
    previews = [added(as_json(actor(*items)), fresh=fresh)[1][0].combatant for fresh in (False, True)]
    assert [each.sheet.armour for each in previews] == [damaged, whole]
    assert ["damage" in " ".join(each.notes) for each in previews] == [damaged != whole, False]


def test_the_shield_that_is_best_after_its_damage_counts():
    shields = shield(3, 2), shield(2, 0)
    assert (maud(shields[0]).shield, maud(*shields).shield, maud(*shields, fresh=True).shield) == (10, 20, 30)


@pytest.mark.parametrize(
    ("effect", "carried"),
    [
        ({}, 42),
        ({"system": {"transferData": {"type": "document", "equipTransfer": False}}}, 42),
        ({"system": {"transferData": {"type": "document", "equipTransfer": True}}}, 32),
        ({"flags": {"wfrp4e": {"applicationData": {"type": "document", "equipTransfer": True}}}}, 32),
        ({"flags": {"wfrp4e": {"effectApplication": "equipped"}}}, 32),
    ],
)
def test_a_carried_items_effect_applies_unless_it_must_be_equipped(effect, carried):
    packed, worn = (
        read(item("trapping", "Belt", [effect | {"changes": STRONG}], equipped=on)) for on in (0, 1)
    )
    assert (packed.sheet.s, worn.sheet.s) == (carried, 42)
    assert any("'Belt'" in note for note in packed.notes)


def test_gear_and_traits_that_give_no_figure_are_named():
    packed, helm = (
        item("armour", "Mail", AP={"body": 2}, equipped=False),
        item("armour", "Helm", AP={"head": 2}),
    )
    notched = weapon("Sword", damageToItem={"value": 1})
    notes = read(packed, helm, notched, trait("Armour", "1"), excludedTraits=["armour"]).notes
    assert quoted(notes) == [["Helm"], ["Sword"], ["Mail", "Armour"]]
    assert all(cause in note for cause, note in zip(["body", "damage", "not equipped"], notes, strict=True))


@pytest.mark.parametrize(
    ("items", "wounds"),
    [
        ([], AVERAGE),
        ([trait("Size", "Tiny")], 1),
        ([trait("Size", "Little")], 3),
        ([trait("Size", "sml")], 2 * 3 + 4),
        ([item("talent", "Small")], 2 * 3 + 4),
        ([trait("Size (Enormous)")], 4 * AVERAGE),
        ([trait("Größe", "Monströs")], 8 * AVERAGE),
        ([trait("Size", "Large", disabled=True)], AVERAGE),
        ([item("talent", "Hardy", advances={"value": 2})], AVERAGE + 2 * 3),
        ([trait("Dur à cuire"), trait("Taille", "Grande")], 2 * (AVERAGE + 3)),
        ([trait("Construct")], 3 + 2 * 3 + 3),
        ([trait("Swarm")], 5 * AVERAGE),
        ([item("template", "Brute", characteristics={"t": 10})], AVERAGE + 2),
        ([trait("Big", effects=[{"changes": STRONG}])], AVERAGE + 1),
    ],
)
def test_wounds_are_worked_out_again_from_the_bonuses_the_size_and_hardy(items, wounds):
    combatant = read(*items, wounds=(7, 7), **AUTOMATIC)
    assert (combatant.sheet.wounds, combatant.lost) == (wounds, 0)
    assert noted(combatant.notes, f"as {wounds},", "stored 7")


def test_wounds_stay_as_stored_unless_foundry_would_work_them_out():
    old = actor(wounds=(5, 7), details={"size": {"value": "lrg"}}) | {"flags": {"autoCalcWounds": True}}
    (combatant,) = read_roster(as_json(old), "old.db").combatants
    assert (combatant.sheet.wounds, combatant.lost) == (2 * AVERAGE, 2 * 5)
    assert read(wounds=(7, 7), settings={"autoCalc": {"wounds": False}}).sheet.wounds == 7


def test_a_blessing_that_is_set_to_leave_wounds_alone_does():
    offset = {"key": "system.characteristics.s.calculationBonusModifier", "mode": 2, "value": "-1"}
    sheet = read(effects=[{"name": "Might", "changes": [*STRONG, offset]}], **AUTOMATIC).sheet
    assert (sheet.s, sheet.wounds) == (42, AVERAGE)


@pytest.mark.parametrize(
    ("doubtful", "why"),
    [
        (trait("Size", "Vast"), "size 'Vast'"),
        (
            trait("Coriaceo", effects=[{"system": {"scriptData": [{"trigger": "preWoundCalc"}]}}]),
            "script of 'Coriaceo'",
        ),
    ],
)
def test_wounds_that_cannot_be_worked_out_stay_as_stored_with_a_note(doubtful, why):
    combatant = read(doubtful, wounds=(30, 30), **AUTOMATIC)
    assert combatant.sheet.wounds == 30
    assert noted(combatant.notes, "stored 30", why)


@pytest.mark.parametrize(
    "names",
    [
        "Corps à corps (Armes d’hast); Esquive; Résistance; Hallebarde; Dague; Armure; Peur",
        "Nahkampf (Stangenwaffen); Ausweichen; Ausdauer; Hellebarde; Dolch; Rüstung; Angst",
        "Cuerpo a Cuerpo (Armas de asta); Esquivar; Aguante; Alabarda; Daga; Armadura; Miedo",
        "BRON BIALA (Drzewcowa); Unik; Odporność; Halabarda; Sztylet; Pancerz; Strach",
    ],
)
def test_translated_items_give_the_same_figures_as_english_ones(names):
    def imported(melee, dodge, endurance, halberd, dagger, armour, fear):
        skills = skill(melee, "ws", 20), skill(dodge, "ag", 10), skill(endurance, "t", 5)
        gear = weapon(dagger), weapon(halberd, "polearm"), trait(armour, "2"), trait(fear, "1")
        return added(as_json(actor(*skills, *gear)), talents=True)[1][0].combatant

    english = imported("Melee (Polearm)", "Dodge", "Endurance", "Halberd", "Dagger", "Armour", "Fear")
    combatant = imported(*names.split("; "))
    assert (combatant.sheet, combatant.marks[0].inflicts) == (english.sheet, english.marks[0].inflicts)
    assert (english.sheet.melee, english.sheet.dodge, english.sheet.armour) == (62, 41, "medium")
    assert english.marks[0].inflicts


def test_in_another_language_it_says_that_no_skill_is_recognised_and_knows_melee_by_its_characteristic():
    combatant = read(skill("Mischia (Base)", "ws", 8), skill("Schivare", "ag", 10))
    assert (combatant.sheet.melee, combatant.sheet.dodge) == (50, None)
    assert noted(combatant.notes, "recognised", "'Mischia (Base)', 'Schivare'")


@pytest.mark.parametrize("section", ["lists", "skills", "traits", "gear"])
def test_no_translated_name_has_two_meanings(section):
    for words in translations.LANGUAGES.values():
        for english, names in words.get(section, {}).items():
            assert {translations.lookup(name, section) for name in names} == {english}


def test_an_item_of_a_type_that_a_module_added_is_named():
    assert noted(read(item("dwarfs.rune", "Rune")).notes, "'Rune'", "unknown type")


def test_an_actor_whose_items_are_elsewhere_is_told_so():
    with pytest.raises(Refusal, match=r"of 'Maud' are in other files.*Export Data"):
        read("k3Jd8s0aPq1xYz77")


@pytest.mark.parametrize(
    ("data", "source"),
    [
        (b"\0\1" + bytes.fromhex("57fb808b247547db"), "upload"),
        (b"\0", "000005.ldb"),
        (b"", "npcs/000003.log"),
    ],
)
def test_a_packs_file_gets_the_advice_to_use_export_data(data, source):
    with pytest.raises(Refusal, match="Export Data"):
        read_roster(data, source)


def test_actors_with_too_many_items_are_refused():
    with pytest.raises(Refusal, match="limit of 50,000 skills, talents and items"):
        read(*[{"type": "money"}] * 50_001)


@pytest.mark.parametrize(("name", "value"), [("Armour 2", ""), ("Armour (2)", ""), ("Rüstung 2", "2")])
def test_an_armour_trait_may_have_its_rating_in_its_name(name, value):
    combatant = read(trait(name, value))
    assert (combatant.sheet.armour, combatant.marks) == ("medium", ())


def test_a_shields_qualities_may_be_text():
    assert read(weapon("Pavise", qualities={"value": "Defensive, Shield 3"})).sheet.shield == 30


def test_a_weapon_group_that_is_not_recognised_is_named():
    notes = read(skill("Nahkampf (Lange Stiele)", "ws", 20), skill("Nahkampf (Standard)", "ws", 5)).notes
    assert noted(notes, "weapon group", "'Nahkampf (Lange Stiele)'")


def test_injuries_and_mutations_with_no_effects_are_named():
    notes = read(item("injury", "Torn Knee"), item("mutation", "Bark Skin")).notes
    assert "not applied: 'Torn Knee', 'Bark Skin'" in notes


def test_wounds_left_that_exceed_a_stale_maximum_count_from_the_true_one():
    data = actor(trait("Size", "Large"))
    data["system"] |= AUTOMATIC | {"status": {"wounds": {"value": 20, "max": AVERAGE}}}
    assert read_roster(as_json(data), "maud.json").combatants[0].lost == (2 * AVERAGE - 20) * 5
