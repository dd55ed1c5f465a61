"""CSV, TSV and Markdown tables. Each separator is tried, until one gives a row of known headings."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.formats.grid import HEADER_SEARCH_ROWS, Grid, IsHeader, build_grid

_SEPARATORS = ",;\t|"
# Excel's own way to name the separator, on the first line.
_SEPARATOR_HINT = re.compile(r'\A"?sep=.{1,2}$', re.IGNORECASE | re.MULTILINE)
# The |---|---| of a Markdown table. A Markdown parser would insist on one, with a dash for each column.
_RULED_LINE = re.compile(r"^(?=.*\|)(?=.*---)[ |:-]+$", re.MULTILINE)
# Added as a last line. If it turns up inside a cell and not as a row of its own, a quote was left open.
_END_MARKER = "\ufeff"  # which decoded text never holds


def read_delimited(text: str, source: str, is_header: IsHeader) -> Grid:
    tried = tops(text)
    fitting = (separator for separator, top in tried.items() if top.header(is_header) is not None)
    return build_grid(_rows(_lines(text), next(fitting, next(iter(tried))), source), source)


def tops(text: str) -> dict[str, Grid]:
    """The first rows as each separator would divide them, the commonest separator first."""
    lines = list(islice(filter(str.strip, _lines(text)), limits.ROWS))
    tried = dict.fromkeys(sorted(_SEPARATORS, key=text[:20_000].count, reverse=True), Grid("", ()))
    for separator in tried:
        with suppress(Refusal):
            tried[separator] = build_grid(islice(_rows(lines, separator, ""), HEADER_SEARCH_ROWS), "")
    return tried


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(_RULED_LINE.sub("", _SEPARATOR_HINT.sub("", text)))


def _rows(lines: Iterable[str], separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(chain(lines, [_END_MARKER]), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END_MARKER]:
                return
            if cells and cells[-1].endswith(_END_MARKER):
                raise Refusal(f'{source}, row {number}: a quote (") is never closed. Close it or remove it.')
            if cells:
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refusal(f"{source}, row {number + 1}: a cell is too long. Is a quote left open?") from None
