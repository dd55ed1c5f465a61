"""A store's entries, decoded."""

from collections.abc import Iterator

from core.rulebook import COMMANDS, EVENTS
from events.base import Event
from events.entry import Entry
from events.errors import Damaged
from events.history import Corrected, Correction, Redo, Redone, Restored, Rewound, Undo, Undone
from events.storage.codec import Codec
from events.storage.store import BATCH, Store

CODEC = Codec(COMMANDS, EVENTS)


def batches(first: int, last: int) -> Iterator[tuple[int, int]]:
    return ((start, min(start + BATCH - 1, last)) for start in range(first, last + 1, BATCH))


def decoded(number: int, body: bytes) -> Entry:
    """Every reference must point backwards, so that no walk through the log can go round."""
    entry = CODEC.decode(number, body)
    if not 0 <= entry.last_history < number or (entry.is_history and not _points_back(entry)):
        raise Damaged(number, "it refers to an entry that does not come before it")
    return entry


def _points_back(entry: Entry) -> bool:
    match entry.command, entry.events:
        case (Undo(), [Undone() as event]) | (Redo(), [Redone() as event]):
            return 0 <= event.to <= event.tip < entry.number
        case Correction() as command, [Corrected()]:
            revised = all(0 < step.number <= entry.number for step in entry.revisions)
            return revised and 0 < command.entry < entry.number
        case command, [Rewound() as rewound]:
            return not isinstance(command, Correction | Undo | Redo) and 0 <= rewound.to < entry.number
    return False


def restored_by(entry: Entry) -> Restored | None:
    return entry.events[0] if entry.events and isinstance(entry.events[0], Restored) else None


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store

    def entry(self, number: int) -> Entry:
        return decoded(number, self.store.body(number))

    def bodies(self, first: int, last: int) -> Iterator[bytes]:
        for start, end in batches(first, last):
            yield from self.store.bodies(start, end)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        return map(decoded, range(first, last + 1), self.bodies(first, last))

    def events(self, first: int, last: int) -> list[Event]:
        """The events of a batch that holds no history entry."""
        return CODEC.decode_events(first, self.store.bodies(first, last))
