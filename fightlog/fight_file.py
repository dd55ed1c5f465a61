"""`FightFile`: work on a fight's file that can't begin by opening it, since it is missing or damaged."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from events.errors import FileProblem
from events.storage.failures import AlreadyThere, require_file
from events.storage.store import Store
from fightlog.fight import Fight, held
from fightlog.files import recovery
from fightlog.results import FilePath
from replay.audit.audit import Audit
from replay.timeline.timeline import Progress
from replay.transfer.jsonl import import_lines
from replay.transfer.salvage import Salvaged

__all__ = ["Audit", "FightFile", "Salvaged"]

T = TypeVar("T")


class _NothingToKeep(Exception):
    """Throws away a new file that has no entries."""


class FightFile:
    def __init__(self, path: FilePath, kind: type[Fight] = Fight) -> None:
        self._path, self._kind = os.fspath(path), kind

    def use(self, work: Callable[[Fight], T], *, dry_run: bool = False) -> T:
        """Call `work` with the fight. A missing file is created only if `work` writes an entry.

        If another program creates the file first, `work` is called again on that one. With `dry_run`,
        no file is created, but `work` must make its own changes as a dry run.
        """
        require_file(self._path, create=True)
        if dry_run and not (Path(self._path).exists() and Path(self._path).stat().st_size):
            with self._kind.in_memory() as fight:
                return work(fight)
        try:
            with self._kind.creating(self._path) as fight:
                result = work(fight)
                if not fight.head().number:
                    raise _NothingToKeep
            return result
        except _NothingToKeep:
            return result
        except AlreadyThere:  # it was there before, or another program has created it meanwhile
            pass
        with self._kind.open(self._path) as fight, held(fight):
            return work(fight)

    def import_jsonl(
        self, lines: Iterable[bytes], *, source: str = "The export", progress: Progress | None = None
    ) -> int:
        """Make the file from a jsonl export, and count its entries. Messages call the export `source`."""
        return import_lines(self._kind.rulebook, lines, source, self._path, progress)

    def audit(self, head: str = "", *, progress: Progress | None = None) -> Audit:
        """Like `Fight.audit`, but damage that keeps the file from opening is reported too, and not raised."""
        require_file(self._path, create=False)  # a wrong name is an error, not a failed audit
        try:
            with closing(Store.open(self._path, salvage=True)) as store:
                return recovery.audit_file(store, self._kind.rulebook, head, progress)
        except FileProblem as problem:
            return Audit(ok=False, faults=[str(problem).splitlines()[0]])

    def salvage(self, new_path: FilePath) -> Salvaged:
        """Save all that can be read of it to a new file."""
        return recovery.salvage(self._path, self._kind.rulebook, os.fspath(new_path))

    def recovery(self) -> recovery.Recovery:
        """This computer's safety copy of it, even if the file is gone."""
        return recovery.Recovery(self._path, self._kind.rulebook)
