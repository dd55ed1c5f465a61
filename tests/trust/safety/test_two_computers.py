"""Two computers share a fight through a synced folder, and everything goes wrong."""

import os
import random
import shutil
import signal
import sqlite3
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import pytest

from fightlog import Fight, FightlogError
from fightlog.fight_file import FightFile
from tests.support import LONG

FAULTS_A_RUN = 20
pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="A writer is killed in a forked process.")


class Computer:
    def __init__(self, folder):
        folder.mkdir()
        self.path, self._home = folder / "campaign.fight", folder / "home"
        self.acknowledged = []  # the word that each entry had
        self._names = (folder / f"{number}.fight" for number in count())

    @contextmanager
    def in_use(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FIGHTLOG_HOME", str(self._home))
            yield

    def play(self, lines):
        """Each is a line and the word that it has. Damage may refuse it, and then it is not acknowledged."""
        with self.in_use(), suppress(FightlogError), Fight.open(self.path, create=False) as fight:
            for line, word in lines:
                fight.do(line)
                self.acknowledged.append(word)

    def kill_a_writer(self, at_statement, lines):
        """With so small a cache, SQLite changes the file before the commit, as it does during one."""
        if child := os.fork():
            os.waitpid(child, 0)
            return
        try:
            statements, connect = count(), sqlite3.connect

            class Mortal(sqlite3.Connection):
                def execute(self, statement, *values):
                    if next(statements) == at_statement:
                        os.kill(os.getpid(), signal.SIGKILL)
                    return super().execute(statement.replace("cache_spill = OFF", "cache_size = 1"), *values)

            sqlite3.connect = lambda *where, **how: connect(*where, factory=Mortal, **how)
            with self.in_use(), Fight.open(self.path, create=False) as fight:
                fight.run(
                    "\n".join(
                        ['note "never acknowledged, and long enough to need pages ' + "." * 400 + '"'] * lines
                    )
                )
        finally:
            os._exit(0)

    def recovered(self, copy):
        FightFile(self.path).recovery().write(str(new := next(self._names)), copy)
        return new

    def put_right(self):
        """What the notices tell a GM to do, until there are none."""
        with self.in_use():
            if not self.path.exists() or not FightFile(self.path).audit().ok:
                shutil.copy(self._salvaged() or self.recovered(None), self.path)
            with Fight.open(self.path, create=False) as fight:
                for notice in fight.copies().watch.notices():
                    with Fight.open(self.recovered(notice.copy)) as other:
                        fight.copies().merge(other.copies())
                assert (fight.copies().watch.notices(), fight.audit().faults) == ([], [])

    def _salvaged(self):
        with suppress(FightlogError):
            return 0 not in FightFile(self.path).salvage(new := next(self._names)).lost and new

    def words(self, path=None):
        with self.in_use(), Fight.open(path or self.path, create=False) as fight:
            events = [event for _, event in fight.events()]
        return Counter(getattr(each, "text", "") or getattr(each, "purpose", "") for each in events)


class Simulation:
    def __init__(self, seed, folder):
        self.random, self._words = random.Random(seed), (f"w{number}" for number in count())
        self.computers = [Computer(folder / name) for name in ("laptop", "desktop")]
        self.faults = Counter()
        with self.computers[0].in_use():
            Fight.open(self.computers[0].path).close()
        shutil.copy(*(each.path for each in self.computers))
        self.backups = []
        for each in self.computers:
            self.play(each, 60)

    def play(self, computer, most):
        words = [next(self._words) for _ in range(self.random.randint(1, most))]
        computer.play([(self.random.choice([f"note {w}", f"roll 2d100 {w}"]), w) for w in words])
        if computer.path.exists():
            self.backups.append(computer.path.read_bytes())

    def fault(self):
        here, there = self.random.sample(self.computers, 2)
        self.play(here, 6)
        kind = self.random.choice(["kill", "kill", "sync", "sync", "backup", "cut", "flip", "flip", "delete"])
        data = here.path.read_bytes() if here.path.exists() else b""
        if kind == "kill":
            here.kill_a_writer(self.random.randint(25, 130), self.random.choice([1, 30]))
            self.faults["journal"] += here.path.with_suffix(".fight-journal").exists()
            if self.random.random() < 0.5:
                here.path.write_bytes(self.random.choice(self.backups))
        elif kind == "sync":
            there.path.write_bytes(data)
        elif kind == "backup":
            here.path.write_bytes(self.random.choice(self.backups))
        elif kind == "cut":
            here.path.write_bytes(data[: self.random.choice([-4096, self.random.randint(0, len(data))])])
        elif kind == "flip" and data:
            place = self.random.choice([n for n, byte in enumerate(data) if byte] or [0])
            here.path.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        else:
            here.path.unlink(missing_ok=True)
        self.faults[kind] += 1
        for each in (here, there):
            if self.random.random() < 0.35:
                each.put_right()
                self.require_all_of(each.acknowledged, each)

    def require_all_of(self, acknowledged, computer):
        words = computer.words()
        assert {word: words[word] for word in acknowledged if words[word] != 1} == {}


@pytest.mark.parametrize("seed", range(1000 // FAULTS_A_RUN if LONG else 2))
def test_every_acknowledged_entry_can_be_got_back_and_none_comes_twice(seed, tmp_path):
    simulation = Simulation(seed, tmp_path)
    for _ in range(FAULTS_A_RUN):
        simulation.fault()
    laptop, desktop = simulation.computers
    for each in (laptop, desktop):
        each.put_right()
    with laptop.in_use(), Fight.open(laptop.path) as fight, Fight.open(desktop.path) as other:
        fight.copies().merge(other.copies())
    simulation.require_all_of(laptop.acknowledged + desktop.acknowledged, laptop)
    assert len(laptop.acknowledged + desktop.acknowledged) > FAULTS_A_RUN
