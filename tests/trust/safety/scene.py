"""One fight on two computers."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from fightlog import Fight
from tests.support import play

# Entries 1 to 4.
BEGINNING = """option criticals=manual; add Ada side=heroes hp=200 ob=50 db=0 shield=20
add Orc side=foes hp=200 ob=50 db=0; start Ada Orc"""


@contextmanager
def on_another_computer():
    ours = os.environ["FIGHTLOG_HOME"]
    os.environ["FIGHTLOG_HOME"] = f"{ours}-other"
    try:
        yield
    finally:
        os.environ["FIGHTLOG_HOME"] = ours


def played(path, *parts):
    with Fight.open(path) as fight:
        play(*parts, fight=fight)
    return Path(path)


def parted(ours, theirs, beginning=BEGINNING):
    """`a.fight` and `b.fight`, of which the second was played on elsewhere."""
    shutil.copy(played("a.fight", beginning), "b.fight")
    with on_another_computer():
        played("b.fight", theirs)
    return played("a.fight", ours), Path("b.fight")


def head_of(path):
    with Fight.open(path, create=False) as fight:
        return fight.head()


def notices(path):
    with Fight.open(path, create=False) as fight:
        return [(each.kind, each.entries) for each in fight.copies().watch.notices()]


def flip(path, text, *, after=0, bits=1):
    """Flips bits so many bytes into the one place where the file has this text."""
    data = bytearray(Path(path).read_bytes())
    assert data.count(text) == 1
    data[data.index(text) + after] ^= bits
    Path(path).write_bytes(data)


def notes(count):
    return [f'note "number {n:03} of many, with some words to make it longer"' for n in range(1, count + 1)]
