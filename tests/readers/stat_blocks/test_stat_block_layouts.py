"""Stat blocks as note-taking programs, other editions and other languages lay them out."""

import pytest

from events.errors import Refusal
from events.setup.combatants import Sheet
from tests.readers.files import FRENCH_BLOCK, GERMAN_BLOCK, SECOND_EDITION, noted
from tests.readers.stat_blocks.blocks import (
    EELER,
    FIGURES,
    HEADINGS,
    LISTS,
    PAIRS,
    ROWS,
    SCORES,
    one,
    read,
    table,
    with_lists,
)


@pytest.mark.parametrize(
    "scores",
    [
        *(table(rule) for rule in ("---", ":--:", ":-:", "-", "--", ":-", "--:", "===", "")),
        *(table(mark=mark) for mark in ("**{}**", "__{}__", "*{}*", "`{}`", "<b>{}</b>", "[[Rules\\|{}]]")),
        table(mark="[{}](rules.md)"),
        table().replace("| ", "").replace(" |\n", "\n").replace(" ", " | "),
        "".join(f"{heading}\n{figure}\n" for heading, figure in PAIRS),
        "".join(f"{heading}\n\n{figure}\n\n" for heading, figure in PAIRS),
        "".join(f"- **{heading}:** {figure}\n" for heading, figure in PAIRS),
        "".join(f"| {heading} | {figure} |\n" for heading, figure in PAIRS),
        ", ".join(map(" ".join, PAIRS)) + "\n",
        f"{table(headings=HEADINGS[:6], figures=FIGURES[:6])}\n{table('-', '{}', HEADINGS[6:], FIGURES[6:])}",
        ROWS.replace("\n", "\n-----------\n"),
        ROWS.replace("\n", "\n===========\n"),
        ROWS.replace("\n4 ", "\n- "),
        "".join(f"    {line}\n" for line in ROWS.splitlines()),
        f"```\n{ROWS}```\n",
    ],
)
def test_characteristics_are_read_however_they_are_laid_out(scores):
    combatants = read(f"## Eeler\n{scores}{LISTS}\n## Netter\n\n{scores}\n{LISTS}").combatants
    assert [(each.name, each.sheet) for each in combatants] == [("Eeler", EELER), ("Netter", EELER)]


@pytest.mark.parametrize(
    "lists",
    [
        "**Skills:** [[Dodge]] 44, [[Rules/Skills#Melee|Melee (Basic)]] 53\n\n"
        "*Traits:* [[Rules/Armour]] 2\n\n"
        "__Trappings__: [Club](gear.md#club), [[Gear\\|Shield]]",
        "### Skills\n\n- Dodge 44\n- Melee (Basic) 53\n\n### Traits\n* Armour 2\n\n"
        "### Trappings\n\n1. Club\n2. Shield\n\n### Tactics\n\nCrossbow first",
        "- **Skills**:: Dodge 44, Melee \\(Basic\\) 53\n- **Traits**:: Armour&nbsp;2\n"
        "- Trappings:\n  - [x] Club\n"
        "  - ==Shield==[^1]",
        "Skills: Dodge 44, Melee (Basic) 53<br>Traits: Armour 2<br/>Trappings: Club, Shield",
        "Skills: Dodge 44, Melee (Basic) 53\\\nTraits: Armour 2\\\nTrappings: Club, Shield",
        "| Skills | Dodge 44, Melee (Basic) 53 |\n|--|--|\n| Traits | Armour 2 |\n"
        "| Trappings | Club, Shield |",
        "Skills\n======\nDodge 44, Melee (Basic) 53\n\nTraits\n------\nArmour 2\n\nGear\n----\nClub, Shield",
        "--- SKILLS ---\nDodge: +10\nMelee (Basic): 53\n==== TRAITS ====\nArmour 2\n"
        "——Trappings——\nShield\nClub\n--- NOTES ---\nCrossbow",
        "Skills\n\n| Skill | Total |\n|-|-|\n| Dodge | 44 |\n| Melee (Basic) | 53 |\n\n"
        "Armour: 2\nGear: Club/Shield",
        "| Skill | Char | Adv | Total |\n|-|-|-|-|\n| Dodge | 34 | 10 | 44 |\n| Melee | 43 | 10 | 53 |\n\n"
        "| Weapons | Damage |\n|-|-|\n| Club | +7 |\n| Shield | +2 |\n\n"
        "### Armour\n| Name | Covers | AP |\n|-|-|-|\n| Scales | Arms, Body | 2 |\n| Pot | Head | 2 |",
        "Skills: [Dodge][d] 44, Melee (Basic) - 53\nArmour: 2\nGear: [Club], Shield\n\n"
        "[d]: rules/dodge-2.md\n[club]: #gear",
        "SKILLS\n• Dodge 44\n• Melee (Basic) 53\nArmour: 2\nWeapons: Club and Shield",
    ],
)
def test_lists_are_read_however_they_are_marked_up(lists):
    combatant = with_lists(lists)
    assert (combatant.sheet, combatant.marks) == (EELER, ())


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("# Eeler\n![[eeler.png]]\n![A man](eeler.png)\n*Human, Brass 2*\n#npc #river\n", "Eeler"),
        ("# The Fens\n## Eeler\n### Looks\nHe is never dry.\n### Stats\n", "Eeler"),
        ("# The Fens\n## Stats\n**Eeler**\n", "Eeler"),
        ("# Eeler\n\nStrong\n\nHe lives under the old weir.\n", "Eeler"),
        ("# Eeler\nTalents: Hardy\n", "Eeler"),
        ("Eeler\nCareer: Boatman\nRace: Human\n", "Eeler"),
        ("Eeler\n=====\n", "Eeler"),
        ("---\nEeler\n---\n", "Eeler"),
        ("==== Eeler ====\n", "Eeler"),
        ("*Eeler*\n", "Eeler"),
        ("Name: [[People/Eeler]]\n", "Eeler"),
        ('---\ntags:\n  - npc\nname: "Eeler"\n---\nHe lives under the old weir.\n', "Eeler"),
        ("---\ntitle: Notes\n---\n# Eeler\n", "Eeler"),
        ("# Eeler <the Wet> & 2*3_4\n", "Eeler <the Wet> & 2*3_4"),
        ("A\n", "A"),
        ("Gear\n", "Gear"),
        ("# Eeler\n| Home | The weir |\n\n", "Eeler"),
        ("Chapter 2\n\n#Eeler\n", "Eeler"),
    ],
)
def test_the_name_is_found_among_what_stands_above_the_table(top, name):
    assert one(f"{top}{table()}").name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(figures=[*FIGURES, "9"]), "line 7: there are 13 figures for 12"),
        (table(figures=["", *FIGURES[1:]]), "line 7: there are 11 figures for 12"),
        ("\n".join(map("\n".join, PAIRS)).replace("36\n", ""), "there are 1 figures for 2"),
        ("\n".join(map("\n".join, PAIRS)).replace("43", "4e"), "line 8: '4e' is not a figure"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line_in_the_file(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"---\ntags: npc\n---\n# Eeler\n{text}")


@pytest.mark.parametrize("before", ["", f"Eeler\n{ROWS}"])
def test_a_mistyped_heading_is_refused_so_that_no_block_is_passed_over(before):
    with pytest.raises(Refusal, match="'fell' is not a characteristic"):
        read(f"{before}Netter\n{ROWS.replace('Fel', 'Fell')}{LISTS}")


def test_a_line_that_only_lists_characteristics_is_no_table():
    assert with_lists("Advances: WS, BS, S, T, I, Ag, WP\nSkills: Dodge 44").sheet.dodge == 44


def test_a_section_of_one_block_does_not_name_the_next():
    first = f"## Eeler\n{ROWS}### Tactics\nHe waits.\n\n"
    assert read(f"{first}Netter\nShe mends nets all day.\n{ROWS}").combatants[1].name == "Netter"
    with pytest.raises(Refusal, match="has no name"):
        read(f"{first}Skills: Dodge 44\n{ROWS}")


def test_a_second_edition_block_has_two_profiles_and_skills_without_totals():
    combatant = one(SECOND_EDITION)
    scores = {key: score for key, score in SCORES.items() if key not in ("i", "dex")}
    skills = {"dodge": 34 + 10, "medicine": 26, "skills": {"gossip": 25, "perception": 26}}
    gear = {"weapon": "mace", "shield": 20, "armour": "light"}
    assert (combatant.name, combatant.sheet) == (
        "Eeler",
        Sheet(**scores, **skills, **gear, attacks=2, fate=1),
    )
    assert noted(combatant.notes, "ignored", "'(4)'")


@pytest.mark.parametrize("text", [GERMAN_BLOCK, FRENCH_BLOCK])
def test_german_and_french_blocks_give_the_same_sheet_as_an_english_one(text):
    english = "Skills: Dodge 44, Melee (Polearm) 53\nTraits: Armour 2\nTrappings: Dagger, Spear, Shield"
    assert one(text).sheet == with_lists(english).sheet
    assert (one(text).sheet.weapon, one(text).sheet.skills) == ("spear", {"polearm": 53})


def test_each_block_of_a_file_has_its_own_language():
    combatants = read(f"{GERMAN_BLOCK}\n{FRENCH_BLOCK}\nB\n{ROWS}").combatants
    assert [each.sheet.wounds for each in combatants] == [13, 13, 13]


@pytest.mark.parametrize(
    ("skills", "facts"),
    [
        ("Schivare 44", ["no skill", "'schivare'"]),
        ("Dodgee 44, Melee 53", ["not recognised", "'dodgee'"]),
        ("Dodge 10", ["Dodge 10", "below", "+10"]),
    ],
)
def test_a_skill_that_may_be_misread_is_named(skills, facts):
    assert noted(with_lists(f"Skills: {skills}").notes, *facts)


@pytest.mark.parametrize(
    "lists",
    [
        "Trappings:\n\nHe pawned his shield, and fears a crossbow.",
        "Trappings:\nThe eeler fears any crossbow or shield.",
        "### Trappings\n\nOld soldiers gave the man their crossbow and\nshield.",
        "Trappings: Rope\nHe wants a crossbow and a shield.",
        "Trappings: Rope. He wants a crossbow, and a shield.",
        "Trappings: Rope, a note that he owes a crossbow and shield",
        "Trappings: 10 crossbow bolts, no shield",
        "Optional: Ranged (Crossbow) +9, Shield",
        "Traits: Weapon +7 Optional Traits: Ranged (Crossbow) +9",
        "Trappings: Rope\n\n- Crossbow hidden in the barn",
        "- **Trappings:** Rope\n- **Loot:** Crossbow, Shield",
        "- Trappings\n  - Rope\n- Wishes\n  - Crossbow",
        "| Trappings | Rope |\n|-|-|\n| Fears | Crossbow |",
        "**Trappings:** Rope\n**In the barn**\nCrossbow",
    ],
)
def test_prose_is_not_gear_and_is_named(lists):
    combatant = with_lists(lists)
    assert combatant.sheet == Sheet(**SCORES)
    assert "crossbow" in " ".join(combatant.notes).lower()


@pytest.mark.parametrize(
    "lists",
    [
        "Trappings:\n\nA rusty club and a battered shield.",
        "Trappings: Rope,\nheavy old club, shield.",
        "Trappings: Club (it was his father's), Shield",
        "Trappings: big knotted blackthorn cudgel, shield with a red boar painted on it",
        "Trappings: Rope. Club. Shield.",
        "Trappings: Club, Holy\nSymbol with brass studs down the front, Shield",
    ],
)
def test_a_wordy_list_is_still_gear(lists):
    assert with_lists(lists).sheet == Sheet(**SCORES, weapon="mace", shield=20)


@pytest.mark.parametrize(
    ("lists", "weapon"),
    [
        ("Trappings: Knife, Basic Weapon", "sword"),
        ("Trappings: Axe and Dagger", "sword"),
        ("Trappings: Hand\nWeapon\nTrappings: Knife", "sword"),
        ("TRAPPINGS\nDagger\nClub", "mace"),
        ("Traits: Weapon (Polearm) +7\nTrappings: Dagger", "spear"),
        ("Traits: Weapon (Eel Fork) +7\nTrappings: Dagger", "sword"),
        ("Traits: Weapon +7\nTrappings: Dagger", "sword"),
        ("Traits: Weapon +5\nTrappings: Dagger", "dagger"),  # a Strength Bonus of 3, and a dagger's 2
        ("Traits: Weapon (Dagger) +7", "dagger"),
    ],
)
def test_the_main_weapon_is_wielded_before_a_dagger(lists, weapon):
    assert with_lists(lists).sheet.weapon == weapon


@pytest.mark.parametrize(
    ("lists", "armour"),
    [
        ("Trappings: Mail Coat, Leather Jerkin", "heavy"),
        ("Trappings: Mail Coat over Leather Jerkin", "heavy"),
        ("Armour: Leather Jack (1 AP), Mail Shirt (2 AP)", "heavy"),
        ("Trappings: Leather Jack, Leather Jerkin, Leather Leggings, Mail Coif", "light"),
        ("Trappings: Medium Armour (Mail Shirt, Leather Jack)", "medium"),
        ("Traits: Armour (Hide) 1, Armour (Jack) 1", "medium"),
        ("Traits: Armour 1\nArmour: 1", "light"),
        ("Traits: Armour 2 (Head), Armour 1 (Body)", "light"),
        ("Trappings: Helm (Head, 2 AP), Leather Jack", "light"),
        ("Armour: Helmet (2), Mail Shirt (2), Leather Jack (1)", "heavy"),
        ("Armour: medium", "medium"),
        ("Armour: Leather 1, Mail 2", "heavy"),
        ("Armour: 1 (hide) + 1 (jack)", "medium"),
        ("Armour: Mail Coat (Body 2), Leather Jack (1)", "heavy"),
        ("Armour: Mail 2, Helmet 2\nTrappings: Mail Coat", "medium"),
        ("Armour: Leather Jack, Shield 2", "light"),
        ("Armour: Leather Jack 1, TB 3", "light"),
        ("Armour: 1, TB 3", "light"),
        ("Armour: Open Helm (2 AP)", None),
        ("Armour: Head 2, Arms 1", None),
        ("Trappings: Leather Jerkin under Mail Coat", "heavy"),
        ("Armour Points: Head 3, Arms 0, Body 2, Legs 0", "medium"),
    ],
)
def test_layers_of_armour_add_but_none_counts_twice(lists, armour):
    assert with_lists(lists).sheet.armour == armour


def test_armour_that_a_stated_figure_overrules_is_named():
    notes = with_lists("Traits: Armour 1\nTrappings: Mail Shirt").notes
    assert noted(notes, "armour of 1", "not 'Mail Shirt'")


def test_a_stray_word_among_the_headings_of_a_pipe_table_is_named():
    with pytest.raises(Refusal, match="'luck' is not a characteristic"):
        read(f"# Eeler\n{table(headings=[*HEADINGS, 'Luck'], figures=[*FIGURES, '2'])}")


@pytest.mark.parametrize("gear", ["Keule, Kettenhemd, Schild", "Gourdin, Cotte de mailles, Shield"])
def test_translated_gear_is_read_under_english_headings(gear):
    assert with_lists(f"Trappings: {gear}").sheet == Sheet(
        **SCORES, weapon="mace", armour="medium", shield=20
    )


def test_one_word_that_is_gear_in_french_does_not_make_an_english_list_french():
    assert with_lists("Trappings: Baton, Sword").sheet.weapon == "sword"


@pytest.mark.parametrize(
    ("lists", "facts"),
    [
        ("Skills: Dodge 34 10 44", ["first", "'dodge 34 10 44'"]),
        ("Skills: Melee 53 (63), Dodge 44", ["first", "'melee 53 (63)'"]),
        ("Trappings: Shield\nWounds: 20", ["not used", "'Wounds: 20'"]),
        ("Trappings: Halberd, Shield", ["shield", "not used", "greatsword"]),
        ("Traits: Armour 2 (Head)", ["armour", "'Armour 2 (Head)'"]),
        ("Ausrüstung: Keule, kein Schild", ["ignored", "'kein Schild'"]),
    ],
)
def test_what_could_have_changed_a_figure_and_did_not_is_named(lists, facts):
    assert noted(with_lists(lists).notes, *facts)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (f"Eeler\n{ROWS}" + f"{'and so on ' * 20}\n" * 10_000, "2,000,000 characters"),
        (f"Eeler\n{ROWS}" + "Traits: Big\n" * 11_000, "32,767 letters"),
        (f"## Eeler\n{ROWS}Trappings: {'a,' * 15_000}\n" * 4, "50,000 skills, talents and items"),
    ],
    ids=range(3),
)
def test_stat_blocks_past_a_limit_are_refused(text, limit):
    with pytest.raises(Refusal, match=limit):
        read(text)
