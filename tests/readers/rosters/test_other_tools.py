"""Spreadsheets and JSON as Rolemaster's lists, character builders and other programs write them."""

import pytest

from events.errors import Refusal
from tests.readers.files import added, as_json, delimited, noted

ROLEMASTER = {"name": "Ulla", "hits": 44, "armourType": 10, "defensiveBonus": 15}
PLAIN = {"WS": 42, "S": 34, "T": 45, "Ag": 33, "WP": 28}
WOUNDS = 3 + 2 * 4 + 2


def record(keys):
    return added(as_json(keys))[1][0]


def row(keys):
    return added(delimited([keys, keys.values()]))[1][0]


@pytest.mark.parametrize(
    ("keys", "weapon"),
    [
        ({"weapon": "Falchion", "skills": {"falchion": 72, "swim": 90}}, "sword"),
        ({"weapon": "Estoc", "skills": {"estoc": 72, "dagger": 90}}, "sword"),
        ({"weapon": "Mace", "strength": 95, "skills": "Mace 72, Climb 20"}, "mace"),
        ({"skills": {"dagger": 30, "war_hammer": 72}}, "maul"),
        ({"skills": [{"skillId": "short-sword", "ranks": 8, "totalBonus": 72}]}, "sword"),
        ({"equipment": ["Rope", "Spear"], "skills": [{"name": "Spear", "rank": 9, "bonus": 72}]}, "spear"),
        ({"equipment": {"mainHand": "club"}, "skills": {"club": 72, "spear": 80}}, "mace"),
        (
            {
                "items": [{"id": "axe", "slot": "belt"}, {"id": "long-bow", "slot": "mainHand"}],
                "skills": {"axe": 40, "long-bow": 72},
            },
            "bow",
        ),
        (
            {
                "inventory": [{"name": "Axe", "equipped": False}, {"name": "Dirk", "equipped": True}],
                "skills": {"axe": 40, "dirk": 72},
            },
            "dagger",
        ),
        ({"weapons": [{"name": "Spear", "ob": 72}, {"name": "Axe", "ob": 40}]}, "spear"),
        ({"weapons": [{"name": "Longbow", "ob": 72}, {"name": "Axe", "ob": 40}]}, "bow"),
        ({"weapon": {"name": "Cudgel", "offensiveBonus": 72, "bonus": 5}}, "mace"),
        ({"weapons": {"Spear": 72}}, "spear"),
        ({"weapon": "spear", "ob": 72, "items": [{"name": "Knife", "type": "weapon"}]}, "spear"),
        ({"ob": 72, "items": [{"name": name, "type": "weapon"} for name in ("Knife", "Club")]}, "mace"),
        ({"skills": {"mace": 72, "armor": 45}}, "mace"),
        ({"weapon": "spear", "weaponSkills": {"spear": 72}}, "spear"),
        ({"offensiveBonus": {"melee": 72, "missile": 30}}, "sword"),
        ({"items": [{"id": "estoc", "type": "weapon"}], "skills": {"estoc": 72, "bow": 80}}, "sword"),
        (
            {
                "items": [{"name": "Biter", "type": "weapon", "skill": "mace"}],
                "skills": {"mace": 72, "bow": 80},
            },
            "mace",
        ),
        ({"Primary OB": "72 We", "Secondary OB": "40 da"}, "sword"),
        ({"Melee": "72sc", "Strength": 90}, "sword"),
        ({"weapons": {"first": "Spear"}, "skills": {"spear": 72}}, "spear"),
        ({"attacks": [{"name": "Claw", "bonus": 72}, {"name": "Bite", "bonus": 50}]}, "sword"),
        ({"attacks": "72 LCl/50 MBi"}, "sword"),
        ({"ob": 72, "weapon": "axe", "skills": {"axe": 40}}, "sword"),
    ],
)
def test_a_rolemaster_ob_is_found_with_the_weapon_in_hand(keys, weapon):
    figures = record(ROLEMASTER | keys).figures
    assert (figures.ob, figures.weapon, figures.db, figures.armour) == (72, weapon, 15, "medium")


def test_beside_warhammers_characteristics_a_weapons_skill_takes_strength_too():
    assert (
        record({"name": "Ulla", **PLAIN, "weapon": "Cutlass", "skills": {"cutlass": 55}}).figures.ob == 55 + 4
    )


def test_a_skill_that_may_be_the_missing_ob_is_named():
    preview = record(ROLEMASTER | {"skills": {"climb": 80, "edged": 60}})
    assert noted(preview.combatant.notes, "no OB", "'edged'")


def test_a_list_of_gear_gives_the_weapon_the_armour_and_the_shield():
    figures = row(
        {"Name": "Ulla", "HP": 30, "Trappings": "Rope, Club, Buckler", "Traits": "Armoured 2"}
    ).figures
    assert (figures.weapon, figures.armour, figures.shield) == ("mace", "medium", 10)


@pytest.mark.parametrize(
    "text",
    [
        "55 bs",
        "55MBi",
        "55MCl/40SBi",
        "+55 (claw)",
        "55*",
        "Claw 55",
        "2x Claw 55, Bite 40",
        "55 2h",
        "55/40",
    ],
)
def test_an_ob_is_the_first_figure_among_its_codes_and_they_are_named(text):
    preview = row({"Name": "Ulla", "Hits": 30, "OB": text, "Missile OB": "----"})
    assert preview.figures.ob == 55
    assert noted(preview.combatant.notes, "55", f"'{text}'")


def test_hits_an_armour_type_and_a_db_may_have_codes_and_an_ob_may_name_its_weapon():
    figures = row({"Name": "Ulla", "Hits": "80G", "AT": "Ch/13", "DB": "25s", "OB": "60 spear"}).figures
    assert (figures.max_hp, figures.armour, figures.db, figures.ob) == (80, "medium", 25, 60)
    assert figures.weapon == "spear"


def test_armour_and_a_shield_may_be_codes():
    figures = row({"Name": "Ulla", "Hits": 30, "AT": "Ch", "Shield": "Y5"}).figures
    assert (figures.armour, figures.shield) == ("medium", 20)


@pytest.mark.parametrize("heading", ["AT (DB)", "AT/DB"])
def test_an_armour_type_and_a_db_may_share_a_column(heading):
    figures = row({"Name": "Ulla", "Hits": 30, heading: "12(30)"}).figures
    assert (figures.armour, figures.db) == ("medium", 30)


@pytest.mark.parametrize("text", ["45.5 sp", "40-60", "2d10", "6O", "2 claws 45", "1,000", "=B2*3", "good"])
def test_an_ob_whose_figure_is_in_doubt_is_refused(text):
    with pytest.raises(Refusal, match=r"under 'OB'.* not a whole number"):
        row({"Name": "Ulla", "Hits": 30, "OB": text})


def in_parts(initial, advances):
    pairs = [((initial.format(key), score - 5), (advances.format(key), 5)) for key, score in PLAIN.items()]
    return dict(pair for both in pairs for pair in both)


@pytest.mark.parametrize("form", [record, row])
@pytest.mark.parametrize(
    "keys",
    [
        PLAIN | {"Melee": 52, "Wounds": ""},
        PLAIN | {"Melee Advances": 10, "Dodge Advances": 0, "Wounds": 0},
        in_parts("{}-i", "{}-a") | {"melee-basic-aug": "10", "dodge-aug": ""},
        in_parts("{}_initial", "{}_advances") | {"melee_basic_adv": 10},
        in_parts("{}Base", "{}Adv") | {"meleeTotal": 52},
        in_parts("Starting {}", "{} (Advances)") | {"Melee (Basic) Advances": "+10"},
        in_parts("{} Initial", "{} Total") | {f"{key} Total": PLAIN[key] for key in PLAIN} | {"Melee": "+10"},
    ],
)
def test_figures_are_added_up_from_their_parts_and_wounds_are_worked_out(form, keys):
    preview = form({"Name": "Ulla"} | keys)
    assert (preview.figures.max_hp, preview.figures.ob, preview.figures.db) == (
        5 * WOUNDS,
        52 + 4,
        33 + 45 - 60,
    )
    assert noted(preview.combatant.notes, "worked out", str(WOUNDS))


@pytest.mark.parametrize(
    "characteristics",
    [
        {key: {"initial": score - 5, "advances": 5, "bonus": score // 10} for key, score in PLAIN.items()},
        {key: {"value": score} for key, score in PLAIN.items()},
        [{"name": key, "base": score - 2, "adv": 2} for key, score in PLAIN.items()],
    ],
)
@pytest.mark.parametrize("skills", [{"Melee (Basic)": {"advances": 10}}, [{"name": "Melee", "advances": 10}]])
def test_the_parts_of_a_figure_may_be_a_table(characteristics, skills):
    keys = {"name": "Ulla", "characteristics": characteristics, "skills": skills}
    figures = record(keys | {"wounds": {"current": 13, "max": 14}}).figures
    assert (figures.hp, figures.max_hp, figures.ob, figures.db) == (65, 70, 52 + 4, 33 + 45 - 60)


@pytest.mark.parametrize(
    ("keys", "wounds"),
    [
        ({"species": "Halfling"}, 2 * 4 + 2),
        ({"race": "ogre"}, 2 * WOUNDS),
        ({"size": "Enormous"}, 4 * WOUNDS),
        ({"talents": [{"name": "Hardy", "rank": 2}]}, WOUNDS + 2 * 4),
        ({"traits": ["Size (Little)"]}, 4),
        ({"currentWounds": 5}, WOUNDS),
    ],
)
def test_wounds_that_are_worked_out_go_by_size_and_hardy(keys, wounds):
    assert record({"name": "Ulla"} | PLAIN | keys).combatant.sheet.wounds == wounds


def test_wounds_are_not_worked_out_from_characteristics_that_are_missing():
    with pytest.raises(Refusal, match="neither Wounds nor hit points"):
        record({"name": "Ulla", "ws": 40, "s": 30, "t": 30})


def test_a_part_that_is_no_number_is_refused():
    with pytest.raises(Refusal, match="'lots' is not a whole number"):
        record({"name": "Ulla", "hp": 30, "ws_initial": 30, "ws_advances": "lots"})


def test_combatants_may_be_kept_under_a_key_that_is_also_a_word_for_gear():
    assert record({"name": "The fen", "items": [{"name": "Ulla", "hp": 30}]}).combatant.name == "Ulla"


def test_rows_with_too_much_gear_are_refused():
    with pytest.raises(Refusal, match="limit of 50,000 talents and items"):
        row({"Name": "Ulla", "HP": 30, "Gear": "a," * 50_001})


def test_the_parts_may_each_be_a_table_of_characteristics():
    keys = {"name": "Ulla", "initial": PLAIN, "advances": {"WS": 10}, "armor": {"type": 6}}
    figures = record(keys).figures
    assert (figures.max_hp, figures.ob, figures.armour) == (5 * WOUNDS, 52 + 4, "light")
