"""Checking a log: the database, the hash chain, the caches, and every decision made again."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from core.engine.book import Rulebook
from events.entry import Entry
from events.errors import Damaged, FileProblem, NewerEntry, Refusal
from events.storage.store import Store, batches
from events.text import quote_input
from replay.audit.dice import TakenBackDice
from replay.audit.index import check_index
from replay.audit.judge import Judge
from replay.audit.notable import Notable, NotableEntries
from replay.timeline.snapshots import MemorySnapshots, StoredSnapshots
from replay.timeline.timeline import Position, Progress, Timeline

_NEWER_RULES = "Some entries were decided by a newer Fightlog. Upgrade to check them by their own rules."


class Audit(Struct):
    ok: bool = True
    head: str = ""  # the hash of the last sound entry
    entries: int = 0  # how many are sound
    first_bad: int | None = None
    faults: list[str] = []
    warnings: list[str] = []
    other_rules: list[int] = []  # entries of another rules version, which today's would decide differently
    doubts: list[Notable] = []
    noted_head: int | None = None  # the entry with the hash that was asked about
    newer: int | None = None  # the first entry from a newer Fightlog that this one can't read

    def fail(self, fault: str) -> None:
        self.ok = False
        self.faults.append(fault)


def audit(
    store: Store,
    rulebook: Rulebook,
    noted: str = "",
    progress: Progress | None = None,
    pause: Callable[[], None] | None = None,
) -> Audit:
    """`pause` is called before each entry."""
    noted = noted.strip().lower()
    if noted and not re.fullmatch(r"[0-9a-f]{8,64}", noted):
        raise Refusal(
            f"{quote_input(noted)} is not a head hash. Give at least the first 8 digits that audit printed."
        )
    auditor = _Auditor(store, rulebook, noted, pause)
    report = auditor.report
    try:
        auditor.check_entries(progress)
        for fault in store.faults():
            report.fail(f"The database is damaged: {fault}")
    except Damaged as damage:
        report.first_bad = damage.entry
        report.fail(f"The first bad entry is entry {damage.entry}: {damage.cause}.")
    except FileProblem as problem:
        report.first_bad = report.entries + 1
        report.fail(str(problem).partition("\n")[0])
    if noted and report.noted_head is None:
        report.fail(
            f"The hash {noted} is not in the chain: entries were cut off or rewritten since it was noted."
        )
    return report


class _Auditor:
    def __init__(
        self, store: Store, rulebook: Rulebook, noted: str, pause: Callable[[], None] | None
    ) -> None:
        self._store = store
        self._pause = pause
        self._noted = noted
        self._timeline = Timeline(store, rulebook, MemorySnapshots())
        self._stored = StoredSnapshots(store)
        self._notable = NotableEntries(self._timeline.log)
        self._judge = Judge(self._timeline)
        self._taken_back = TakenBackDice(self._timeline)
        self._snapshots: set[int] = set()
        self.report = Audit(doubts=self._notable.found)

    def check_entries(self, progress: Progress | None) -> None:
        head, last_snapshot = self._accept(self._timeline.at(0)), 0
        try:
            last_snapshot = self._store.last_snapshot_number()
            self._snapshots = set(self._stored.numbers())
        except FileProblem:
            self.report.warnings.append("The snapshots can't be read. They are only a cache.")
        try:
            count = self._store.head()[0]
        except FileProblem:  # the end is lost, so go on until an entry is
            count = sys.maxsize
        try:
            self._decide_all_again(head, count, progress)
            self._check_index()
        except NewerEntry as newer:
            self.report.newer = newer.entry
            self.report.fail(str(newer))
            self._check_hashes_alone(newer.entry, count)
        if last_snapshot > count:
            self.report.fail(f"There is a snapshot of entry {last_snapshot}, so the log's tail was cut off.")

    def _decide_all_again(self, head: Position, count: int, progress: Progress | None) -> None:
        for first, last in batches(1, count):
            for number, body in enumerate(self._sound_bodies(first, last), first):
                if self._pause:
                    self._pause()
                head = self._accept(self._check(head, self._timeline.log.decoded(number, body)))
            if head.number < last:
                self._store.body(head.number + 1)  # which raises, and says what is wrong with it
            if progress:
                progress(last, count)
        self._notable.found += self._taken_back.found()
        self._notable.add_rulings(head.state)

    def _check_hashes_alone(self, first: int, last: int) -> None:
        for number in range(first, last + 1):
            self._store.body(number)
            self._look_for_noted(number, self._store.hash_of(number))

    def _look_for_noted(self, number: int, digest: bytes) -> None:
        if self._noted and digest.hex().startswith(self._noted):
            self.report.noted_head = number

    def _sound_bodies(self, first: int, last: int) -> list[bytes]:
        with suppress(FileProblem):
            return self._store.bodies(first, last)
        sound: list[bytes] = []
        with suppress(FileProblem):
            for number in range(first, last + 1):
                sound.append(self._store.body(number))
        return sound

    def _accept(self, head: Position) -> Position:
        report = self.report
        report.entries, report.head = head.number, head.hash.hex()
        self._look_for_noted(head.number, head.hash)
        if head.number in self._snapshots:
            self._check_snapshot(head)
        return head

    def _check(self, head: Position, entry: Entry) -> Position:
        proposal = self._judge.decided_again(head, entry)
        if not proposal:
            self.report.other_rules.append(entry.number)
        if entry.rules > self._timeline.rulebook.version and _NEWER_RULES not in self.report.warnings:
            self.report.warnings.append(_NEWER_RULES)
        # Where even the wording differs, the state must be folded from what was recorded.
        known = proposal.state if proposal and proposal.entry.events == entry.events else None
        self._notable.examine(entry, head.state)
        after = self._timeline.advance(head, entry, known)
        self._taken_back.examine(entry, head, after, proposal)
        return after

    def _check_index(self) -> None:
        try:
            bad = list(check_index(self._timeline))
        except FileProblem:
            self.report.warnings.append("The index can't be read. It is only a cache.")
            return
        if self._store.head()[0] != self.report.entries:  # another program has been rewriting it
            return
        if corrupt := [first for first, is_sealed in bad if not is_sealed]:
            self.report.warnings.append(
                f"The index is corrupt at entry {corrupt[0]}. It is only a cache, and is passed over."
            )
        if altered := [first for first, is_sealed in bad if is_sealed]:
            self.report.fail(f"The index was altered at entry {altered[0]}: it differs from the entries.")

    def _check_snapshot(self, head: Position) -> None:
        snapshot = self._stored.latest(head.number, head.number)
        if snapshot is None:
            self.report.warnings.append(
                f"The snapshot at entry {head.number} is corrupt. It is only a cache, and is passed over."
            )
        elif (snapshot.state, snapshot.conflicts) != (head.state, head.conflicts):
            self.report.fail(f"The snapshot at entry {head.number} was altered: it differs from the entries.")
