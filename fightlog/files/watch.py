"""What an open fight's GM should know of its file, and what can be done about that."""

import threading
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from events.errors import Damaged, FileProblem, Refusal, Unreadable
from events.storage.database import Database
from events.storage.files.stamps import stamp_of
from events.storage.keeper import Keeper, Notice
from events.storage.store import Store
from events.text import encodable
from fightlog.files import recovery
from fightlog.results import Reply
from replay.audit.audit import audit
from replay.timeline.timeline import Timeline

_REST = 50  # times as long as a check took, before the next: so play never feels them
_PAUSE_SECONDS = 0.2  # of the audit, whenever the fight is in use


class Watch:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._keeper = timeline, timeline.store.keeper
        self._check: threading.Thread | None = None
        self._checked: tuple[int, ...] = ()  # the file's stamp as that began
        self._next_check = 0.0
        self._is_stopped, self._audits = False, True
        self._damage: Unreadable | None = None
        self._alteration: tuple[bytes, str] | None = None  # the hash of the entry at fault, and the fault
        self._audited: bytes = b""  # the head hash up to which every entry has been decided again

    def begin_check(self, *, audits: bool = True) -> None:
        """Check every hash in another thread, and audit the file. What is wrong shows among the notices.

        Asking for those checks again once the file has changed, since a sync may bring damage too.
        """
        self._audits = audits
        if self._keeper and not (self._check and self._check.is_alive()):
            self._checked = _stamp(self._keeper.copy.path)
            self._check = threading.Thread(target=self._verify, args=(self._keeper.copy.path,), daemon=True)
            self._check.start()

    def wait(self, seconds: float | None = None) -> None:
        """For that check."""
        if self._check:
            self._check.join(seconds)

    def stop(self) -> None:
        self._is_stopped = True
        self.wait(1)

    def _verify(self, path: str) -> None:
        damage, began = None, time.monotonic()
        with suppress(FileProblem), Store(Database(path, path)) as store:  # it is locked, or being replaced
            try:
                store.verify(lambda: not self._is_stopped)
            except Unreadable as found:
                damage = found
            self._damage = damage
            # It is slow, so it is not done again while the log only grows.
            if self._audits and not damage and not store.which_of([self._audited]):
                self._audit(store)
        self._next_check = time.monotonic() + _REST * (time.monotonic() - began)

    def _audit(self, store: Store) -> None:
        head, look = store.head()[1], partial(audit, store, self._timeline.rulebook, pause=self._give_way)
        with suppress(InterruptedError):
            if (report := look()).first_bad is None:
                self._audited, self._alteration = head, None
            elif look().faults[:1] == report.faults[:1]:  # and not a lock, or a sync halfway through
                self._alteration = store.hash_of(report.first_bad), report.faults[0]

    def _give_way(self) -> None:
        """Python runs one thread at a time, so it would slow play down if it went on meanwhile."""
        time.sleep(0)
        while self._timeline.store.is_held and not self._is_stopped:
            time.sleep(_PAUSE_SECONDS)
        if self._is_stopped:
            raise InterruptedError

    def _altered(self) -> list[Notice]:
        """The file may have been replaced since it was checked."""
        if not (self._alteration and self._timeline.store.which_of([self._alteration[0]])):
            return []
        what = f"This file has been altered outside Fightlog. {self._alteration[1]}"
        return [Notice("altered", what, "`fightlog audit FILE` says more.")]

    def notices(self) -> list[Notice]:
        """It works on a file that is gone or can't be read, too."""
        if not self._keeper:
            return []
        with self._timeline.store.held():
            try:
                self._timeline.head()
                where = self._where_damaged(self._keeper.copy.path)
                return self._keeper.notices(self._timeline.store, where) + self._altered()
            except Unreadable as damage:
                return self._keeper.notices(None, _where(damage))

    def _where_damaged(self, path: str) -> str:
        """The file may have been replaced since it was checked."""
        if isinstance(self._damage, Damaged):
            with suppress(Damaged):
                if self._damage.entry <= self._timeline.store.head()[0]:
                    self._timeline.store.body(self._damage.entry)
                self._damage = None
        if self._check and time.monotonic() >= self._next_check and _stamp(path) != self._checked:
            self.begin_check(audits=self._audits)
        return _where(self._damage) if self._damage else ""

    def recover(self, copy: int) -> str:
        """Write a history of the safety copy to a new file beside this one, and give that file's name.

        With 0, it is salvaged from this file instead.
        """
        path = Path(self._own_keeper().copy.path)
        names = (f"{path.stem}-recovered{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
        new = next(path.with_name(name) for name in names if not path.with_name(name).exists())
        if copy:
            self._recovery().write(str(new), copy)
        else:
            recovery.salvage(str(path), self._timeline.rulebook, str(new))
        return encodable(new.name)

    def merge(self, copy: int) -> Reply:
        """Play what only a history of the safety copy has on top of this fight."""
        with self._recovery().opened(copy) as other:
            return recovery.merge(self._timeline, other, "the safety copy", dry_run=False)

    def dismiss(self, copy: int) -> None:
        self._recovery().dismiss(copy)

    def _own_keeper(self) -> Keeper:
        if not self._keeper:
            raise Refusal("This fight is saved nowhere, so it has no safety copy.")
        return self._keeper

    def _recovery(self) -> recovery.Recovery:
        return recovery.Recovery(self._own_keeper().copy.path, self._timeline.rulebook)


def _where(damage: Unreadable) -> str:
    return f" at entry {damage.entry}" if isinstance(damage, Damaged) and damage.entry else " or cut short"


def _stamp(path: str) -> tuple[int, ...]:
    with suppress(OSError):
        return stamp_of(path)
    return ()
