"""Filling a new store with entries as they are, hashes and all: import, fork and recover."""

from collections.abc import Iterable

from core.engine.book import IMPOSSIBLE, Rulebook
from events.errors import Damaged
from events.storage.store import Store
from projections.board.status import board
from replay.timeline.log import Log
from replay.timeline.timeline import Position, Progress, Timeline


def append_as_it_is(timeline: Timeline, head: Position, body: bytes) -> Position:
    entry = timeline.log.decoded(head.number + 1, body)
    if entry.last_history != head.last_history:
        raise Damaged(entry.number, "it does not follow from the entry before it")
    timeline.store.append(entry.number, body, head.hash)
    return timeline.advance(head, entry)


def fill(
    store: Store, rulebook: Rulebook, bodies: Iterable[bytes], count: int, progress: Progress | None = None
) -> Position:
    """Each entry is folded on its way in, which proves that it fits and leaves the snapshots in place."""
    timeline = Timeline(store, rulebook)
    head = timeline.head()
    for body in bodies:
        head = append_as_it_is(timeline, head, body)
        if progress:
            progress(head.number, count)
    try:
        board(
            rulebook, head.number, head.state
        )  # sound hashes may still hold nonsense, such as an unknown weapon
    except IMPOSSIBLE:
        raise Damaged(head.number, "the entries up to it don't add up to a fight") from None
    return head


def fork(source: Store, rulebook: Rulebook, path: str, at: int, progress: Progress | None = None) -> None:
    with Store.building(path, source.body(0)) as copy:
        fill(copy, rulebook, Log(source, rulebook).bodies(1, at), at, progress)
