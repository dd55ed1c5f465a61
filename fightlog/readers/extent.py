"""Measure a workbook before it is read.

calamine lays out the whole rectangle up to the farthest value, so a tiny file with one far cell, or with
a row repeated a million times, could take all the memory there is. Far cells that are only formatted
are common and harmless, so it is values that count, whatever dimensions the sheet declares.
"""

import re
from xml.parsers import expat

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.grid import check_extent

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_MOST_LETTERS = 500_000_000  # were every cell as long as the longest: texts are shared, or repeated


def check_parts(parts: dict[str, bytes], source: str) -> None:
    measure = _Measure(source)
    for name, content in parts.items():
        parser = expat.ParserCreate()
        parser.StartElementHandler = measure.start
        parser.EndElementHandler = measure.end
        parser.CharacterDataHandler = measure.text
        parser.StartDoctypeDeclHandler = measure.doctype
        try:
            if name.endswith(".xml") and not name.startswith("META-INF/") and content:
                parser.Parse(content, True)
        except (expat.ExpatError, ValueError, LookupError):
            raise Refusal(f"{source} is a damaged workbook. Save it again from a spreadsheet.") from None


class _Measure:
    """Follows the cursor through the sheets of either format."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.row = self.column = 0  # the last that the current element covers
        self.rows = self.columns = 0  # this sheet's extent
        self.earlier_cells = 0
        self.letters = self.longest = 0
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
                    self._holds_value()
            case "v" | "is" if self.column:
                self._holds_value()
            case "si":
                self._begin_text()
            case "s":
                self._add_letters(_count(attributes, "text:c"))
            case "sst":
                check_extent(self.source, 0, 0, _count(attributes, "uniqueCount"))

    def end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("si", "table-cell", "covered-table-cell"):
            self.in_text = False
        elif tag.endswith("sheetData"):
            self.column = 0  # charts have elements named v too

    def text(self, text: str) -> None:
        self._add_letters(len(text))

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
        self.in_text, self.letters = True, 0

    def _add_letters(self, count: int) -> None:
        if self.in_text:
            self.letters += count
            self.longest = max(self.longest, self.letters)
            self._check()

    def _holds_value(self) -> None:
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        self._check()

    def _check(self) -> None:
        cells = self.earlier_cells + self.rows * self.columns
        check_extent(self.source, self.rows, self.columns, cells)
        if self.longest > limits.CELL_LETTERS or self.longest * cells > _MOST_LETTERS:
            raise Refusal(
                f"{self.source} has a cell of over {self.longest - 1:,} letters. Shorten or remove it."
            )


def _count(attributes: dict[str, str], name: str) -> int:
    return abs(int(attributes.get(name, 1)))
