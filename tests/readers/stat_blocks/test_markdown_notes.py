"""A stat block in a Markdown note is read as the note shows it."""

import subprocess
import sys

import pytest

from events.errors import Refusal
from events.setup.combatants import Sheet
from tests.readers.files import NOTE, quoted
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


def test_a_stat_block_may_stand_in_a_callout():
    text = "".join(f"> {line}\n" for line in f"[!note]- Eeler\n\n{table()}\n{LISTS}".splitlines())
    assert (one(text).name, one(text).sheet) == ("Eeler", EELER)


def test_a_note_with_no_title_is_named_after_its_file():
    assert one(f"---\ntags: [npc]\n---\n{table()}", "vault/Old Eeler.md").name == "Old Eeler"


def test_front_matter_comments_and_what_is_struck_out_are_named_and_not_used():
    roster = read(NOTE)
    assert roster.combatants[0].sheet == EELER
    assert quoted(roster.notes) == [["tags", "wounds"], ["Halberd", "or a spear", "Bow"]]


def test_quotes_nested_deeper_than_the_parser_goes_lose_nothing():
    assert with_lists(f"{'> ' * 200}Skills: Dodge 44").sheet.dodge == 44


@pytest.mark.parametrize("mark", ["[", "*a", "> a", "- a ", "<", "\n- a", "\n# a long heading"])
def test_a_note_with_too_much_markup_is_refused(mark):
    with pytest.raises(Refusal, match="limit of 50,000 Markdown marks"):
        with_lists(mark * 50_002)


def test_a_plain_paste_does_not_load_the_markdown_parser():
    script = (
        "import sys; from fightlog.readers.rosters.reader import read_roster;"
        "read_roster(sys.stdin.buffer.read(), 'paste'); print('markdown_it' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=f"Eeler\n{ROWS}{LISTS}".encode(), capture_output=True
    )
    assert done.stdout.strip() == b"False"


@pytest.mark.parametrize(("opening", "closing"), [("%%", "%%"), ("<!--", "-->"), ("<!--", "")])
def test_a_comment_over_several_lines_is_named_and_not_used(opening, closing):
    roster = read(f"Eeler\n{ROWS}Trappings: Club {opening} once:\n\nTraits: Armour 3\n{closing}\n")
    assert roster.combatants[0].sheet == Sheet(**SCORES, weapon="mace")
    assert quoted(roster.notes) == [["once:", "Traits: Armour 3"]]


def test_the_lines_after_a_comment_keep_their_numbers():
    with pytest.raises(Refusal, match="line 7: there are 13 figures"):
        read(f"# Eeler\n%%\nDraft\n%%\n{table(figures=[*FIGURES, '9'])}")


@pytest.mark.parametrize(
    ("properties", "name"),
    [
        ("name: Eeler # the wet one", "Eeler"),
        ("name: >-\n  Old\n  Eeler", "Old Eeler"),
        ('\n"name":\n  Eeler', "Eeler"),
        ("name: 'Eeler O''Fen'", "Eeler O'Fen"),
        ('name: "J\\u00F6rg"', "Jörg"),
        ('name: "[[People/Eeler]]"', "Eeler"),
        ("name: No", "No"),
        ("name: ~\ntitle: Eeler", "Eeler"),
        ("date (made): {{date}}\nname: Eeler\nboat:\n  name: Heron", "Eeler"),
        ("name: [Eeler, Netter]", "File"),
    ],
)
def test_a_name_in_the_front_matter_is_read_as_yaml(properties, name):
    assert one(f"---\n{properties}\n---\n{table()}", "File.md").name == name


@pytest.mark.parametrize("value", ["a: b", "@me", '"\\UFFFFFFFF"', "[" * 1000, "x" * 20_000], ids=range(5))
def test_front_matter_that_is_not_yaml_or_too_long_is_named_and_not_used(value):
    roster = read(f"---\nname: Netter\nby: {value}\n---\n{table()}{LISTS}", "Eeler.md")
    assert [(each.name, each.sheet) for each in roster.combatants] == [("Eeler", EELER)]
    assert roster.notes[0].startswith("ignored the front matter's 'name: Netter', 'by: ")


@pytest.mark.parametrize(
    "top",
    [
        "## Eeler {#eeler}\n",
        "title:: Eeler\ntags:: npc\n\n",
        "- Eeler\n  id:: 6543-ab\n",
        "# Eeler\n\nTags: npc\nCreated: 3 May\n\n<aside>\nHe lives under the weir.\n\n</aside>\n\n",
    ],
)
def test_what_a_program_keeps_beside_a_title_is_not_the_name(top):
    assert one(f"{top}{table()}").name == "Eeler"


@pytest.mark.parametrize(
    "skills",
    [
        "Skill | Char | Adv | Total\n--|--|--|--\nDodge | 34 | 10 | 44\nMelee | 43 | 10 | 53",
        "Skills | Dodge 44, Melee 53\n--|--",
        "| Skill | Note | Adv | Total |\n|-|-|-|-|\n| Dodge | a \\| b | 10 | 44 |\n| Melee | `|` | 10 | 53 |",
        "| Skill | Note | Adv | Total |\n| [[Rules|Dodge]] | a<br>b | 10 | 44 |\n| Melee | | 10 | 53 |",
        "| Skills | Dodge 44<br>Melee 53 |",
        "| Skills | <ul><li>Dodge 44</li><li>Melee 53</li></ul> |",
        "<table><tr><th>Skill</th><th>Total</th></tr>\n<tr><td>Dodge</td><td>44</td></tr>"
        "<tr><td>Melee</td><td>53</td></tr></table>",
        "__Skills: Dodge 44,\nMelee 53__",
        "Skills: Dodge 44, [Melee\n(Basic)](rules/level-2.md) 53",
        "Skills: Dodge ==+10==, ==**Melee** 53== ^ab12cd",
        "<details><summary>Skills</summary>\n\nDodge 44, Melee 53\n\n</details>",
        "[Skills:: Dodge 44, Melee 53]",
        "He writes `<!--` and `%%` on walls.\n\nSkills: Dodge 44, Melee 53",
        "He is Sigmar`s man.\nSkills: Dodge 44, Melee 53\nHe is nobody`s fool.",
    ],
)
def test_skills_are_read_as_they_show(skills):
    assert with_lists(f"\n{skills}\n\nArmour: 2\nGear: Club, Shield").sheet == EELER


def test_highlighted_characteristics_are_read():
    assert one(f"# Eeler\n{table(mark='=={}==')}{LISTS}").sheet == EELER


@pytest.mark.parametrize(
    ("gear", "hidden"),
    [
        ("~~Halberd and\nSpear~~ Club", "'Halberd and', 'Spear'"),
        ("~~Two *old* Spears~~ Club", "'Two old Spears'"),
        ("<del>Spear</del> <s>Halberd</s> Club", "'Spear', 'Halberd'"),
        ("Club^[once a spear]", "'once a spear'"),
        ("Club[^1]\n[^1]: Spear", "'Spear'"),
        ("Club 1%%Spear%%", "'Spear'"),
        ("Club <!--\nSpear\n--->", "'Spear', '-'"),
    ],
)
def test_gear_that_is_struck_out_or_only_remarked_on_is_named_and_not_used(gear, hidden):
    roster = read(f"Eeler\n{ROWS}Trappings: {gear}\n\nArmour: 2")
    assert roster.combatants[0].sheet == Sheet(**SCORES, weapon="mace", armour="medium")
    assert quoted(roster.notes) == quoted([hidden])


def test_a_percent_sign_typed_twice_begins_no_comment():
    assert with_lists(LISTS.replace("44", "44%%")).sheet == EELER


@pytest.mark.parametrize(
    ("figures", "heading"),
    [
        (["4", "43", "", "36 38", *FIGURES[4:]], "BS"),
        (["4", "43", "", *FIGURES[3:], "2"], "BS"),
        (["", *FIGURES], "M"),
        (["4", "43 53", *FIGURES[2:-1], ""], "W"),
    ],
)
def test_a_blank_cell_under_a_heading_is_refused_so_that_no_figure_moves_into_it(figures, heading):
    with pytest.raises(Refusal, match=f"line 4: there is no figure under '{heading}'"):
        read(f"Eeler\n{table(figures=figures)}")


def test_a_column_that_is_blank_throughout_does_no_harm():
    headings, figures = ([*row[:6], "", *row[6:]] for row in (HEADINGS, FIGURES))
    assert one(f"Eeler\n{table(headings=headings, figures=figures)}{LISTS}").sheet == EELER


def test_rows_of_headings_beside_their_figures_may_have_blank_cells():
    rows = "".join(f"| {name} | {figure} | {'(4)' if name == 'WS' else ''} |\n" for name, figure in PAIRS)
    assert one(f"Eeler\n{rows}{LISTS}").sheet == EELER
