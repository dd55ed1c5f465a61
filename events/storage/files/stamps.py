"""Telling that a file has been changed or replaced, without reading it."""

import os


def stamp_of(path: str) -> tuple[int, ...]:
    """Its identity, its time and, last, its size. Raises OSError."""
    found = os.stat(path)
    return found.st_dev, found.st_ino, found.st_mtime_ns, found.st_size
