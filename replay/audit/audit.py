"""Checking a log: the database, the hash chain, the caches, and every decision made again.

A decision is judged by its facts. How they were worded makes no difference.
"""

import re
import sys
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import IMPOSSIBLE, Rulebook
from events.entry import Entry, Step
from events.errors import Damaged, FileProblem, NewerEntry, Refusal
from events.facts import same_facts
from events.storage.store import Store
from events.text import quote_input
from replay.audit.index import check_index
from replay.audit.notable import Notable, NotableEntries
from replay.proposals import Proposal, propose
from replay.timeline.log import batches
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


def audit(store: Store, rulebook: Rulebook, noted: str = "", progress: Progress | None = None) -> Audit:
    noted = noted.strip().lower()
    if noted and not re.fullmatch(r"[0-9a-f]{8,64}", noted):
        raise Refusal(
            f"{quote_input(noted)} is not a head hash. Give at least the first 8 digits that audit printed."
        )
    auditor = _Auditor(store, rulebook, noted)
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
    def __init__(self, store: Store, rulebook: Rulebook, noted: str) -> None:
        self._store = store
        self._noted = noted
        self._timeline = Timeline(store, rulebook, MemorySnapshots())
        self._stored = StoredSnapshots(store)
        self._notable = NotableEntries(self._timeline.log)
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
                head = self._accept(self._check(head, self._timeline.log.decoded(number, body)))
            if head.number < last:
                self._store.body(head.number + 1)  # which raises, and says what is wrong with it
            if progress:
                progress(last, count)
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
        if entry.format < self._store.header.format:
            raise Damaged(entry.number, "it is in an older format than the file was begun in")
        version = self._timeline.rulebook.version
        try:
            proposal = propose(self._timeline, head, entry.command)
        except (Refusal, *IMPOSSIBLE):
            proposal = None
        if not (proposal and _agrees(proposal, entry)):
            if entry.rules == version or entry.last_history != head.last_history:
                raise Damaged(entry.number, "its command and dice don't give the events that it records")
            self.report.other_rules.append(entry.number)
        if entry.rules > version and _NEWER_RULES not in self.report.warnings:
            self.report.warnings.append(_NEWER_RULES)
        self._notable.examine(entry, head.state)
        # Where even the wording differs, the state must be folded from what was recorded.
        known = proposal.state if proposal and proposal.entry.events == entry.events else None
        return self._timeline.advance(head, entry, known)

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


def _agrees(proposal: Proposal, entry: Entry) -> bool:
    """Whether the entry records what its command gives when it is decided again."""
    decided = replace(
        proposal.entry,
        time=entry.time,
        request=entry.request,
        tied=entry.tied,
        seat=entry.seat,
        rules=entry.rules,
        format=entry.format,
        revisions=entry.revisions,
    )
    return same_facts(decided, entry, codes_optional=_stored_less(proposal, entry)) and _revisions_agree(
        proposal, entry
    )


def _stored_less(proposal: Proposal, entry: Entry) -> bool:
    """Whether the entry may lack codes and other details that today's entries have."""
    return entry.format == 1 or entry.rules < proposal.entry.rules


def _revisions_agree(proposal: Proposal, entry: Entry) -> bool:
    """Each step must stand as it now comes out, whether or not the entry revised it.

    A correction also revises a step whose wording alone has changed, so the two lists need not be the same.
    """
    decided = proposal.entry.revisions
    if not proposal.redecided:  # a rewind that keeps corrections only copies their steps
        return same_facts(decided, entry.revisions, codes_optional=False)
    if [step.number for step in decided[:1]] != [step.number for step in entry.revisions[:1]]:
        return False
    revised = {step.number: step for step in entry.revisions}
    if len(entry.revisions) != sum(now.number in revised for _, now in proposal.redecided):
        return False
    # What a step keeps for later is no outcome, and other versions of the rules keep other things.
    exact = entry.rules == proposal.entry.rules
    for was, now in proposal.redecided:
        stored = revised.get(now.number, was)
        optional = _stored_less(proposal, entry) or stored is was
        if not (stored and _same_outcome(stored, now, codes_optional=optional)):
            return False
        if exact and stored.kept_for_later() != now.kept_for_later():
            return False
        if stored is not was and stored.corrected_by != entry.number and not _is_as_it_was(stored, was):
            return False
    return True


def _is_as_it_was(stored: Step, was: Step | None) -> bool:
    return (
        was is not None
        and stored.corrected_by == was.corrected_by
        and same_facts(stored.outcome(), was.outcome())
    )


def _same_outcome(stored: Step, decided: Step, *, codes_optional: bool) -> bool:
    # In format 1, only its words show that a step is a conflict.
    same_standing = bool(stored.conflict) == bool(decided.conflict)
    return same_standing and same_facts(stored.outcome(), decided.outcome(), codes_optional=codes_optional)
