"""Check a workbook's size against the limits before it is read.

calamine lays out the whole rectangle up to the farthest value, so a tiny file with one far cell, or with
a row repeated a million times, could take all the memory there is. Far cells that are only formatted
are common and harmless, so it is values that count, whatever dimensions the sheet declares.
"""

import re
from xml.parsers import expat

from fightlog.readers import limits
from fightlog.readers.formats.grid import check_dimensions

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
# A text is stored once and may be used by any number of cells, so this bounds the worst case: the longest
# text times the number of cells.
_MAX_TOTAL_CHARACTERS = 500_000_000


def check_workbook_size(parts: dict[str, bytes], source: str) -> None:
    """XML that no workbook would have raises the parser's error, or a `ValueError`."""
    checker = _SizeChecker(source)
    for name, content in parts.items():
        parser = expat.ParserCreate()
        parser.StartElementHandler = checker.start
        parser.EndElementHandler = checker.end
        parser.CharacterDataHandler = checker.text
        parser.StartDoctypeDeclHandler = checker.doctype
        if name.endswith(".xml") and not name.startswith("META-INF/") and content:
            parser.Parse(content, True)


class _SizeChecker:
    """XML handlers that track the current row and column in xlsx or ods sheets, and check each value."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.row = self.column = 0  # where the current element ends, as one may repeat over many
        self.rows = self.columns = 0  # up to the farthest value in this sheet
        self.earlier_cells = 0  # in the sheets before this one
        self.characters = self.longest = 0  # in the current text, and in the longest so far
        self.in_text = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.earlier_cells += self.rows * self.columns
                self.row = self.rows = self.columns = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row, self.column = self.row + _count(attributes, "table:number-rows-repeated"), 0
            case "c":
                self._move_to(attributes.get("r"))
            case "table-cell" | "covered-table-cell":
                self.column += _count(attributes, "table:number-columns-repeated")
                self._begin_text()
                if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                    self._count_value()
            case "v" | "is" if self.column:
                self._count_value()
            case "si":
                self._begin_text()
            case "s":
                self._add_characters(_count(attributes, "text:c"))
            case "sst":
                check_dimensions(self.source, 0, 0, _count(attributes, "uniqueCount"))

    def end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("si", "table-cell", "covered-table-cell"):
            self.in_text = False
        elif tag.endswith("sheetData"):
            self.column = 0  # so that the <v> elements of charts are not counted as cells

    def text(self, text: str) -> None:
        self._add_characters(len(text))

    def doctype(self, *_: object) -> None:
        raise ValueError("workbooks declare no entities")

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self.column += 1
        elif match := _REFERENCE.fullmatch(reference):
            letters = reversed(match[1].upper())
            self.column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))
            self.row = int(match[2])
        else:
            raise ValueError(reference)

    def _begin_text(self) -> None:
        self.in_text, self.characters = True, 0

    def _add_characters(self, count: int) -> None:
        if self.in_text:
            self.characters += count
            self.longest = max(self.longest, self.characters)
            self._check()

    def _count_value(self) -> None:
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        self._check()

    def _check(self) -> None:
        cells = self.earlier_cells + self.rows * self.columns
        check_dimensions(self.source, self.rows, self.columns, cells)
        most = min(limits.CELL_CHARACTERS, _MAX_TOTAL_CHARACTERS // (cells or 1))
        limits.check(self.source, self.longest, most, "letters in a cell")


def _count(attributes: dict[str, str], name: str) -> int:
    return abs(int(attributes.get(name, 1)))
