"""Checking a log: the database, the hash chain, the snapshots, and every decision made again."""

import re
import sys
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.rulebook import RULES_VERSION
from events.entry import Entry
from events.errors import Damaged, FileProblem, Refusal
from events.storage.store import Store
from events.text import quote_input
from replay.audit.notable import Notable, NotableEntries
from replay.proposals import propose
from replay.timeline.in_force import IMPOSSIBLE
from replay.timeline.log import batches, decoded
from replay.timeline.snapshots import OwnSnapshots, StoredSnapshots
from replay.timeline.timeline import Position, Progress, Timeline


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

    def fail(self, fault: str) -> None:
        self.ok = False
        self.faults.append(fault)


def audit(store: Store, noted: str = "", progress: Progress | None = None) -> Audit:
    noted = noted.strip().lower()
    if noted and not re.fullmatch(r"[0-9a-f]{8,64}", noted):
        raise Refusal(
            f"{quote_input(noted)} is not a head hash. Give at least the first 8 digits that audit printed."
        )
    auditor = _Auditor(store, noted)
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
    def __init__(self, store: Store, noted: str) -> None:
        self._store = store
        self._noted = noted
        self._timeline = Timeline(store, OwnSnapshots())
        self._stored = StoredSnapshots(store)
        self._notable = NotableEntries(self._timeline.log)
        self._snapshots: set[int] = set()
        self.report = Audit(doubts=self._notable.doubts)

    def check_entries(self, progress: Progress | None) -> None:
        head = self._accept(self._timeline.at(0))
        try:
            self._snapshots = set(self._stored.numbers())
        except FileProblem:
            self.report.warnings.append("The snapshots can't be read. They are only a cache.")
        try:
            count = self._store.head()[0]
        except FileProblem:  # the end is lost, so go on until an entry is
            count = sys.maxsize
        for first, last in batches(1, count):
            for number, body in enumerate(self._sound_bodies(first, last), first):
                head = self._accept(self._check(head, decoded(number, body)))
            if head.number < last:
                self._store.body(head.number + 1)
            if progress:
                progress(last, count)
        if beyond := [number for number in self._snapshots if number > count]:
            self.report.fail(f"There is a snapshot of entry {max(beyond)}, so the log's tail was cut off.")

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
        if self._noted and report.head.startswith(self._noted):
            report.noted_head = head.number
        if head.number in self._snapshots:
            self._check_snapshot(head)
        return head

    def _check(self, head: Position, entry: Entry) -> Position:
        try:
            proposal = propose(self._timeline, head, entry.command)
            agrees = (
                replace(proposal.entry, time=entry.time, request=entry.request, rules=entry.rules) == entry
            )
        except (Refusal, *IMPOSSIBLE):
            agrees = False
        if not agrees:
            if entry.rules == RULES_VERSION or entry.last_history != head.last_history:
                raise Damaged(entry.number, "its command and dice don't give the events that it records")
            self.report.other_rules.append(entry.number)
        self._notable.examine(entry)
        return self._timeline.advance(head, entry, proposal.state if agrees else None)

    def _check_snapshot(self, head: Position) -> None:
        snapshot = self._stored.latest(head.number, head.number)
        if snapshot is None:
            self.report.warnings.append(
                f"The snapshot at entry {head.number} is corrupt. It is only a cache, and is passed over."
            )
        elif (snapshot.state, snapshot.conflicts) != (head.state, head.conflicts):
            self.report.fail(f"The snapshot at entry {head.number} was altered: it differs from the entries.")
