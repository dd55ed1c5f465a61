"""The ways in which a table is laid out, each read like the plainest."""

import pytest

from core.critical_tables import built_in
from core.notation import write_effects
from events.errors import Refusal
from events.setup.equipment import Cell
from fightlog import Fight
from fightlog.readers.tables.reader import ATTACK, CRITICAL, read_table
from tests.readers.files import as_json, delimited, noted, xlsx
from tests.support import state_of

BANDS = ((1, 40), (41, 100))
CELLS = [
    (grade, *band, 10 * row + at + 1) for at, grade in enumerate("ABCDE") for row, band in enumerate(BANDS)
]
PLAIN = [(grade, low, high, f"hits:{hits} stunned:2", "A jab.") for grade, low, high, hits in CELLS]


def prose(hits):
    return f"A jab. +{hits}H 2∑"


def wide(*ends):
    return [[*ends, *"ABCDE"], *([*band, *(prose(c[3]) for c in CELLS if c[1:3] == band)] for band in BANDS)]


def keyed(cell):
    return {grade: {f"{c[1]}-{c[2]}": cell(c[3]) for c in CELLS if c[0] == grade} for grade in "ABCDE"}


def records(grade):
    stun = [{"status": "stunned", "rounds": 2}]
    own = (cell for cell in CELLS if cell[0] == grade)
    return [
        {"min": lo, "max": hi, "dmg": hits, "effects": stun, "message": "A jab."} for _, lo, hi, hits in own
    ]


def understood(table):
    return [
        (row.severity, row.low, row.high, write_effects(row.effects), row.effects.text) for row in table.rows
    ]


def loaded(*files, **names):
    fight = Fight.in_memory()
    return fight.setup().load_tables(files, **names), state_of(fight)


@pytest.mark.parametrize(
    "data",
    [
        delimited(wide("Start", "End")),
        delimited(wide("Von", "Bis")),
        delimited(wide("From", "To")).replace(b"41,100", b"41.0,1.0E+02"),
        as_json(keyed(prose)),
        as_json(
            {"name": "x", "by": keyed(lambda hits: {"text": "A jab.", "hp": hits, "debuffs": {"stun": 2}})}
        ),
        as_json({grade: records(grade) for grade in "ABCDE"}),
        as_json([{"range": [lo, hi], "grade": grade, "text": prose(hits)} for grade, lo, hi, hits in CELLS]),
        delimited(
            [
                ["Tirada", "Gravedad", "Relato", "Hits"],
                *([f"{low}-{high}", grade, "A jab. 2∑", hits] for grade, low, high, hits in CELLS),
            ]
        ),
    ],
    ids=range(8),
)
def test_every_layout_of_criticals_gives_the_same_cells(data):
    table, notes = read_table(CRITICAL, data, "t", "burn")
    assert (understood(table), notes) == (PLAIN, ())


def test_a_location_is_for_its_whole_row_and_any_other_column_is_shown_but_not_applied():
    rows = [["Roll", "Location", *"ABCDE", "Aside"], ["1-100", "Left arm", *["(-10)"] * 5, "Or else +9H"]]
    effects = read_table(CRITICAL, delimited(rows), "t", "burn").table.rows[4].effects
    assert (effects.injuries, effects.hits, "Or else +9H" in effects.doubt) == (((10, "left-arm"),), 0, True)


@pytest.mark.parametrize("name", ["slash-C.json", "slashC.json", "C_slash.json", "S c crits.json"])
def test_a_file_for_one_severity_replaces_that_one_and_says_so(name):
    result, state = loaded((as_json(records("C")), name))
    rows = state.critical_tables["slash"].rows
    assert [each for each in understood(state.critical_tables["slash"]) if each[0] == "C"] == PLAIN[4:6]
    assert [row for row in rows if row.severity != "C"] == [
        r for r in built_in("slash").rows if r.severity != "C"
    ]
    assert noted(result.tables[0].notes, "A, B, D and E")


@pytest.mark.parametrize("names", [{}, {"critical": "burn"}])
def test_the_files_for_each_severity_make_one_table(names):
    files = [(as_json(records(grade)), f"burn {grade}.json") for grade in "EDCBA"]
    assert understood(loaded(*files, **names)[1].critical_tables["burn"]) == PLAIN
    with pytest.raises(Refusal, match="files for A and B are wanted"):
        loaded(*files[:3], **names)
    with pytest.raises(Refusal, match="both for 'burn'"):
        loaded(files[0], files[0], **names)


def test_so_do_the_sheets_for_each_severity():
    rows = {
        g: [["Roll", "Effect"], *([f"{c[1]}-{c[2]}", prose(c[3])] for c in CELLS if c[0] == g)]
        for g in "ABCDE"
    }
    assert understood(loaded((xlsx(**rows), "burn.xlsx"))[1].critical_tables["burn"]) == PLAIN


BY_WEAPON = delimited(
    [["Crit", "Roll", "Hits"], *([kind, top, 3] for kind in ("iron", "silver") for top in (50, 100))]
)


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        (CRITICAL, BY_WEAPON, "'iron', 'silver', and not for the severities"),
        (CRITICAL, b"Roll,Effect\n1-50,You trip.\n51-100,You drop it.", "has no severities"),
        (ATTACK, b"Roll,1,2,3\n1-50,fall,fall,slip\n51-99,walk,run,run", "is no attack table"),
    ],
    ids=range(3),
)
def test_a_table_that_the_rules_have_no_use_for_gets_one_message_and_stops_no_other(kind, data, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_table(kind, data, "odd.csv", "sword")
    assert "\n" not in str(refused.value)
    result, state = loaded((data, "odd.csv"), (delimited(wide("From", "To")), "burn.csv"))
    assert (list(state.critical_tables), result.notes) == (["burn"], [str(refused.value)])


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ([["Roll", *"ABCDE"], ["1-100", "+1H", "", "+1H", "+1H", "+1H"]], "B"),
        ([["Roll", "Severity", "Hits", "Stun"], *(["1-100", grade, "", 1] for grade in "ABCDE")], "Hits"),
        ([["Roll", "Severity", "Hits", "Text"], *(["1-100", grade, 1, ""] for grade in "ABCDE")], "Text"),
    ],
)
def test_an_emptied_column_gets_a_warning(rows, column):
    assert noted(read_table(CRITICAL, delimited(rows), "t", "burn").notes, f"'{column}'", "empty")


ATTACKS = [(1, 70, (Cell(), Cell(), Cell())), (71, 150, (Cell(8, "B", "crush"), Cell(6, "A"), Cell(4)))]
FOUNDRY = [
    {"Result": roll, **dict(zip("123", cells.split(), strict=True))}
    for roll, cells in (("1-70", "- - -"), ("71-150", "8BK 6A 4"), ("99-100", "30E 30E 30E"))
]


@pytest.mark.parametrize(
    "data",
    [
        b"A cudgel, large\nRoll 1 2 3\n71-150 8BK 6A 4\n1-70 - - -\nPrinted at home",
        b"     3   2    1\n 1 - 70   0   0    0\n3 2 1\n71 - 150  4  6A  8BK",
        b"Attack roll AT 1 AT 2 AT 3\n1-70 0 0 0\n71-150 8BK 6A 4\nUM 100 30E 30E 30E",
        b"Arma;TIRADA;TA3;TA2;TA1\nPorra;1-70;0;0;0\nPorra;71-150;4;6A;8BK",
        b"Wurf,RK 1,RK 2,RK 3\n1-70,0,0,0\n71-150,8BK,6A,4",
        b"Roll,UM,1,2,3\n1-70,,0,0,0\n71-150,,8BK,6A,4\n100,yes,30E,30E,30E",
        as_json({"um": ["99-100"], "rows": FOUNDRY}),
    ],
    ids=range(7),
)
def test_every_layout_of_attacks_gives_the_same_cells(data):
    table, notes = read_table(ATTACK, data, "t", "mace")
    assert [(row.low, row.high, row.cells) for row in table.rows] == ATTACKS
    assert noted(notes, "unmodified", "not used") == (b"30E" in data)


def test_an_overlap_that_is_not_marked_as_unmodified_is_still_a_fault():
    with pytest.raises(Refusal, match="row 3: it overlaps row 2"):
        read_table(ATTACK, as_json({"um": [], "rows": FOUNDRY}), "t", "mace")


def test_a_missing_cell_is_a_fault_where_only_spaces_part_them():
    with pytest.raises(Refusal, match="row 3: a cell is missing"):
        read_table(ATTACK, b"Roll 1 2 3\n71-150 8BK 6A 4\n1-70 2 1", "t", "mace")


def test_a_row_of_totals_is_no_critical():
    rows = [["Severity", "Roll", "Hits"], *([grade, 100, 2] for grade in "ABCDE"), ["Total", 500, 10]]
    table, notes = read_table(CRITICAL, delimited(rows), "t", "burn")
    assert (len(table.rows), noted(notes, "ignored", "'Total'")) == (5, True)


def test_a_column_of_weapons_gives_a_table_for_each():
    data = b"Arma,Tirada,TA1,TA2\nPorra,1-70,0,0\nPORRA.,71-150,5,4\nPica,1-150,9,8"
    tables = loaded((data, "armas.csv"))[1].attack_tables
    assert {name: table.rows[-1].cells[0].hits for name, table in tables.items()} == {"porra": 5, "pica": 9}


def test_of_two_rows_of_headings_the_lower_counts():
    criticals = delimited([["Roll", "", "Result"], *wide("", "")])
    state = loaded((criticals, "burn.csv"), (b"Total,Damage\n,1,2\n1-150,9,8", "mace.csv"))[1]
    assert (understood(state.critical_tables["burn"]), list(state.attack_tables)) == (PLAIN, ["mace"])


def test_what_is_not_known_in_a_list_of_effects_is_flagged_and_the_rest_is_applied():
    effects = [{"status": "stunned", "rounds": 2, "value": -25}, {"status": "dazzled"}, {"status": "dead"}]
    data = as_json([{"roll": "1-100", "dmg": 3, "effects": effects}])
    cell = read_table(CRITICAL, data, "burn-A.json", "burn").table.rows[0].effects
    assert (write_effects(cell), noted([cell.doubt], "-25", "dazzled")) == ("hits:3 stunned:2 dead", True)


@pytest.mark.parametrize(
    "text",
    [
        "Roll,Normal,Magic,Slaying\n1-40,+1H,+2H,+3H\n41-100,+4H,+5H,+6H",
        "Roll,Crit,Effect\n1-100,Normal,+1H\n1-100,Magic,+2H\n1-100,Slaying,+3H",
    ],
    ids=["side by side", "one to a row"],
)
def test_criticals_by_kind_of_weapon_get_one_message_that_says_so(text):
    with pytest.raises(Refusal, match=r"^[^\n]*'Normal', 'Magic'.*'Slaying'.*no use[^\n]*$"):
        read_table(CRITICAL, text.encode(), "large.csv", "slash")


@pytest.mark.parametrize(
    "data",
    [b"Roll 1 2 Roll\n71-150 8 6 71-150\n1-70 2 1 1-70", b"Jet;Armure 1;Armure 2\n71-150;8;6\n1-70;2;1"],
)
def test_the_rolls_may_be_repeated_on_the_right_and_armour_be_spelt_out(data):
    table = read_table(ATTACK, data, "t", "mace").table
    assert [[cell.hits for cell in row.cells] for row in table.rows] == [[2, 1], [8, 6]]


def test_a_severity_may_begin_a_files_name():
    table = read_table(CRITICAL, b"Roll,Effect\n1-100,+4H", "D burn criticals.csv", "burn").table
    assert [(row.severity, row.effects.hits) for row in table.rows] == [("D", 4)]
