"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import io
import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.files import open_file

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UTF16_WITHOUT_MARK = ["utf_16_le", "utf_16_be"]
# The encodings that are read. Where several fit a file, the lowest number wins, and charset_normalizer
# breaks ties. Its own first choice goes by how natural the text looks, which a few accented names can't
# show: it takes a short Windows-1252 roster with a Zoë in it for UTF-16.
_PREFERENCE = {
    **dict.fromkeys(_UNICODE, 1),
    "cp1252": 2,
    **dict.fromkeys(["mac_roman", "cp850", "cp1250", "cp1251"], 3),
    **dict.fromkeys(_UTF16_WITHOUT_MARK, 4),  # last, because almost any bytes fit these
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_ASCII_PAIR = re.compile(r"[\x00-\x7f]{2}")
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_EXPORT_SAMPLE_BYTES = 64  # an export begins with more ASCII than this, so no character is cut in two


def decode(data: bytes, source: str) -> str:
    """The text, with every line ending in a line feed and no byte order marks."""
    encoding = _encoding_of(data)
    if encoding is None:
        raise Refusal(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8 text.")
    # Files joined end to end have byte order marks in the middle, and DOS ends a file with Ctrl-Z.
    return _LINE_END.sub("\n", data.decode(encoding).replace("\ufeff", "").rstrip("\x1a"))


def as_utf8(data: bytes, source: str, encoding: str) -> bytes:
    """Text in the encoding that the user named, if any. A workbook, a zip archive, states its own."""
    if not encoding or data.startswith(b"PK\x03\x04"):
        return data
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        raise Refusal(f"{source} is not text in {quote_input(encoding)}. Name another encoding.") from None
    except (LookupError, ValueError):
        raise Refusal(
            f"There is no encoding {quote_input(encoding)}. Name one such as mac-roman or windows-1250."
        ) from None


def read_lines(path: str, source: str) -> Iterator[bytes]:
    """The lines of a jsonl export in UTF-8, one at a time, as it may be huge. `-` is standard input.

    Unlike `decode`, this leaves the characters within a line alone, because each line is hashed.
    """
    if path == "-":
        yield from _utf8_lines(sys.stdin.buffer, source)
        return
    with open_file(Path(path)) as file:
        yield from _utf8_lines(file, source)


def _utf8_lines(file: BinaryIO, source: str) -> Iterator[bytes]:
    not_text = Refusal(f"{source} is not UTF-8 or UTF-16 text. Export the fight again, with `-o OUT`.")
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = _encoding_of(buffered.peek(_EXPORT_SAMPLE_BYTES)[:_EXPORT_SAMPLE_BYTES])
    if encoding is None:
        raise not_text
    text = io.TextIOWrapper(buffered, encoding)
    try:
        while line := text.readline(limits.EXPORT_LINE_BYTES):
            if len(line) == limits.EXPORT_LINE_BYTES:
                megabytes = limits.EXPORT_LINE_BYTES // limits.MEGABYTE
                raise Refusal(f"{source} has a line over the limit of {megabytes} MB.")
            yield line.removeprefix("\ufeff").encode()
    except UnicodeError:
        raise not_text from None


def _encoding_of(data: bytes) -> str | None:
    """The most preferred encoding that makes text of the bytes, or None if they are binary."""
    from charset_normalizer import from_bytes

    # A damaged file with a byte order mark must be refused, and not read as Windows-1252.
    allowed = _UNICODE if data.startswith(_BYTE_ORDER_MARKS) else list(_PREFERENCE)
    # With no threshold, no encoding is ruled out for giving odd-looking text: tables are full of symbols.
    matches = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    # Only the names are used: a match's own text can be that of another encoding that it was grouped with.
    names = sorted(
        (name for match in matches for name in match.could_be_from_charset), key=_PREFERENCE.__getitem__
    )
    return next((name for name in names if _is_text(data, name)), None)


def _is_text(data: bytes, encoding: str) -> bool:
    """Binary data decodes to control characters, or as UTF-16 to a jumble with no ASCII words in it."""
    text = data.decode(encoding)
    is_jumble = encoding in _UTF16_WITHOUT_MARK and not text.isascii() and not _ASCII_PAIR.search(text)
    return not is_jumble and not _CONTROL_CHARACTER.search(text)
