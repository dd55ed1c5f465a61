"""Where undo and redo lead.

Each entry but an undo or redo follows on from the entry that was in force before it, so they form a chain.
Undo walks down that chain. Redo walks back up it, as far as the tip that the undoing began from.
Entries that came from one line are tied together, and count as one. So does a challenge from a seat with
the line before it, since `undo` is meant for that line.

    1 2 3 4:undo 5 6:undo 7:undo 8:redo        chain from 5: 5 → 2 → 1
                                               6 restores 2, 7 restores 1, 8 restores 2; their tip is 5
"""

from collections.abc import Iterator
from itertools import chain, islice

from events.entry import Entry
from events.errors import Refusal
from events.history import DiceShown, Redone, Undone
from replay.timeline.log import Log, restored_by


def _undo_or_redo(log: Log, number: int) -> Undone | Redone | DiceShown | None:
    event = restored_by(log.entry(number)) if number else None
    return event if isinstance(event, Undone | Redone | DiceShown) else None


def _in_force(log: Log, number: int) -> int:
    """The latest entry in force after entry `number`, passing over undo and redo."""
    moved = _undo_or_redo(log, number)
    return moved.to if moved else number


def _before(log: Log, entry: Entry) -> int:
    """The note that ends a merge stands for all that the merge brought, undos and all."""
    onto = entry.copied.merged_onto if entry.copied else None
    return _in_force(log, entry.number - 1 if onto is None else onto)


def _latest_move(log: Log, latest: Entry) -> Undone | Redone | DiceShown | None:
    """The undo or redo that nothing has followed, but for challenges from the seats."""
    while latest.tied and latest.seat and latest.number > 1:
        latest = log.link(latest.number - 1)
    moved = restored_by(latest)
    return moved if isinstance(moved, Undone | Redone | DiceShown) else None


def can_redo(log: Log, latest: Entry) -> bool:
    moved = _latest_move(log, latest)
    return bool(moved and moved.to != moved.tip)


def _lines(log: Log, number: int, down_to: int) -> Iterator[list[int]]:
    """The chain from an entry downwards, a line's entries at a time."""
    line: list[int] = []
    while number > down_to:
        line.append(number)
        entry = log.entry(number)
        number = _before(log, entry)
        if not entry.tied or number <= down_to:
            yield line
            line = []


def undo(log: Log, head: int, count: int) -> Undone:
    moved = _latest_move(log, log.link(head)) if head else None
    lines = list(islice(_lines(log, _in_force(log, head), 0), count))
    if len(lines) < count:
        raise _too_many("undo", len(lines))
    undone = tuple(chain.from_iterable(lines))
    return Undone(_before(log, log.entry(undone[-1])), undone, moved.tip if moved else head)


def redo(log: Log, head: int, count: int) -> Redone:
    moved = _latest_move(log, log.link(head)) if head else None
    if not moved or (isinstance(moved, DiceShown) and moved.to == moved.tip):
        raise Refusal("There is nothing to redo: that lasts from an `undo` until the next command.")
    lines = list(_lines(log, moved.tip, moved.to))
    if count > len(lines):
        raise _too_many("redo", len(lines))
    redone = tuple(chain.from_iterable(lines[-count:]))[::-1]
    return Redone(redone[-1], redone, moved.tip)


def lines_back(log: Log, head: int) -> Iterator[list[int]]:
    """The lines in force, the latest first, each with its entries in order."""
    return (line[::-1] for line in _lines(log, _in_force(log, head), 0))


def standing_still(log: Log, head: int) -> DiceShown:
    moved = _undo_or_redo(log, head)
    return DiceShown(moved.to, moved.tip) if moved else DiceShown(head, head)


def _too_many(verb: str, possible: int) -> Refusal:
    if not possible:
        return Refusal(f"There is nothing to {verb}.")
    there = "is only 1 entry" if possible == 1 else f"are only {possible} entries"
    return Refusal(f"There {there} to {verb}. Type `{verb} {possible}` for all.")
