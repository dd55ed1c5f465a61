"""What is asked of the system before anything is reported as saved. No test here cuts the power."""

import os
import sys
from pathlib import Path

import pytest

from fightlog import Fight, standalone
from fightlog.fight_file import FightFile
from tests.support import timeline_of

fcntl = pytest.importorskip("fcntl")

MAKERS = [
    lambda path: Fight.open(path).close(),
    lambda path: FightFile(path).use(lambda fight: fight.do("add Ann hp=5")),
    lambda path: standalone.write_file(str(path), ["a report"], overwrite=False),
    lambda path: standalone.write_file(str(path), ["a report"], overwrite=True),
]


def test_every_write_asks_sqlite_to_flush_the_drive_and_the_folder(bridge):
    with Fight.open(bridge) as fight, fight.transaction():
        asked = [timeline_of(fight).store._run(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")]
    assert asked == [[(1,)], [(3,)]]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_new_file_is_synced_whole_before_it_is_named_and_its_folder_after(
    tmp_path, monkeypatch, make, system
):
    path, synced, full_sync = Path(tmp_path, "new"), [], 51

    def note(handle):
        found = os.fstat(handle)
        synced.append((found.st_ino, path.exists() or found.st_size))

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        if system == "darwin":
            patch.setattr(fcntl, "F_FULLFSYNC", full_sync, raising=False)
            patch.setattr(fcntl, "fcntl", lambda handle, asked: asked == full_sync and note(handle))
        else:
            patch.setattr(os, "fsync", note)
        make(path)
    assert synced == [(path.stat().st_ino, path.stat().st_size), (tmp_path.stat().st_ino, True)]
