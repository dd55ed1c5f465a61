"""Bytes to text, however an editor or a spreadsheet saved them."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.files import open_file

# A few accented names are too little to tell one 8-bit encoding from another, so only one is listed.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A terminal's colour codes and the Ctrl-Z that ends a DOS file would make a short text pass for binary.
_WITHOUT_ESCAPES = bytes.maketrans(b"\x1a\x1b", b"  ")
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_EXPORT_SAMPLE_BYTES = 64  # an export begins with more ASCII than this, so no character is cut in two


def decode(data: bytes, source: str) -> str:
    """The text, with every line ending in a line feed and no byte order marks."""
    advice = "Save it again as UTF-8 text, or name its encoding. An old Mac's is --encoding mac-roman."
    not_text = Refusal(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. {advice}")
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeError:
        raise not_text from None
    if text.startswith("ï»¿"):  # UTF-8's byte order mark, on a file that is only partly UTF-8
        raise not_text
    # Files joined end to end have byte order marks in the middle.
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a"))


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
    with nullcontext(sys.stdin.buffer) if path == "-" else open_file(Path(path)) as file:
        buffered = io.BufferedReader(file)  # type: ignore[type-var]
        try:
            text = io.TextIOWrapper(buffered, _encoding_of(buffered.peek()[:_EXPORT_SAMPLE_BYTES]))
            while line := text.readline(limits.EXPORT_LINE_BYTES):
                if len(line) == limits.EXPORT_LINE_BYTES:
                    megabytes = limits.EXPORT_LINE_BYTES // limits.MEGABYTE
                    raise Refusal(f"{source} has a line over the limit of {megabytes} MB.")
                yield line.removeprefix("\ufeff").encode()
        except UnicodeError:
            raise Refusal(
                f"{source} is not UTF-8 or UTF-16 text. Export the fight again, with `-o OUT`."
            ) from None


def _encoding_of(data: bytes) -> str:
    import chardet  # slow to import, and most commands read no text

    found = chardet.detect(
        data.translate(_WITHOUT_ESCAPES), include_encodings=_ENCODINGS, max_bytes=limits.FILE_BYTES
    )
    if not found["encoding"]:
        raise UnicodeError("binary data")
    return found["encoding"].replace("ascii", "utf-8")  # as only the start of an export is looked at
