"""Filling a new store with entries as they are, hashes and all: import, fork and salvage."""

from collections.abc import Iterable

from core.engine.book import IMPOSSIBLE, Rulebook
from events.errors import Damaged, FileProblem, NewerEntry, Refusal
from events.storage.store import Store
from projections.board.status import board
from replay.timeline.log import Log
from replay.timeline.timeline import Position, Progress, Timeline


def _append(timeline: Timeline, head: Position, body: bytes) -> Position:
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
        head = _append(timeline, head, body)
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


def salvage(source: Store, rulebook: Rulebook, path: str, at_most: int | None = None) -> int:
    """Save the entries up to the first that is not sound, and say how many they are."""
    with Store.building(path, source.body(0)) as copy:
        timeline = Timeline(copy, rulebook)
        head = timeline.head()
        while head.number != at_most:
            try:
                body = source.body(head.number + 1)
            except FileProblem:
                break
            try:
                with copy.writing():
                    head = _append(timeline, head, body)
            except (Damaged, NewerEntry):
                break
        if not head.number:
            raise Refusal(f"No entry of {source.name} is sound, so nothing was saved. Look for a copy of it.")
        return head.number
