"""`Fight.copies()`: a fight beside other copies of it, its safety copy among them."""

import os

from fightlog.files import recovery
from fightlog.files.watch import Watch
from fightlog.queries.history.comparison import compare
from fightlog.results import FilePath, Reply
from replay.timeline.timeline import Progress, Timeline
from replay.transfer.copies import fork


class Copies:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.watch = Watch(timeline)

    def fork(self, path: FilePath, at: int | None = None, *, progress: Progress | None = None) -> int:
        """Copy the fight to a new file, up to entry `at` if given, and count the entries copied."""
        timeline = self._timeline
        last = timeline.head().number if at is None else timeline.require(at)
        fork(timeline.store, timeline.rulebook, os.fspath(path), last, progress)
        return last

    def diff(self, other: "Copies") -> str:
        """Where this fight and another part, and how their outcomes differ."""
        return "\n".join(compare(self._timeline, other._timeline))

    def merge(self, other: "Copies", *, dry_run: bool = False) -> Reply:
        """Play what only another copy of this fight has on top of it, as one line for `undo`."""
        theirs = other._timeline.store
        return recovery.merge(self._timeline, theirs, theirs.name, dry_run=dry_run)
