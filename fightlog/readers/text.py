"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re

from events.errors import Refusal

# UTF-32 comes first, since its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_SAMPLE = 4096


def decode(data: bytes, source: str) -> str:
    """The text, with every line ending in a line feed and no byte order marks."""
    text = _decoded(data)
    if text is None or _BINARY.search(text):
        raise Refusal(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8 text.")
    # Files joined end to end have marks in the middle, and DOS ends a file with Ctrl-Z.
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a"))


def _decoded(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _attempt(data, encoding)
    if b"\0" in data[:_SAMPLE]:
        return _unmarked_utf16(data)
    text = _attempt(data, "utf-8")
    return _legacy(data) if text is None else text


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    """Our files are mostly ASCII, so every second byte is zero."""
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if max(even.count(0), odd.count(0)) * 2 < len(even):
        return None
    return _attempt(data, "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le")


def _legacy(data: bytes) -> str | None:
    # Guessing from a few accented names goes wrong, so Windows-1252 wins whenever it fits.
    if (text := _attempt(data, "cp1252")) is not None:
        return text
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["mac_roman", "cp850", "cp1250", "cp1251"]).best()
    return None if best is None else str(best)
