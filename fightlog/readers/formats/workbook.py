"""xlsx and ods workbooks, read by calamine once they are known to be of a sane size."""

import io
import math
import re
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.grid import Grid, build_grid
from fightlog.readers.formats.values import cell_text
from fightlog.readers.formats.workbook_size import check_workbook_size

_ZIP, _OLE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"
# calamine reads an error such as #REF!, or a formula with no stored result, as an empty cell. These find
# such cells, so that they can be turned into text and reported as bad values.
_ERROR_CELL = re.compile(rb'(<c [^<>]*\bt=)"e"')
_BARE_FORMULA = re.compile(rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def is_workbook(data: bytes, source: str) -> bool:
    """Old Office files and PDFs are refused here, since they call for advice of their own."""
    if data.startswith(_OLE):
        raise Refusal(f"{source} is an old or password-protected Office file. Save it as plain xlsx or CSV.")
    if data.startswith(_PDF):
        raise Refusal(f"{source} is a PDF. Copy the text that you need out of it, and give that.")
    return data.startswith(_ZIP)


def read_workbook(data: bytes, source: str) -> list[Grid]:
    """The sheets that are visible and not empty."""
    try:
        parts = _unzip(data, source)
        check_workbook_size(parts, source)
        sheets = dict(_sheets(_zip_with_errors_as_text(parts)))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is of a class that can't be imported
        raise Refusal(f"{source} is a damaged workbook. Save it again from a spreadsheet program.") from None
    named = {name: f"{source}, sheet {quote_input(name)}" if len(sheets) > 1 else source for name in sheets}
    grids = (build_grid(enumerate(rows, 1), named[name], name) for name, rows in sheets.items())
    return [grid for grid in grids if grid.rows]


def _unzip(data: bytes, source: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        megabytes = math.ceil(sum(member.file_size for member in members) / limits.MEGABYTE)
        limits.check(source, megabytes, limits.UNPACKED_BYTES // limits.MEGABYTE, "MB when unpacked")
        limits.check(source, len(members), limits.WORKBOOK_PARTS, "parts")
        if {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist()):
            raise Refusal(f"{source} is an archive, but not an xlsx or ods workbook. Unpack it first.")
        if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise ValueError("no workbook is packed so")
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _zip_with_errors_as_text(parts: dict[str, bytes]) -> io.BytesIO:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            if name.startswith("xl/worksheets/"):
                content = _ERROR_CELL.sub(rb'\1"str"', content)
                content = _BARE_FORMULA.sub(rb'\1 t="str"><v>=\2</v></c>', content)
            elif name == "content.xml":
                # In an ods file, this empty attribute would hide an error cell's text from calamine.
                content = content.replace(b' office:string-value=""', b"")
            archive.writestr(name, content)
    packed.seek(0)
    return packed


def _sheets(file: io.BytesIO) -> Iterator[tuple[str, list[list[str]]]]:
    workbook = CalamineWorkbook.from_filelike(file)
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield sheet.name, [[cell_text(value) for value in row] for row in rows]
