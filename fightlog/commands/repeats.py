"""Knowing a request that has been sent before, as on a double click or after a lost connection."""

import re

import msgspec

from events.entry import Entry
from events.errors import NotAllowed, Refusal
from fightlog import diagnostics
from fightlog.commands import waiting
from fightlog.commands.replies import reply_again
from fightlog.commands.request import Request
from fightlog.queries.waiting import Record
from fightlog.results import Outcome
from replay.timeline.timeline import Timeline

_STORED_ID = re.compile(rb'[,{]"request":("(?:[^"\\]|\\.)*")')


class Repeats:
    """It reads the log's ids once, when the first is looked for, and from then on only the new ones."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._head = 0, b""
        self._numbers: dict[bytes, list[int]] = {}

    def entries_of(self, request: str) -> list[Entry]:
        store, (read, digest) = self._timeline.store, self._head
        head = store.head()
        if read > head[0] or store.hash_of(read) != digest:  # it was rolled back, or the file was replaced
            read, self._numbers = 0, {}
        for number, body, _ in store.readable_rows(read + 1, head[0]):  # old damage must not stop new play
            for stored in _STORED_ID.findall(body) if isinstance(body, bytes) else ():
                self._numbers.setdefault(stored, []).append(number)
        self._head = head
        found = map(self._timeline.log.entry, self._numbers.get(msgspec.json.encode(request), ()))
        return [entry for entry in found if entry.request == request]

    def earlier_outcome(self, record: Record, request: Request) -> Outcome | None:
        """None if it is new, or is the GM's own and still waits, since that can go on."""
        if not request.id or request.resumes:
            return None
        if any(seat.declined == request.id for seat in record.seats):
            raise NotAllowed("That was turned down or withdrawn.")
        if pending := record.waiting_for(request.id):
            _require_the_same(pending.line_hash or request.line_hash, request)
            return waiting.outcome(self._timeline, pending) if pending.seat else None
        if not (entries := self.entries_of(request.id)):
            return None
        _require_the_same(entries[0].line_hash, request)  # an entry with no hash can't vouch for any line
        diagnostics.log("repeated", entry=entries[0].number)
        return reply_again(self._timeline, entries, request.sender)


def _require_the_same(line_hash: str, request: Request) -> None:
    if line_hash != request.line_hash:
        refusal = Refusal(
            "That request id was used for another line, so nothing was done. Give each its own."
        )
        refusal.code = "id-reused"
        raise refusal
