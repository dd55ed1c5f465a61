import datetime

import pytest

from core.critical_tables import BUILT_IN, built_in, source
from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.equipment import AttackRow, AttackTable, Cell
from fightlog.readers.tables.ranges import parse_range
from fightlog.readers.tables.reader import ATTACK, CRITICAL, read_table
from tests.readers.files import ATTACKS, CRITICALS, as_json, delimited, ods, rows_of, xlsx

ROWS = rows_of(ATTACKS)
TABLE = AttackTable(
    "sword",
    (
        AttackRow(1, 4, (Cell(fumble=True),) * 3),
        AttackRow(5, 100, (Cell(),) * 3),
        AttackRow(101, 120, (Cell(9, "A"), Cell(7), Cell(5))),
        AttackRow(121, 130, (Cell(14, "F", "slash"), Cell(11, "C", "puncture"), Cell(8, "A", "crush"))),
    ),
)
RECORDS = [{"1": a, "2": b, "3": c, "Result": roll} for roll, a, b, c in ROWS[1:]]
FORMS = {
    "clean": lambda: ATTACKS.encode(),
    "ascending": lambda: delimited([ROWS[0], *ROWS[:0:-1]], ";"),
    "columns reversed": lambda: delimited(
        [["cutlass", 3, 2, 1], *([r[0], *r[:0:-1]] for r in ROWS[1:])], "\t"
    ),
    "ranges on both sides": lambda: delimited([[*row, row[0]] for row in ROWS]),
    "two pages": lambda: delimited(
        [["Cutlass, 2nd printing"], *ROWS[:3], [], ROWS[0], *ROWS[3:], ["F: fumble"]]
    ),
    "dashes and small letters": lambda: ATTACKS.lower().replace("-", "–").encode("cp1252"),
    "from and to": lambda: delimited(
        [["From", "To", 1, 2, 3], *([*r[0].split("-"), *r[1:]] for r in ROWS[1:])]
    ),
    "xlsx": lambda: xlsx(Mace=[ROWS[0], ["1-9", 1, 1, 1]], Sword=ROWS),
    "ods": lambda: ods(ROWS),
    "JSON": lambda: as_json({"name": "cutlass", "rows": RECORDS}),
    "JSON rows": lambda: as_json(ROWS),
    "JSON by range": lambda: as_json({row[0]: dict(zip("123", row[1:], strict=True)) for row in ROWS[1:]}),
}


def critical(text):
    return read_table(CRITICAL, text.encode(), "t.csv", "burn").table


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_attack_table_is_read_like_a_clean_one(form):
    assert read_table(ATTACK, FORMS[form](), "t", "sword").table == TABLE


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("57", (57, 57)),
        ("56 – 53", (53, 56)),
        ("96-00", (96, 100)),
        ("-20 to -1", (-20, -1)),
        ("-10-5", (-10, 5)),
        (">150", (151, 9999)),
        ("≤ 64", (-9999, 64)),
    ],
)
def test_a_range_is_written_in_any_of_the_usual_ways(text, ends):
    assert parse_range(text) == ends


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("101-120", "104-120", "row 3: there is a gap at 101 to 103, between it and row 4"),
        ("101-120", "101-121", "row 2: it overlaps row 3 at 121"),
        ("11CP", "11CQ", "row 2, column 'at2': '11CQ' is not a result"),
        ("11CP", "11E5", "'11E5' is not a result"),
        (",7,", ",-7,", "row 3, column 'at2'"),
        ("121-130", "12l-130", "row 2: '12l-130' is not a roll or a range"),
        ("8AK", "8,AK", "row 2: 5 cells for 4 headings"),
        ("at2", "at4", "armour type 2 has no column"),
        ("at3", "at2", "armour type 2 has two columns"),
        ("roll,at1,at2,at3\n", "", "no row of headings"),
    ],
)
def test_a_fault_in_an_attack_table_is_reported_by_row_and_column(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(ATTACK, ATTACKS.replace(old, new).encode(), "t.csv", "sword")


def test_several_faults_are_reported_together():
    with pytest.raises(Refusal, match=r"(?s)gap at 101.*row 2, column 'at3'"):
        read_table(ATTACK, ATTACKS.replace("101-", "102-").replace("8AK", "?").encode(), "t.csv", "sword")


def test_a_range_that_a_spreadsheet_turned_into_a_date_is_named_as_one():
    rows = [*ROWS[:-1], [datetime.date(2020, 1, 4), "F", "F", "F"]]
    with pytest.raises(Refusal, match="row 5: '2020-01-04' is a date"):
        read_table(ATTACK, xlsx(One=rows), "t.xlsx", "sword")


def test_a_workbook_of_several_tables_needs_a_sheet_to_be_named():
    book = xlsx(Axe=[ROWS[0], ["1-9", 1, 1, 1]], Cutlass=ROWS)
    assert read_table(ATTACK, book, "t.xlsx", "sword", sheet="cutlass").table == TABLE
    with pytest.raises(Refusal, match="tables on 'Axe', 'Cutlass'"):
        read_table(ATTACK, book, "t.xlsx", "sword")


def test_a_critical_tables_cells_are_prose_and_notation():
    effects = {(row.severity, row.low, row.high): row.effects for row in critical(CRITICALS).rows}
    assert len(effects) == 10
    assert effects["D", 1, 50] == Effects(hits=4, stuns=(("stunned", 2),), text="Cut, and reeling.")
    assert effects["D", 51, 100] == Effects(penalties=((10, 6),), bonus=20)


def test_a_severity_column_gives_the_same_table_as_a_column_for_each():
    header, *rows = rows_of(CRITICALS)
    long = [[header[at], row[0], row[at]] for row in rows for at in range(1, 6)]
    assert critical(delimited([["Severity", "d100", "Effect"], *long], ";").decode()) == critical(CRITICALS)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("save", [str.encode, lambda text: xlsx(One=rows_of(text))])
def test_a_built_in_table_written_out_reads_back_the_same(name, save):
    assert read_table(CRITICAL, save(source(name)), "t", name) == (built_in(name), ())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("01-50", "02-50", "row 2: there is a gap at 1\\."),
        ("51-00", "51-98", "row 3: there is a gap at 99 to 100"),
        ("51-00", "50-00", "row 3: it overlaps row 2 at 50"),
        ("bleed:1", "x" * 2001, "row 3, column 'A': .* is too long"),
        ("+2H", "#NAME?", "row 2, column 'B': the spreadsheet made '#NAME"),
        (",E\n", ",Notes\n", "severity E has no column"),
    ],
)
def test_a_fault_in_a_critical_table_is_reported_by_row_and_column(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        critical(CRITICALS.replace(old, new))


def test_shorthand_that_an_old_encoding_turned_into_question_marks_is_refused():
    with pytest.raises(Refusal, match=r"row 2, column 'D'.*UTF-8"):
        read_table(CRITICAL, CRITICALS.encode("cp1252", "replace"), "t.csv", "burn")


def test_a_word_processors_quotes_and_accents_leave_a_critical_the_same():
    typed, processed = (CRITICALS.replace("A graze", prose) for prose in ("Jörg's", "Jo\u0308rg’s"))
    assert critical(processed) == critical(typed)
