"""The renamings that a log's corrections have made."""

from collections.abc import Iterator

from events.entry import Entry
from events.history import Insert
from replay.corrections.references.renaming import names_changed
from replay.timeline.timeline import Timeline


def renamed_by(timeline: Timeline, correction: Entry) -> dict[str, str]:
    """The old and new names of anyone whom a correction renamed."""
    step = correction.revisions[0]
    is_new = isinstance(correction.command, Insert)
    return names_changed(None if is_new else timeline.step(step.number, at=correction.number - 1), step)


def renamings(timeline: Timeline, after: int, at: int) -> Iterator[tuple[int, dict[str, str]]]:
    """Those made since entry `after` that are in force after entry `at`, the earliest first.

    Each comes with the step that it holds from.
    """
    for number in timeline.in_force(at, including=after).corrections():
        if number > after and (names := renamed_by(timeline, entry := timeline.log.entry(number))):
            yield (
                entry.command.entry if isinstance(entry.command, Insert) else entry.revisions[0].number,
                names,
            )
