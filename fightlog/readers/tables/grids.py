"""A file as grids of text: one for each sheet of a workbook, list of rows in JSON, or weapon in a list."""

import json
import re
from typing import Any

from events.errors import Refusal
from events.setup.equipment import SEVERITIES
from events.text import printable, quote_input, slug, suggestion
from fightlog.readers.formats import documents
from fightlog.readers.formats.delimited import read_delimited
from fightlog.readers.formats.files import check_size
from fightlog.readers.formats.grid import Grid, IsHeader, Row, build_grid, check_dimensions
from fightlog.readers.formats.text import as_utf8, decode
from fightlog.readers.formats.values import cell_text, clean_line, keyword, normalise, strip_code_fences
from fightlog.readers.formats.workbook import is_workbook, read_workbook
from fightlog.readers.tables import attack
from fightlog.readers.tables.critical import severity_of
from fightlog.readers.tables.ranges import parse_range

# ∑, ∏, π or ∫ as an old Mac saves them. In Windows-1252 the same bytes are ·, ¸, ¹ and º.
_MAC_SHORTHAND = re.compile(rb"[0-9][\xb7-\xba]|[ (][\xb8-\xba]")
_LONGEST_LINE = 1000  # far more than a row of twenty cells
# A range at the start of a line, a heading such as "AT 1", or any other word.
_WORD = re.compile(r"^(?:UM )?[0-9]+ ?- ?[0-9]+(?!\S)|^UM \S+|\b[A-Z]{2} [0-9]+\b|\S+")


def grids_in(data: bytes, source: str, is_header: IsHeader, sheet: str, encoding: str) -> list[Grid]:
    check_size(data, source)
    if is_workbook(data, source):
        grids = read_workbook(data, source)
    elif documents.is_json(text := _text(as_utf8(data, source, encoding), source)):
        grids = _json_grids(documents.read_json(text, source), source, "")
    else:
        grid = read_delimited(text, source, is_header)
        grids = [_spaced(grid) if grid.header(is_header) is None else grid]
    grids = [each for grid in grids if grid.rows for each in _by_weapon(grid)]
    named = [grid for grid in grids if not sheet or grid.sheet.casefold() == sheet.casefold()]
    if sheet and not named:
        advice = suggestion(sheet, [printable(grid.sheet) for grid in grids if grid.sheet]) or "Name none."
        raise Refusal(f"{source} has no sheet {quote_input(sheet)}. {advice}")
    return named


def _text(data: bytes, source: str) -> str:
    text = strip_code_fences(decode(data, source))
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if _MAC_SHORTHAND.search(data) and not re.search("[∑∏π∫]", text):
        raise Refusal(
            f"{source} seems to have ∑, ∏, ∫ or π as an old Mac saves them. Give --encoding mac-roman, "
            "or --encoding windows-1252 if it is from Windows; or save it as UTF-8."
        )
    return text


def _spaced(grid: Grid) -> Grid:
    """An attack table with only spaces between its cells, as it is copied from a page."""
    rows, headings, width = [], None, 0
    for row in grid.rows:
        words = _WORD.findall(line := clean_line(" ".join(row.cells)[:_LONGEST_LINE]))
        if words == headings or (not width and attack.is_header(words)):
            types = [words[at] for at in attack.armour_types(words)]
            headings, words, width = words, ["Roll", *types], len(types) + 1
        elif not (width and words and re.match("UM |[-<>≤≥]?[0-9]", words[0])):
            words = [line]
        elif words[width:] == words[:1]:  # the rolls again, on the right
            words.pop()
        elif len(words) < width and parse_range(words[0]):
            raise Refusal(f"{grid.source}, row {row.number}: a cell is missing. Write - for a miss.")
        rows.append((row.number, words))
    return build_grid(rows, grid.source) if width else grid


def _by_weapon(grid: Grid) -> list[Grid]:
    """Attack tables that follow one another, with a column that says whose each row is."""
    start = grid.header(attack.is_header) or 0
    header, name, rows = grid.rows[start], "", dict[str, list[Row]]()
    columns = [at for at, cell in enumerate(header.cells) if keyword(cell) in ("weapon", "arma", "waffe")]
    for row in grid.rows[start + 1 :] if columns and attack.is_header(header.cells) else ():
        if len(row.filled()) > 2 and row.cells != header.cells and not parse_range(row.cell(columns[0])):
            rows.setdefault(name := slug(normalise(row.cell(columns[0]))) or name, [header]).append(row)
    grids = [Grid(f"{grid.source}, {quote_input(name)}", tuple(own), name) for name, own in rows.items()]
    return grids if grids[1:] else [grid]


def _json_grids(value: Any, source: str, name: str) -> list[Grid]:
    """Every list of rows in a document, named for its key."""
    if rows := _rows(value):
        return [_json_grid(rows, source, name)]
    members = value if isinstance(value, dict) else {}
    if isinstance(listed := members.pop("um", None), list):  # Foundry's rows for an unmodified roll
        records = (row for row in _rows(members.get("rows")) if isinstance(row, dict))
        last = {cell_text(row[key]): (row, key) for row in records for key in row if not key.isdigit()}
        for row, key in (last[roll] for roll in last.keys() & map(cell_text, listed)):
            row[key] = f"UM {row[key]}"
    return [
        grid
        for heading, inner in members.items()
        for grid in _json_grids(inner, source, name if name and heading == "rows" else heading)
    ]


def _rows(value: Any) -> list[Any]:
    """Those of a list, or of an object whose keys are ranges or severities. Such a key becomes a column."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if all(any(map(str.isdigit, key)) for key in value) and any(map(parse_range, value)):
        cells = (row if isinstance(row, dict) else {"Effect": row} for row in value.values())
        return [{"Roll": key, **row} for key, row in zip(value, cells, strict=True)]
    graded = ((key, row) for key in value if severity_of(key) in SEVERITIES for row in _rows(value[key]))
    return [{"Severity": key, **row} for key, row in graded if isinstance(row, dict)]


def _json_grid(items: list[Any], source: str, name: str) -> Grid:
    """An object or a list in a cell stays JSON, for `figures` to unpack."""
    headings = list(dict.fromkeys(heading for item in items if isinstance(item, dict) for heading in item))
    check_dimensions(source, len(items), len(headings), len(items) * len(headings))

    def cells(item: Any) -> list[str]:
        values = map(item.get, headings) if isinstance(item, dict) else _rows(item) or [item]
        return [json.dumps(each) if isinstance(each, dict | list) else cell_text(each) for each in values]

    return build_grid([(0, headings), *enumerate(map(cells, items), 1)], source, name)
