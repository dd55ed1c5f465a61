"""Open and read a file that a user named, refusing with the cause if that can't be done."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from events.errors import Refusal
from events.text import printable
from fightlog.readers.limits import FILE_BYTES, MEGABYTE


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    source = printable(str(path))
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Refusal(f"{source} is a folder. Name a file in it.")
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode):
            raise Refusal(f"{source} is not an ordinary file. Save what it holds to one first.")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise Refusal(f"There is no file {source}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{source} can't be read: {getattr(error, 'strerror', None) or error}.") from None


def is_database(path: Path) -> bool:
    """Whether it begins as a fight file does."""
    with open_file(path) as file:
        return file.read(16) == b"SQLite format 3\0"


def read_bytes(path: Path, limit: int = FILE_BYTES) -> bytes:
    with open_file(path) as file:
        data = file.read(limit + 1)
    check_size(data, printable(str(path)), limit)
    return data


def check_size(data: bytes, source: str, limit: int = FILE_BYTES) -> None:
    if len(data) > limit:
        raise Refusal(
            f"{source} is larger than the limit of {limit / MEGABYTE:g} MB. Split it, or save a part."
        )
