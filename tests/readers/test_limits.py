import pytest

from events.errors import Refusal
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import ods, repacked, xlsx

ROWS = [["Name", "W"], ["Ulla", "12"]]
SHEET = "xl/worksheets/sheet1.xml"


def with_row(row):
    return repacked(xlsx(One=ROWS), SHEET, lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))


PAST = {
    "20 MB": lambda: b" " * 20_000_001,
    "50 MB": lambda: repacked(xlsx(One=ROWS), "xl/media/big.png", lambda _: bytes(50_000_001)),
    "10,000 rows": lambda: b"Name,W\n" + b"x\n" * 10_000,
    "of 10,000 rows": lambda: with_row(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "limit of 10,000 rows": lambda: ods(ROWS, repeat_last=1_000_000),
    "500 columns": lambda: b"Name,W" + b",x" * 500,
    "500,000 cells": lambda: with_row(b'<row r="9000"><c r="KA9000"><v>1</v></c></row>'),
    "2,000 combatants": lambda: b"Name,W\n" + b"".join(b"x%d,1\n" % n for n in range(2_001)),
    "50 levels": lambda: b'{"a":' * 51 + b"1" + b"}" * 51,
    "of 50 levels": lambda: b"[" * 100_000,
    "limit of 50 levels": lambda: b"a." * 100_000 + b"a = 1",
    "far too long": lambda: b'{"hp": ' + b"9" * 5_000 + b"}",
    "is far too long": lambda: b"name = 'Ulla'\nhp = 0x" + b"f" * 5_000,
    "cell is too long": lambda: b"Name,W\n" + b"x" * 200_000,
    "damaged workbook": lambda: repacked(xlsx(One=ROWS), SHEET, lambda xml: b"<!DOCTYPE a []>" + xml),
}


@pytest.mark.parametrize("limit", PAST)
def test_a_file_past_a_limit_is_refused_and_the_limit_is_named(limit):
    with pytest.raises(Refusal, match=limit):
        read_roster(PAST[limit](), "cast")


def test_far_cells_that_are_only_formatted_are_no_reason_to_refuse_a_workbook():
    book = with_row(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')
    book = repacked(book, SHEET, lambda xml: xml.replace(b"A1:B2", b"A1:XFD1048576"))
    assert read_roster(book, "cast").combatants[0].sheet.wounds == 12
    assert read_roster(ods([*ROWS, ["", ""]], repeat_last=1_000_000), "cast").combatants[0].sheet.wounds == 12
