"""Stat blocks as generators, character sheets and chat programs write them."""

import pytest

from events.errors import Refusal
from events.setup.combatants import Sheet
from tests.readers.files import noted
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

TEN = [(heading, int(figure)) for heading, figure in PAIRS[1:-1]]
LONG = "Weapon Skill,Ballistic Skill,Strength,Toughness,Initiative,Agility,Dexterity,Intelligence,Willpower"
IN_FULL = list(zip([*LONG.split(","), "Fellowship"], TEN, strict=True))
FLAT = " ".join(f"{ROWS}{LISTS}".split())
PAIRED = ", ".join(map(" ".join, PAIRS))


def both(text):
    return [(each.name, each.sheet, each.marks) for each in read(text).combatants]


def down(headings, row):
    return headings + "\n" + "".join(row(heading, score) + "\n" for heading, score in TEN)


@pytest.mark.parametrize("between", ["\n", "\n* * * * *\n\n", "==========\n"])
@pytest.mark.parametrize(
    "head",
    [
        "{}\nLooks: Damp.\nTrait: Gloomy\nAmbition: A boat\n\nBoatman (2 Bargeman) Silver 1\n",
        "{}\nTrait: Gloomy\nMotivation: Eels\n\nBoatman (Silver 1)\n",
        "{}\nAppearance: Damp\nTraits: Gloomy, Mean\nBoatman - Silver 1\n",
        "{}\nA damp man who never smiles.\nTrait: Gloomy\n\nBoatman, Silver 1\n",
        "{}\nHome: The weir\nTrait: Gloomy\n\nBoatman\n",
        "{}\nLooks: Damp and\nRather Green\nTrait: Gloomy\n\nHand (1 Boatman) Brass 3\nBoatman, Silver 1\n",
        "{}\nAge: 40\nHair: None\n\nBoatman\n",
        "{}\nTrait: Gloomy\nMotivation: Eels\n",
        "{}\nSecret: Owes the miller\n",
        "{}\nHuman Boatman (Silver 1)\n",
        "{}\n\nMale Dwarf, Boatman, level 2\n",
        "Name: {}\nHome: The weir\nHuman Boatman\n",
        "## {}\n\nHe is never dry, they say.\n\nBoatman, Silver 1\n",
        "**{}**\n\n**Description:** Damp\n**Trait:** Gloomy\n\n**Boatman (1 Hand) Brass 3**\n",
    ],
)
def test_a_person_is_named_for_the_top_of_their_record_and_takes_nothing_from_the_next(head, between):
    blocks = [f"{head.format(name)}{ROWS}{LISTS.rstrip()},\n" for name in ("Jost Reed", "Anke Weir")]
    assert both(between.join(blocks)) == [("Jost Reed", EELER, ()), ("Anke Weir", EELER, ())]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("# River Folk\n\nEeler (Brass 2)\n", "Eeler"),
        ("Chapter 2\nEeler (Brass 2)\n", "Eeler"),
        ("River Folk\nJost - Eeler (Brass 2)\n", "Jost - Eeler"),
        ("The Weir\nDescription: A wet place\n\nEeler\n", "Eeler"),
        ("River Folk\n\nHuman Eeler\n", "Human Eeler"),
        ("# Foes\n\nEeler, level 2\n", "Eeler, level 2"),
        ("River Folk\n\nBoss: Eeler\n", "Boss: Eeler"),
    ],
)
def test_a_stock_character_is_not_named_for_the_chapter_that_it_is_in(top, name):
    assert one(f"{top}{ROWS}").name == name


def test_a_labelled_name_begins_a_record_with_no_blank_line_above_it():
    text = "".join(f"NAME: {name}\nTALENTS: {name}y\n{ROWS}{LISTS}" for name in ("Jost", "Anke"))
    assert [(name, marks[0].name) for name, _, marks in both(text)] == [("Jost", "Josty"), ("Anke", "Ankey")]


def test_a_creatures_traits_count_above_its_table_too():
    combatant = one(f"Eeler\nDescription: Damp\nTraits: Armour 2, Amphibious\n{ROWS}")
    assert (combatant.sheet.armour, [mark.name for mark in combatant.marks]) == ("medium", ["Amphibious"])


@pytest.mark.parametrize(
    ("trait", "armour"),
    [
        ("Armoured 2", "medium"),
        ("Armored (1)", "light"),
        ("[[Rules/Armoured\\|Armoured]] 4", "heavy"),
        ("Natural Armour 2 (5)", "medium"),
        ("Armour: 3", "heavy"),
        ("Armour +1", "light"),
        ("Scaly Skin (2)", "medium"),
        ("AP 2", "medium"),
        ("Lightly Armoured 1", "light"),
        ("Armour2", "medium"),
        ("Heavy Armour", "heavy"),
        ("Mail Shirt", "medium"),
    ],
)
def test_a_trait_gives_armour_under_any_of_its_names(trait, armour):
    combatant = with_lists(f"Traits: {trait}, Weapon +7")
    assert (combatant.sheet.armour, combatant.marks) == (armour, ())


@pytest.mark.parametrize(
    "trait", ["Armoured", "Warty Hide 2", "Armour Piercing 2", "Armourer 2", "Heavy Armour Training"]
)
def test_a_trait_that_only_sounds_like_armour_gives_none_and_is_named(trait):
    combatant = with_lists(f"Traits: {trait}")
    assert (combatant.sheet.armour, combatant.marks[0].name) == (None, trait)
    assert noted(combatant.notes, "no armour", f"'{trait}'")


@pytest.mark.parametrize(
    "scores",
    [
        down("| Stat | Score | Bonus |\n|-|-|-|", lambda h, s: f"| {h} | {s} | {s // 10} |"),
        down("| | Bonus | Value |\n|-|-|-|", lambda h, s: f"| **{h}** | {s // 10} | {s} |"),
        down("| Stat | Initial | Advances | Total |", lambda h, s: f"| {h} | {s - 5} | 5 | {s} |"),
        down("| Stat | Base | Adv |\n|-|-|-|", lambda h, s: f"| {h} | {s - 3} | +3 |"),
        down("| Stat | Initial | Adv | Current |", lambda h, s: f"| {h} | {s} | | |"),
        down("| Stat | Value | Notes |", lambda h, s: f"| {h} | {s} | as rolled |"),
        down("| Wert | Summe | Zehner |", lambda h, s: f"| {h} | {s} | {s // 10} |"),
        down("Characteristic\tValue\tBonus", lambda h, s: f"{h}\t{s}\t{s // 10}"),
        down("Initial Advances Current", lambda h, s: f"{h} {s - 10} 10 {s}"),
        down("Stat,Base,Advances", lambda h, s: f"{h},{s - 2},2"),
        down("", lambda h, s: f"{h}: {s} {s // 10}"),
        down("", lambda h, s: f"- **{h}** ..... {s} (Bonus {s // 10})"),
        "".join(f"| {name} ({short}) | {score} |\n" for name, (short, score) in IN_FULL),
        "".join(f"{name}: {score}\n" for name, (_, score) in IN_FULL),
        "| Stat | Value | Stat | Value |\n"
        + "".join(f"| {a} | {b} | {c} | {d} |\n" for (a, b), (c, d) in zip(TEN[:5], TEN[5:], strict=True)),
        table(headings=["Stat", *HEADINGS[1:-1]], figures=["Initial", *(str(s - 4) for _, s in TEN)])
        + f"| Advances {'| 4 ' * 10}|\n",
        f"{' '.join(HEADINGS[1:-1])}\nStart {'20 ' * 10}\n"
        f"Current {' '.join(FIGURES[1:-1])}\nBonus {'3 ' * 10}\n",
    ],
)
def test_characteristics_are_read_from_their_totals_or_parts_down_or_across(scores):
    text = "".join(f"# {name}\n\n{scores}\n**Wounds:** 13\n{LISTS}\n" for name in ("Eeler", "Netter"))
    assert both(text) == [("Eeler", EELER, ()), ("Netter", EELER, ())]


@pytest.mark.parametrize(
    ("above", "below", "wounds", "lost"),
    [
        ("Wounds: 15\n", "", 15, 0),
        ("", "Wounds: 9/15\n", 15, 30),
        ("", "Skills: Dodge 44\nWounds: 11 / 15\n", 15, 20),
        ("", "Skills: Dodge 44\n\nMove: 4, Wounds: 15, Fate: 2\n", 15, 0),
        ("", "Skills: Dodge 44\n\n- Current Wounds: 10\n- Max Wounds: 15\n", 15, 25),
        ("", "Skills: Dodge 44 Wounds: 15\n", 15, 0),
        ("", "## Wounds\n15\n", 15, 0),
        ("", "## Wounds\nAn old scar.\n", 3 + 2 * 3 + 3, 0),
        ("", "", 3 + 2 * 3 + 3, 0),
        ("", "Talents: Hardy\n", 3 + 3 * 3 + 3, 0),
        ("", "Traits: Size (Large)\n", 2 * (3 + 2 * 3 + 3), 0),
        ("Species: Halfling\n", "", 2 * 3 + 3, 0),
    ],
)
def test_wounds_may_stand_apart_from_the_table_or_be_worked_out(above, below, wounds, lost):
    combatant = one(f"Eeler\n{above}{' '.join(HEADINGS[:-1])}\n{' '.join(FIGURES[:-1])}\n{below}")
    assert (combatant.name, combatant.sheet.wounds, combatant.lost) == ("Eeler", wounds, lost)


def test_a_second_figure_that_is_no_bonus_is_refused():
    with pytest.raises(Refusal, match="line 3: there are 2 figures for 1"):
        read("Eeler\n" + down("", lambda heading, score: f"{heading} {score} 10"))


@pytest.mark.parametrize(
    "form",
    [
        f"{{}} {FLAT}\n",
        f"{{}} {FLAT}. ",
        f"**{{}}** (Brass 2) {FLAT}\n\n",
        f"{{}}\n{FLAT}\n",
        f"{{}} {FLAT.replace(':', '')}\n",
        f"{{}} {FLAT.replace('Traits: Armour', 'Armour:')}\n",
        f"{{}} {ROWS}{LISTS}",
        f"{{}}: {PAIRED}. {LISTS.replace(chr(10), '. ')}\n",
        f"- {{}} ({PAIRED}); {LISTS.replace(chr(10), '; ')}\n",
        f"{{}} - {' '.join(map(''.join, PAIRS))} {' '.join(LISTS.split())}\n",
        f"{{}} {' / '.join(map(':'.join, PAIRS))}\n{LISTS}",
        f"{{}} | {' | '.join(map(' '.join, PAIRS))} | {LISTS.replace(chr(10), ' | ')}\n",
    ],
)
@pytest.mark.parametrize("name", ["Eeler 2", "Eeler B"])
def test_a_block_may_have_lost_its_line_ends(form, name):
    assert both(form.format(name) + form.format("Old Netter")) == [
        (name, EELER, ()),
        ("Old Netter", EELER, ()),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Eeler {FLAT.replace(' 36', '')}", "11 figures for 12"),
        (f"Eeler {FLAT.replace(' 36', ' 3b')}", "'3b' is not a figure"),
        (f"Eeler {FLAT} Old Netter {FLAT}", "has no name"),
    ],
)
def test_a_faulty_block_on_one_line_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_spreadsheet_of_characteristics_is_no_stat_block():
    rows = f"The fen\nName,{','.join(HEADINGS)}\nEeler,{','.join(FIGURES)}\n"
    assert (read(rows).kind, one(rows).sheet) == ("spreadsheet", Sheet(**SCORES))


def test_a_colon_in_the_first_trait_begins_no_other_list():
    found, plain = (with_lists(f"Traits: Armour{colon} 2, Fear 1") for colon in (":", ""))
    assert (found.sheet.armour, found.marks) == ("medium", plain.marks)
    assert len(found.marks) == 1


def test_a_career_with_a_status_in_another_language_is_not_the_name():
    assert one(f"Utz Brack\nKutscher (Silber 2)\n{ROWS}").name == "Utz Brack"
