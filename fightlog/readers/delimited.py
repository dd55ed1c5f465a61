"""CSV, TSV and their kin. The separator is the one under which a header appears."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from events.errors import Refusal
from fightlog.readers.grid import HEADER_WITHIN, Grid, IsHeader, grid_of

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'\A"?sep=.{1,2}$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*---)[ |:-]+$", re.MULTILINE)
_END = "\x01"  # a last line that no text holds: an unclosed quote swallows it


def read_delimited(text: str, source: str, is_header: IsHeader) -> Grid:
    text = _MARKDOWN_RULE.sub("", _SEPARATOR_HINT.sub("", text))
    commonest_first = sorted(_SEPARATORS, key=text[:20_000].count, reverse=True)
    fitting = (separator for separator in commonest_first if _has_header(text, separator, is_header))
    return grid_of(_rows(text, next(fitting, commonest_first[0]), source), source)


def _has_header(text: str, separator: str, is_header: IsHeader) -> bool:
    try:
        return grid_of(islice(_rows(text, separator, ""), HEADER_WITHIN), "").header(is_header) is not None
    except Refusal:
        return False


def _rows(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(chain(io.StringIO(text), [_END]), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal(f'{source}, row {number}: a quote (") is never closed. Close it or remove it.')
            if cells:
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refusal(f"{source}, row {number + 1}: a cell is too long. Is a quote left open?") from None
