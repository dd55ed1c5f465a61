"""Making a sound fight of all that can be read of a damaged one.

Each entry keeps its number. Up to the first that is lost, they are the same bytes with the same hashes. A
lost one becomes a note, and those after it are decided again with their dice, as after a correction. So what
depended on it is a conflict, and comes back once `fix` has given the note the line that was lost.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.upcaster.comparing import same_events
from events.entry import Copied, Entry, Header
from events.errors import Damaged, NewerEntry, Refusal
from events.history import Rewind
from events.setup.settings import remark
from events.storage.codec import UNREADABLE
from events.storage.safety import Row
from events.storage.store import Store, new_header, read_header
from replay.audit.judge import Judge
from replay.proposals import Proposal, propose
from replay.timeline.log import restored_by
from replay.timeline.timeline import Position, Timeline
from replay.transfer.copied import propose_copy
from replay.transfer.copies import append_as_it_is
from replay.transfer.mending import Found, sound_rows


class Salvaged(Struct):
    entries: int = 0  # how many were saved
    last: int = 0
    mended: list[int] = []  # damaged, but restored exactly; 0 is the header
    lost: list[int] = []
    changed: list[int] = []  # that come out differently without those
    conflicts: list[int] = []
    newer: int = 0  # the first from a newer Fightlog, at which it stopped


class _Version(Struct):
    format: int = 1


def readable(rows: Iterable[Row], name: str) -> list[Found | None]:
    found = sound_rows(rows)
    if not any(found[1:]):
        raise Refusal(f"No entry of {name} can be read, so nothing was saved. Look for a copy of it.")
    return found


def header_for(rows: Sequence[Found | None], name: str) -> bytes:
    """A lost one is replaced by one of its first entry's format, so that the fight keeps its defaults."""
    if rows[0]:
        with suppress(Damaged):
            read_header(rows[0].body, name)
            return rows[0].body
    header = msgspec.json.decode(new_header(), type=Header)
    with suppress(*UNREADABLE):
        stated = msgspec.json.decode(next(filter(None, rows[1:])).body, type=_Version).format
        header = replace(header, format=min(stated, header.format))
    return msgspec.json.encode(header)


def salvage(rows: Sequence[Found | None], store: Store, rulebook: Rulebook) -> Salvaged:
    """Into a store that has only the header."""
    return _Salvage(Timeline(store, rulebook)).of(rows)


class _Salvage:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._judge = Judge(timeline)
        self._report = Salvaged()
        self._is_as_it_was = True  # so far
        self._draws = 0  # after the last entry that could be read

    def of(self, rows: Sequence[Found | None]) -> Salvaged:
        report, head = self._report, self._timeline.head()
        report.mended = [number for number, row in enumerate(rows) if row and row.is_mended]
        if not rows[0] or rows[0].digest != head.hash:
            report.lost = [0]
        for row in rows[1:]:
            try:
                head = self._next(head, row)
            except NewerEntry:
                report.newer = head.number + 1
                break
        report.last, report.conflicts = head.number, [each.entry for each in head.conflicts]
        report.entries = head.number - sum(map(bool, report.lost))
        return report

    def _next(self, head: Position, row: Found | None) -> Position:
        number, entry = head.number + 1, None
        with suppress(Damaged):
            entry = self._timeline.log.decoded(number, row.body) if row else None
        if not (row and entry):
            return self._gap(head, "")
        draws, self._draws = entry.draws - self._draws, entry.draws
        if self._is_as_it_was:
            with suppress(Damaged), self._timeline.store.writing():
                # With another header, an old entry's dice would pass for a difference in the rules.
                if self._judge.decided_again(head, entry) or 0 not in self._report.lost:
                    return append_as_it_is(self._timeline, head, row.body)
        try:
            proposal = self._again(head, entry, row.digest, draws)
        except Refusal:
            return self._gap(head, f" It was a `{entry.command.verb()}` that no longer fits.")
        if not (entry.is_history or same_events(proposal.entry, entry)):
            self._report.changed.append(number)
        return self._append(head, replace(proposal.entry, tied=entry.tied), proposal)

    def _again(self, head: Position, entry: Entry, digest: bytes, draws: int) -> Proposal:
        """An undo must lead where it led, though the entry that is lost may have been another."""
        restored = restored_by(entry)
        again = partial(
            propose_copy, self._timeline, head, digest=digest, draws=0 if restored else draws, renumber=int
        )
        with suppress(Refusal):
            proposal = again(entry)
            if not restored or ((now := restored_by(proposal.entry)) and now.to == restored.to):
                return proposal
        return (
            again(replace(entry, command=Rewind(restored.to)))
            if restored
            else again(entry, may_conflict=True)
        )

    def _gap(self, head: Position, more: str) -> Position:
        self._report.lost.append(head.number + 1)
        note = remark(f"Entry {head.number + 1} was lost when the file was damaged.{more}")
        proposal = propose(self._timeline, head, note, copied=Copied())
        return self._append(head, proposal.entry, proposal)

    def _append(self, head: Position, entry: Entry, proposal: Proposal) -> Position:
        self._is_as_it_was = False
        self._judge.follow(entry)
        return self._timeline.append(head, entry, proposal.state)
