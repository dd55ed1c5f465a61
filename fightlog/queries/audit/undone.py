"""The entries that an undo or a rewind has taken out of the fight."""

from events.history import Redone, Rewound, Undone
from fightlog.language.writer import write
from fightlog.queries.entries import LONGEST_COMMAND, describe
from projections.playback import UndoneStep
from replay.timeline.log import restored_by
from replay.timeline.timeline import Timeline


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
