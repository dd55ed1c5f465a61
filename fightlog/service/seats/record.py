"""What the file keeps of the seats. It is outside the log, so no export or fork has it."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from core.engine.state import State
from core.queries.actions import Defences
from events.storage.codec import UNREADABLE
from fightlog.results import Defence
from replay.timeline.timeline import Timeline

TurnKey = tuple[int, int, str]  # the fight, the round, and who is active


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
    turn: TurnKey
    actor: str
    seat: str = ""  # the digest of the one that it came from
    as_typed: str = ""  # by that seat, with the names that the players know
    asked: dict[str, Defences] = {}
    answers: dict[str, Defence] = {}
    is_a_mobs: bool = False

    def unanswered(self) -> dict[str, Defences]:
        return {name: held for name, held in self.asked.items() if name not in self.answers}

    def has_lapsed(self, state: State) -> bool:
        return self.turn != turn_of(state)


class Record(Struct):
    seats: list[SeatRecord] = []
    waiting: list[Waiting] = []
    asks_first: bool = False  # a seat's action waits for the GM's tap

    def waiting_for(self, request: str) -> Waiting | None:
        return next((each for each in self.waiting if each.request == request), None)


def turn_of(state: State) -> TurnKey:
    return state.fight, state.round, state.active


def read(timeline: Timeline) -> Record:
    """One that is damaged counts as empty: the seats must then be given again, and play goes on."""
    try:
        return msgspec.json.decode(timeline.store.seating() or b"{}", type=Record)
    except UNREADABLE:
        return Record()


@contextmanager
def changing(timeline: Timeline) -> Iterator[Record]:
    """In one transaction with any entries that the block writes."""
    with timeline.store.writing():
        record = read(timeline)
        before = msgspec.json.encode(record)
        yield record
        if (after := msgspec.json.encode(record)) != before:
            timeline.store.keep_seating(after)
