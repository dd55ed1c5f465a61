"""Where undo and redo lead.

Each entry but an undo or redo follows on from the entry that was in force before it, so they form a chain.
Undo walks down that chain. Redo walks back up it, as far as the tip that the undoing began from.

    1 2 3 4:undo 5 6:undo 7:undo 8:redo        chain from 5: 5 → 2 → 1
                                               6 restores 2, 7 restores 1, 8 restores 2; their tip is 5
"""

from events.errors import Refusal
from events.history import Redone, Undone
from replay.timeline.log import Log, restored_by


def _undo_or_redo(log: Log, number: int) -> Undone | Redone | None:
    event = restored_by(log.entry(number)) if number else None
    return event if isinstance(event, Undone | Redone) else None


def _in_force(log: Log, number: int) -> int:
    """The latest entry in force after entry `number`, passing over undo and redo."""
    moved = _undo_or_redo(log, number)
    return moved.to if moved else number


def can_redo(log: Log, head: int) -> bool:
    moved = _undo_or_redo(log, head)
    return moved is not None and moved.to != moved.tip


def undo(log: Log, head: int, count: int) -> Undone:
    moved = _undo_or_redo(log, head)
    number = moved.to if moved else head
    undone: list[int] = []
    while len(undone) < count:
        if not number:
            raise _too_many("undo", len(undone))
        undone.append(number)
        number = _in_force(log, number - 1)
    return Undone(number, tuple(undone), moved.tip if moved else head)


def redo(log: Log, head: int, count: int) -> Redone:
    moved = _undo_or_redo(log, head)
    if not moved:
        raise Refusal("There is nothing to redo: that lasts from an `undo` until the next command.")
    undone, number = [], moved.tip
    while number > moved.to:
        undone.append(number)
        number = _in_force(log, number - 1)
    if count > len(undone):
        raise _too_many("redo", len(undone))
    redone = tuple(undone[::-1][:count])
    return Redone(redone[-1], redone, moved.tip)


def _too_many(verb: str, possible: int) -> Refusal:
    if not possible:
        return Refusal(f"There is nothing to {verb}.")
    there = "is only 1 entry" if possible == 1 else f"are only {possible} entries"
    return Refusal(f"There {there} to {verb}. Type `{verb} {possible}` for all.")
