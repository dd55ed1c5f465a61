"""The library: what is saved in it, and what another fight gets from it."""

import json

import pytest

from fightlog import Fight
from tests.support import has, play, state_of, who

TROLL = """
preset Stench rolls=-10 rounds=2
weapon club hands=1 critical=crush bonus=15 inflicts=Stench
ability vomit attack=puncture uses=1
add Troll side=foes hp=150 ob=60 db=10 weapon=club knows=vomit
mark Troll Regenerate hp=3 lasting
"""
FORD = """
add Goblin count=3 side=foes hp=2d10 ob=40 db=0 encounter=ford
zone bank encounter=ford party; zone water next=bank rough encounter=ford; revise ford Goblin zone=water
"""


def played(path, *parts):
    with Fight.open(path) as fight:
        return state_of(play(*parts, fight=fight))


def board_of(path, name):
    with Fight.open(path) as fight:
        return who(fight, name)


@pytest.fixture
def ok(cli):
    def run(*arguments):
        status, said, errors = cli(*arguments)
        assert status == 0, errors
        return said

    return run


def test_a_combatant_is_saved_unhurt_with_all_that_it_uses(ok):
    played("a.fight", TROLL, "weapon unused bonus=1; damage Troll 100; injure Troll 20; mark Troll Blessed")
    assert has(ok("library", "add", "a.fight", "tro"), "not Blessed")
    ok("roster", "b.fight", "library", "--talents")
    troll, state = board_of("b.fight", "Troll"), played("b.fight")
    assert (troll.hp, troll.ob, troll.injuries, [each.name for each in troll.marks]) == (
        150,
        75,
        [],
        ["Regenerate"],
    )
    assert state.combatants["Troll"].marks[0].hp == 3
    assert (list(state.weapons), list(state.presets), list(state.abilities)) == (
        ["club"],
        ["stench"],
        ["vomit"],
    )


def test_an_encounter_is_saved_with_its_field_and_its_dice_unrolled(ok):
    before = played("a.fight", FORD).encounters["ford"]
    ok("library", "add", "a.fight", "ford")
    ok("roster", "b.fight", "library", "--encounter", "ford")
    assert played("b.fight").encounters["ford"] == before
    assert before.members[0].sheet.hp == "2d10"


def test_a_kind_is_picked_from_the_library_in_any_number_for_the_board_or_an_encounter(ok):
    played("a.fight", TROLL, FORD)
    ok("library", "add", "a.fight", "Troll", "ford")
    ok("roster", "b.fight", "library", "--pick", "Troll:2", "--pick", "Goblin")
    ok("roster", "b.fight", "library", "--pick", "Troll", "--encounter", "cave")
    state = played("b.fight")
    assert list(state.combatants) == ["Troll1", "Troll2", "Goblin"]
    assert {name: [each.name for each in one.members] for name, one in state.encounters.items()} == {
        "cave": ["Troll"]
    }


def test_one_of_a_mob_stands_for_its_kind(ok):
    played("a.fight", "add Rat count=3 side=foes hp=10 alias=Shape")
    ok("library", "add", "a.fight", "rat")
    ok("roster", "b.fight", "library")
    assert board_of("b.fight", "Rat").alias == "Shape"


def test_a_new_file_begins_with_the_latest_house_rules_that_were_saved_but_not_the_seed(ok):
    played("a.fight", "option hurt-at=90 wounded-at=80 flank=25 party=us; weapon flail bonus=5 magic")
    played("b.fight", "option hurt-at=60 stunned-bonus=30 seed=hush; weapon flail bonus=9")
    ok("library", "add", "a.fight", "rules")
    assert has(ok("library", "add", "b.fight", "rules"), "weapon flail", "now")
    ok("new", "c.fight", "--like", "library")
    state = played("c.fight")
    assert {key: value for key, value in state.options.items() if value} == {
        "hurt-at": "60",
        "stunned-bonus": "30",
    }
    assert state.weapons == played("b.fight").weapons


def test_a_weapons_tables_and_traits_and_the_modules_sheets_go_along(ok, tmp_path):
    (tmp_path / "heat.csv").write_text(ok("tables", "--write", "slash"), "utf-8")
    ok("tables", "a.fight", "heat.csv", "--critical", "heat")
    modules = "option gritty=on armoury=on"
    played("a.fight", modules, "weapon brand critical=heat; traits brand sunder; add Imp hp=20 weapon=brand")
    played("a.fight", "grit Imp luck=9; luck Imp; wear Imp plate")
    ok("library", "add", "a.fight", "Imp")
    assert json.loads(ok("library", "list", "--json"))["options"] == {}
    played("b.fight", modules)
    ok("roster", "b.fight", "library")
    assert board_of("b.fight", "Imp").conditions == ["Luck 9/9", "plate (2 pips)"]
    assert (
        "heat"
        in played("b.fight", "add Bo hp=50 armour=heavy; start Imp Bo; sunder Bo roll=9").critical_tables
    )
    said = ok("roster", "c.fight", "library")
    assert has(said, "traits", "brand", "left out")
    assert has(said, "armoury sheet", "option armoury is on")


def test_a_fight_keeps_its_own_weapon_and_preset_and_is_told_so(ok):
    played("a.fight", TROLL)
    ok("library", "add", "a.fight", "Troll")
    before = played("b.fight", "preset Stench ob=-5; weapon club bonus=1")
    said, after = ok("roster", "b.fight", "library"), played("b.fight")
    assert (after.weapons, after.presets) == (before.weapons, before.presets)
    assert has(said, "club", "stays")
    assert has(said, "preset", "stench", "left out")


def test_saving_again_replaces_and_the_library_is_a_fight_file_that_can_undo_it(ok, data_folder):
    played("a.fight", TROLL)
    ok("library", "add", "a.fight", "Troll")
    played("a.fight", "edit Troll hp=90")
    assert has(ok("library", "add", "a.fight", "Troll"), "in place of")
    ok("roster", "b.fight", "library")
    ok("do", data_folder / "library.fight", "undo")
    ok("roster", "c.fight", "library")
    assert [board_of(each, "Troll").hp for each in ("b.fight", "c.fight")] == [90, 150]
    ok("audit", data_folder / "library.fight")


def test_what_is_removed_is_no_longer_listed(ok):
    played("a.fight", TROLL, FORD)
    ok("library", "add", "a.fight", "Troll", "ford")
    assert has(ok("library"), "Combatants", "Troll")
    ok("library", "remove", "troll")
    held = json.loads(ok("library", "list", "--json"))
    assert (held["combatants"], held["encounters"]) == ([], ["ford"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("library", "add", "a.fight", "Troll", "Trol1x"), "Did you mean Troll"),
        (("library", "add", "none.fight", "Troll"), "There is no file"),
        (("library", "remove", "Troll"), "library is empty"),
        (("roster", "b.fight", "library"), "library is empty"),
        (("new", "b.fight", "--like", "library"), "library is empty"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_nothing_is_written(
    cli, arguments, cause, data_folder, tmp_path
):
    played("a.fight", TROLL)
    status, _, errors = cli(*arguments)
    assert (status, cause in errors) == (1, True), errors
    assert not (data_folder / "library.fight").exists()
    assert not (tmp_path / "b.fight").exists()


def test_a_combatant_is_saved_with_the_gear_ammunition_and_fate_that_it_was_last_given(ok):
    state = played(
        "a.fight",
        "option gritty=on criticals=manual; add Ada hp=70 ob=90 fate=3 weapon=maul",
        "add Bowman hp=400 ranged-ob=60 ob=20 weapon=bow ammo=5 armour=heavy; edit Bowman ammo=10",
        "start Ada Bowman; sunder Bowman roll=95; next; attack Ada roll=20; next; next; wield dagger",
        "damage Ada 200; fate Ada; edit Bowman db=7; rename Bowman Archer",
    )
    worn = state.combatants["Archer"]
    assert (worn.sheet.armour, worn.sheet.ammo, worn.weapon) == ("medium", 9, "dagger")
    ok("library", "add", "a.fight", "Ada", "Archer")
    ok("roster", "b.fight", "library")
    ada, archer = (each.sheet for each in played("b.fight").combatants.values())
    assert (ada.fate, archer.armour, archer.ammo, archer.weapon, archer.db) == (3, "heavy", 10, "bow", 7)


def test_a_swordsman_who_was_given_a_bow_shoots_no_better_for_being_saved(ok):
    played("a.fight", "add Guard hp=20 ob=60; edit Guard weapon=bow")
    ok("library", "add", "a.fight", "Guard")
    ok("roster", "b.fight", "library")
    assert board_of("b.fight", "Guard").ob == board_of("a.fight", "Guard").ob == 30


SPIDER = """
weapon sword bonus=15; preset Poisoned hp=-9; weapon fangs inflicts=Poisoned
add Spider hp=20 weapon=fangs; add Guard hp=20
"""


def test_what_a_combatant_uses_of_our_own_weapons_and_presets_is_no_house_rule(ok):
    played("a.fight", SPIDER)
    ok("library", "add", "a.fight", "Spider", "Guard")
    ok("new", "b.fight", "--like", "library")
    assert has(ok("roster", "c.fight", "library", "--pick", "Spider"), "preset", "poisoned", "for everyone")
    assert (list(played("b.fight").weapons), played("b.fight").presets) == (["fangs"], {})
    assert played("c.fight").presets == played("a.fight").presets


def test_saving_a_combatant_leaves_the_house_rules_as_they_are_and_says_so(ok):
    played("a.fight", SPIDER)
    rules = played("b.fight", "weapon sword bonus=5")
    ok("library", "add", "b.fight", "rules")
    assert has(ok("library", "add", "a.fight", "Guard"), "weapon sword", "stays")
    ok("new", "c.fight", "--like", "library")
    assert played("c.fight").weapons == rules.weapons


def test_saving_the_rules_again_takes_away_what_they_no_longer_change(ok, tmp_path, data_folder):
    (tmp_path / "slash.csv").write_text(ok("tables", "--write", "crush"), "utf-8")
    played("a.fight", SPIDER)
    ok("tables", "a.fight", "slash.csv", "--critical", "slash")
    played("b.fight", "option flank=25")
    for saved, new in (("a.fight", "c.fight"), ("b.fight", "d.fight")):
        ok("library", "add", saved, "rules")
        ok("do", data_folder / "library.fight", "weapon maul bonus=1")
        ok("new", new, "--like", "library")
    first, second = played("c.fight"), played("d.fight")
    assert ([*first.weapons], [*first.presets], [*first.critical_tables]) == (
        ["sword", "fangs", "maul"],
        ["poisoned"],
        ["slash"],
    )
    assert ([*second.weapons], second.presets, second.critical_tables) == (["fangs", "maul"], {}, {})


def test_a_new_file_gets_no_weapons_of_a_module_that_is_off(ok):
    played(
        "a.fight", "option gritty=on; weapon flail bonus=5; traits flail sunder", "add Orc hp=9 weapon=flail"
    )
    played("b.fight", "weapon halberd hands=2")
    ok("library", "add", "a.fight", "Orc")
    ok("library", "add", "b.fight", "rules")
    ok("new", "c.fight", "--like", "library")
    assert sorted(played("c.fight").weapons) == ["flail", "halberd"]


def test_a_name_that_is_both_a_combatants_and_an_encounters_saves_both(ok):
    played("a.fight", FORD, "add ford hp=9")
    ok("library", "add", "a.fight", "ford")
    held = json.loads(ok("library", "list", "--json"))
    assert (held["combatants"], held["encounters"]) == (["ford"], ["ford"])


@pytest.mark.parametrize(
    ("lines", "name", "cause"),
    [
        ("add Eel hp=5 encounter=ford; add Eel hp=50 encounter=deep", "Eel", "not the same in ford and deep"),
        ('add Eel hp=5 encounter="(combatants)"', "(combatants)", "something else"),
    ],
)
def test_what_could_be_taken_for_another_is_not_saved(cli, lines, name, cause):
    played("a.fight", lines)
    status, _, errors = cli("library", "add", "a.fight", name)
    assert (status, cause in errors) == (1, True), errors
