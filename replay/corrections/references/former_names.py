"""The renamings that a log's corrections have made."""

from collections.abc import Iterator

from events.entry import Entry
from events.history import Insert
from replay.timeline.timeline import Timeline


def renamed_by(timeline: Timeline, correction: Entry) -> dict[str, str]:
    """The old and new names of anyone whom a correction renamed."""
    if isinstance(correction.command, Insert):
        return {}
    step = correction.revisions[0]
    return step.command.renames(timeline.step(step.number, at=correction.number - 1).command)


def renamings(timeline: Timeline, after: int, at: int) -> Iterator[dict[str, str]]:
    """Those made since entry `after` that are in force after entry `at`, the earliest first."""
    for number in timeline.in_force(at, including=after).corrections():
        if number > after and (names := renamed_by(timeline, timeline.log.entry(number))):
            yield names
