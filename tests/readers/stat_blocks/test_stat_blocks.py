import pytest

from events.errors import Refusal
from events.setup.combatants import Sheet
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import STAT_BLOCKS, noted

SCORES = {"ws": 41, "bs": 36, "s": 37, "t": 34, "ag": 33, "intelligence": 26, "wounds": 12}
SCORES |= {"i": 30, "dex": 28, "wp": 30, "fel": 27}
SKILLS = {"melee": 51, "ranged": 45, "brawling": 46, "dodge": 44, "endurance": 47}
CUTTHROAT = Sheet(
    **SCORES,
    **SKILLS,
    skills={"crossbow": 45, "athletics": 40},
    weapon="sword",
    armour="medium",
    shield=30,
    ammo=10,
)
EEL = Sheet(ws=35, bs=0, s=30, t=25, ag=45, intelligence=10, wounds=6, i=40, dex=0, wp=15, fel=0)
TOP = "\n".join(STAT_BLOCKS.splitlines()[:3])


def read(text):
    return read_roster(text.encode(), "paste").combatants


def a_cell_a_line(text):
    return "\n".join(line.replace(" ", "\n") if line.count(" ") == 11 else line for line in text.splitlines())


@pytest.mark.parametrize(
    "change",
    [
        str,
        a_cell_a_line,
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\nTalents", " Talents"),
        lambda text: text.replace(",\n", ",\n\n"),
        lambda text: text.replace("Eel\n", "Eel\nIt lies in wait under the ferry's rope.\n"),
        lambda text: f"Chapter 3\n\n{text}\nIt fears anyone who has a shield.\n",
    ],
)
def test_several_stat_blocks_are_read_however_the_pdf_broke_their_lines(change):
    read_as = [(combatant.name, combatant.sheet) for combatant in read(change(STAT_BLOCKS))]
    assert read_as == [("Ferry Cutthroat", CUTTHROAT), ("Reed Eel", EEL)]


def test_trappings_and_dashes_that_are_not_used_are_listed():
    cutthroat, eel = read(STAT_BLOCKS)
    assert "ignored the trappings 'Rope'" in cutthroat.notes
    assert not any("Strike to Stun" in note for note in cutthroat.notes)
    assert noted(eel.notes, "dash", "BS, DEX, FEL")


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ("Traits: Armour 1", {"armour": "light"}),
        ("Traits: Armour (Plates) 4", {"armour": "heavy"}),
        ("Traits: Armour 1\nTrappings: Mail Shirt", {"armour": "light"}),
        ("Trappings: Leather Jack, Shield", {"armour": "light", "shield": 20}),
        ("Trappings: Leather Satchel, Silver Plate, Buckler", {"shield": 10}),
        ("Traits: Weapon +7\nOptional: Armour 2, Ranged (Bow) +7", {}),
        ("Traits: Weapon (Spear) +7", {"weapon": "spear"}),
        ("Trappings: Knife, Longbow", {"weapon": "bow"}),
        ("Skills: Dodge +10, Heal 40", {"dodge": 43, "medicine": 40}),
        (
            "Skills: Melee (Basic 48, Polearm 55)\nTrappings: Spear",
            {"melee": 48, "skills": {"polearm": 55}, "weapon": "spear"},
        ),
        ("Skills: Melee (Basic) 48, Melee (Polearm) 55", {"melee": 48, "skills": {"polearm": 55}}),
        (
            "Skills: Melee (Basic, Brawling) 48, Lore (Ranged Tactics) 60",
            {"melee": 48, "brawling": 48, "skills": {"lore-ranged-tactics": 60}},
        ),
    ],
)
def test_skills_and_gear_come_from_the_lists(lists, expected):
    assert read(f"{TOP}\n{lists}")[0].sheet == Sheet(**SCORES, **expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (" 27 12", " 12", "line 3: there are 11 figures for 12"),
        (" 41 ", " 4l ", "line 3: '4l' is not a figure"),
        ("Ferry Cutthroat (Brass 2)", "", "line 2: this stat block has no name"),
        ("\nReed Eel\n", "", "has no name"),
        ("Dodge 44", "Dodge", "'dodge' has no total"),
        ("– 6", "– –", "Reed Eel.: neither Wounds"),
    ],
)
def test_a_faulty_stat_block_is_refused_with_its_line(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read(STAT_BLOCKS.replace(old, new))
