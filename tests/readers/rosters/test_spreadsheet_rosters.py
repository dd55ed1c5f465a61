import pytest

from core.basics.weapons import BUILT_IN
from events.errors import Refusal
from events.setup.combatants import Sheet
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import ROSTER, as_json, delimited, noted, ods, quoted, repacked, rows_of, xlsx

ROWS = rows_of(ROSTER)
JORG = {"ws": 45, "s": 40, "t": 40, "ag": 35, "wounds": 14, "melee": 60, "armour": "light", "shield": 20}
LURKER = {"ws": 35, "s": 30, "t": 30, "ag": 30, "wounds": 8, "weapon": "spear", "db": -5}
EXPECTED = [
    ("Jörg O'Dare", Sheet(side="heroes", weapon="sword", **JORG), 1),
    ("Fen Lurker", Sheet(side="foes", **LURKER), 3),
]
RECORDS = [{key: value for key, value in zip(ROWS[0], row, strict=True) if value} for row in ROWS[1:]]
LONG_NAMES = ["Character", "TEAM", "Weapon Skill (WS)", "Strength", "toughness", "Agi", "W", "Melee (Basic)"]


def toml(heading):
    tables = ([heading.format(**record), *(f'{k} = "{v}"' for k, v in record.items())] for record in RECORDS)
    return "\n".join(line for table in tables for line in table).encode()


FORMS = {
    "commas": lambda: ROSTER.encode(),
    "semicolons": lambda: delimited(ROWS, ";"),
    "tabs in UTF-16": lambda: delimited(ROWS, "\t").decode().encode("utf-16"),
    "a separator line": lambda: b"sep=;\n" + delimited(ROWS, ";"),
    "a word processor's": lambda: (
        ROSTER.replace("'", "’").replace("-", "–").replace(" ", "\xa0").encode("cp1252")
    ),
    "decomposed accents": lambda: ROSTER.replace("ö", "o\u0308").encode(),
    "a title, gaps and totals": lambda: delimited(
        [["Act 2; the fen"], [], *ROWS, [""] * 9, ["Total", "", "80"]]
    ),
    "reversed, with notes": lambda: delimited([["Notes, if any", *row[::-1]] for row in ROWS], ";"),
    "long names": lambda: delimited([[*LONG_NAMES, "Weapon", "Armor", *ROWS[0][10:]], *ROWS[1:]]),
    "two lists": lambda: delimited([*ROWS[:2], ["Foes"], ROWS[0][::-1], ROWS[2][::-1]]),
    "a column a combatant": lambda: delimited(zip(*ROWS, strict=True)),
    "markdown": lambda: "".join(
        f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 13, *ROWS[1:]]
    ).encode(),
    "a code fence": lambda: f"```csv\n{ROSTER}```\n".encode(),
    "xlsx": lambda: xlsx(Notes=[["Bring dice"]], Cast=[[], *([""] + row for row in ROWS)]),  # noqa: RUF005
    "ods": lambda: ods(ROWS),
    "JSON": lambda: as_json(RECORDS),
    "JSON by name": lambda: as_json(
        {"cast": {r["Name"]: {k: r[k] for k in r if k != "Name"} for r in RECORDS}}
    ),
    "JSON lines": lambda: b"\n".join(map(as_json, RECORDS)),
    "JSON with slips": lambda: b"// the fen\n" + as_json(RECORDS)[:-1] + b",]",
    "TOML": lambda: toml("[[combatant]]"),
    "TOML by name": lambda: toml('["{Name}"]'),
}


def one(headings, row, **more):
    (combatant,) = read_roster(f"Name,{headings}\nUlla,{row}\n".encode(), "cast.csv", **more).combatants
    return combatant


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_file_gives_the_same_roster_as_a_clean_one(form):
    combatants = read_roster(FORMS[form](), "cast").combatants
    assert [(combatant.name, combatant.sheet, combatant.count) for combatant in combatants] == EXPECTED


def test_what_was_ignored_is_listed():
    roster = read_roster(b"The fen\nName,HP,Hair\nUlla,30,red\nTotal,30,\n", "cast.csv")
    assert quoted(roster.notes) == [["Hair"], ["The fen", "Total"]]


@pytest.mark.parametrize(
    ("heading", "text", "expected"),
    [
        ("Weapon", "Heavy Crossbow", {"weapon": "heavy-crossbow"}),
        ("Weapon", "Rusty cudgel", {"weapon": "mace"}),
        ("Weapon", "none", {"weapon": "unarmed"}),
        ("Armour", "2", {"armour": "medium"}),
        ("Armour", "5", {"armour": "heavy"}),
        ("Armour", "Leather Jack", {"armour": "light"}),
        ("Armour", "chainmail", {"armour": "medium"}),
        ("Armour Type", "AT 13", {"at": 13}),
        ("Shield", "yes", {"shield": 20}),
        ("Shield", "buckler", {"shield": 10}),
        ("Shield", "Large", {"shield": 30}),
        ("Hidden", "TRUE", {"hidden": True}),
        ("ranged-ob", "+35", {"ranged_ob": 35}),
        ("Heal", "50", {"medicine": 50}),
        ("Int", "41", {"intelligence": 41}),
        ("I", "41", {"i": 41}),
    ],
)
def test_a_value_may_be_written_in_the_games_own_words(heading, text, expected):
    assert one(f"Hits,{heading}", f"30,{text}").sheet == Sheet(hp=30, **expected)


def test_an_unknown_weapon_is_a_sword_and_is_listed_unless_the_fight_knows_it():
    guessed = one("HP,OB,DB,Weapon", "30,40,0,Whip")
    assert (guessed.sheet.weapon, quoted(guessed.notes)) == ("sword", [["Whip"]])
    assert noted(guessed.notes, "unknown", "sword")
    assert one("HP,Weapon", "30,Whip", weapons=[*BUILT_IN, "whip"]).sheet.weapon == "whip"


@pytest.mark.parametrize(("headings", "row"), [("Wounds", "9/12"), ("Max HP,Current HP", "60,45")])
def test_hit_points_already_lost_are_read(headings, row):
    assert one(headings, row).lost == 15


@pytest.mark.parametrize(
    ("headings", "row", "cause"),
    [
        ("W,WS", "12,good", "row 2, under 'WS': 'good' is not a whole number"),
        ("W,WS", "12,45.5", "'45.5' is not a whole number"),
        ("W,WS", "12,1000", "ws is 1,000, but must be from 0 to 999"),
        ("W,WS", ",45", r"row 2 \(Ulla\): neither Wounds nor hit points"),
        ("W", "0", "wounds is 0"),
        ("W,Count", "12,501", "the count is 501"),
        ("W,Wounds", "12,13", "disagrees with another value"),
        ("W,Armour", "12,13", "armour type goes under AT"),
        ("W,Hidden", "12,maybe", "neither yes nor no"),
        ("W", "13/12", "which can't be"),
        ("Notes,W", "tall, 6,12", "row 2: 4 cells for 3 headings"),
        ("W,Notes", '12,"tall\nBo,9,short', "row 2: a quote"),
        ("W", "12\nULLA,9", "row 3: ULLA is there twice"),
        ("W,WS", "12,30\n,9,30", "row 3: the name is missing"),
        ("W", f"12\n{'x' * 41},9", "limit of 40 letters"),
        ("WS", "45", "headings have no Wounds or HP"),
    ],
)
def test_an_ambiguous_or_faulty_row_is_refused_with_its_place_and_cause(headings, row, cause):
    with pytest.raises(Refusal, match=f"^cast.csv.*{cause}"):
        one(headings, row)


@pytest.mark.parametrize("cell", ["#DIV/0!", "=B2*3"])
def test_a_workbook_cell_without_a_value_is_not_taken_for_an_empty_one(cell):
    with pytest.raises(Refusal, match="row 2, under 'WS'"):
        read_roster(xlsx(Cast=[["Name", "W", "WS"], ["Ulla", 12, cell]]), "cast.xlsx")


def test_a_name_has_no_control_codes():
    roster = read_roster('Name,W\n"\x1b[31mRed\x1b[0m\n\u202eUlla",12'.encode(), "cast.csv")
    assert roster.combatants[0].name == "Red Ulla"


def test_a_toml_table_takes_its_side_from_above_and_may_have_sections():
    text = b'side = "raiders"\n[Bo]\nhp = 20\n[[heroes]]\nname = "Ulla"\nhp = 30\nskills = { dodge = 44 }\n'
    sheets = [combatant.sheet for combatant in read_roster(text, "cast.toml").combatants]
    assert sheets == [Sheet(side="raiders", hp=20), Sheet(side="heroes", hp=30, dodge=44)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"name": "Ulla", "hp": 3, "hp": 30}]', "'hp' twice"),
        ('[{"name": "Ulla",\n"hp" 3}]', "line 2: this is not valid JSON"),
        ('[{"name": "Ulla", "hp": true}]', "'True' is not a whole number"),
        ('[{"name": "Ulla"}, {"name": "Bo", "hp": 3}]', "combatant 1 .Ulla.: neither Wounds"),
        ("[Ulla]\nws = 30\n[Bo]\nhp = 3", "neither Wounds"),
        ("[Ulla]\nhp = ", "not valid TOML"),
        ("Name,W\n", "no combatants"),
        (" \n", "is empty"),
        ("Dear diary", "is not a roster"),
    ],
)
def test_a_faulty_document_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text.encode(), "cast")


def test_an_error_in_an_ods_cell_is_not_taken_for_an_empty_one():
    book = ods([["Name", "W", "WS"], ["Ulla", "12", "#REF!"]])
    book = repacked(
        book, "content.xml", lambda xml: xml.replace(b"><text:p>#", b' office:string-value=""><text:p>#')
    )
    with pytest.raises(Refusal, match="'#REF!' is not a whole number"):
        read_roster(book, "cast.ods")


def test_a_characteristic_that_is_left_out_is_listed():
    assert one("W,WS,S,T,Ag", "12,n/a,35,,40").notes == ("not given, so 30: WS, T",)
