"""A file too long to hold, a line at a time and in UTF-8, however it was saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from events.errors import Refusal
from fightlog.readers.files import MEGABYTE, opened

LONGEST_LINE = 200 * MEGABYTE  # a correction holds every step that it changed


def lines_of(path: str, source: str) -> Iterator[bytes]:
    """`-` is standard input."""
    if path == "-":
        yield from _lines(sys.stdin.buffer, source)
        return
    with opened(Path(path)) as file:
        yield from _lines(file, source)


def _lines(file: BinaryIO, source: str) -> Iterator[bytes]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek(2)[:2]))
    try:
        while line := text.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise Refusal(f"{source} has a line over the limit of {LONGEST_LINE // MEGABYTE} MB.")
            yield line.encode()
    except UnicodeError:
        raise Refusal(
            f"{source} is not UTF-8 or UTF-16 text. Export the fight again, with `-o OUT`."
        ) from None


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    return {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(start, "utf-8-sig")
