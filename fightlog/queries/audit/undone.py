"""The entries that an undo or a rewind has taken out of the fight."""

from collections.abc import Sequence

from events.entry import Step
from events.history import Redone, Rewound, Undone
from fightlog.language.writer import write
from fightlog.queries.entries import LONGEST_COMMAND, describe
from projections.playback import UndoneStep
from replay.timeline.in_force import place_of
from replay.timeline.log import Log, restored_by
from replay.timeline.timeline import Timeline


def undone_among(timeline: Timeline, at: int, steps: Sequence[Step]) -> list[UndoneStep]:
    """With those just before the first, and after the last if nothing has been played since."""
    log = timeline.log
    first, last = (place_of(log, step.number) for step in (steps[0], steps[-1]))
    return undone_after(timeline, at if _played_by(log, at) <= last else last, _played_by(log, first - 1))


def _played_by(log: Log, number: int) -> int:
    """The latest step that is in force after an entry, of those that were not inserted."""
    while number and (link := log.link(number)).is_history:
        number = moved.to if (moved := restored_by(link)) else number - 1
    return number


def undone_after(timeline: Timeline, at: int, since: int) -> list[UndoneStep]:
    log, by = timeline.log, dict[int, int]()
    for number in log.history(at, since):
        moved = restored_by(log.link(number))
        if isinstance(moved, Undone):
            by |= dict.fromkeys(moved.entries, number)
        elif isinstance(moved, Rewound):
            by = dict.fromkeys(range(max(since, moved.to) + 1, number), number) | by
        elif isinstance(moved, Redone):
            by = {entry: undo for entry, undo in by.items() if entry not in moved.entries}
    if not by:
        return []
    in_force, found = timeline.in_force(at, including=min(by)), []
    for number in sorted(by):
        if number <= since or in_force.is_in_a_run(number) or number in in_force.history:
            continue
        if not restored_by(entry := log.entry(number)):
            command = write(entry.command)[:LONGEST_COMMAND]
            lines = [command] if entry.is_history else describe(timeline.rulebook, entry, command)
            found.append(UndoneStep(number, by[number], lines))
    return found
