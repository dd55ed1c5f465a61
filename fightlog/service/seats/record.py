"""What the file keeps of the seats. It is outside the log, so no export or fork has it."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from core.queries.actions import Defences
from events.base import TurnPass
from events.combat.attacks import Attack
from events.entry import Entry
from events.storage.codec import UNREADABLE
from fightlog.results import Defence
from replay.timeline.timeline import Timeline


class SeatRecord(Struct):
    digest: str  # of its token, which is not kept
    name: str  # its character's, when it was given
    entry: int  # that added the character, which outlasts renaming and corrections
    place: int  # among those whom that entry added
    declined: str = ""  # its latest request that came to nothing, so that a second copy does too


class Waiting(Struct):
    """A seat's request that waits for the GM, or the GM's attack that waits for its defenders."""

    request: str
    lines: list[str]
    since: int  # the latest entry when it began to wait
    actor: str
    seat: str = ""  # the digest of the one that it came from
    as_typed: str = ""  # by that seat, with the names that the players know
    asked: dict[str, Defences] = {}
    answers: dict[str, Defence] = {}
    is_a_mobs: bool = False
    why_not: str = ""  # the rules refuse it, for a reason that its player may not know
    has_lapsed: bool = False

    def unanswered(self) -> dict[str, Defences]:
        return {name: held for name, held in self.asked.items() if name not in self.answers}

    def is_ended_by(self, entry: Entry) -> bool:
        """It was meant for one turn and one board. An attack may also have been made in another way."""
        command = entry.command
        if entry.is_history or isinstance(command, TurnPass) or command.fight_role or command.renaming():
            return True
        return isinstance(command, Attack) and command.actor == self.actor


class Record(Struct):
    seats: list[SeatRecord] = []
    waiting: list[Waiting] = []
    asks_first: bool = False  # a seat's action waits for the GM's tap

    def waiting_for(self, request: str) -> Waiting | None:
        return next((each for each in self.waiting if each.request == request), None)


def read(timeline: Timeline) -> Record:
    """One that is damaged counts as empty: the seats must then be given again, and play goes on."""
    try:
        record = msgspec.json.decode(timeline.store.seating() or b"{}", type=Record)
    except UNREADABLE:
        return Record()
    for each in record.waiting:
        later = timeline.log.entries(each.since + 1, timeline.head().number)
        each.has_lapsed = each.has_lapsed or any(map(each.is_ended_by, later))
    return record


@contextmanager
def changing(timeline: Timeline) -> Iterator[Record]:
    """In one transaction with any entries that the block writes."""
    with timeline.store.writing():
        record = read(timeline)
        before = msgspec.json.encode(record)
        yield record
        if (after := msgspec.json.encode(record)) != before:
            timeline.store.keep_seating(after)
