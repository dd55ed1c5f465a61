"""Open and read a file that a user named, refusing with the cause if that can't be done."""

import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from events.errors import Refusal
from events.text import printable
from fightlog.readers.limits import FILE_BYTES, MEGABYTE, TABLES

DATABASE_START = b"SQLite format 3\0"
LOCK_FILE = "~$"  # begins the name of the file that Excel keeps beside an open workbook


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


def files_in(folder: Path, suffixes: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths of the files of these kinds, and the names of all else."""
    inside = sorted(each for each in folder.iterdir() if not each.name.startswith((".", LOCK_FILE)))
    paths = [str(each) for each in inside if each.suffix.lower() in suffixes and each.is_file()]
    if not paths:
        raise Refusal(f"The folder {printable(str(folder))} has no file ending in {', '.join(suffixes)}.")
    return paths, [each.name for each in inside if str(each) not in paths]


def check_total_size(files: Sequence[bytes]) -> None:
    if len(files) > TABLES or sum(map(len, files)) > FILE_BYTES:
        raise Refusal(
            f"That is past the limit of {TABLES} files or {FILE_BYTES // MEGABYTE} MB. Load them in parts."
        )


def is_database(path: Path) -> bool:
    """Whether it begins as a fight file does."""
    with open_file(path) as file:
        return file.read(len(DATABASE_START)) == DATABASE_START


def read_bytes(path: Path) -> bytes:
    with open_file(path) as file:
        data = file.read(FILE_BYTES + 1)
    check_size(data, printable(str(path)))
    return data


def check_size(data: bytes, source: str) -> None:
    if len(data) > FILE_BYTES:
        raise Refusal(
            f"{source} is larger than the limit of {FILE_BYTES // MEGABYTE} MB. Split it, or save a part."
        )
