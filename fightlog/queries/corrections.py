"""A line's corrections, put as the one correction that they are."""

from collections.abc import Iterable, Mapping, Sequence

from events.base import Command
from events.entry import Entry
from events.history import Correction, Fix, Insert
from events.text import entries_named
from fightlog.language.writer import write, write_change
from fightlog.queries.entries import LONGEST_COMMAND
from projections.playback import CorrectionMade
from replay.corrections.standing import Corrections, takes_back
from replay.timeline.timeline import Timeline

_MOST_NAMED = 12


def corrections_made(timeline: Timeline, at: int, including: int = 1) -> list[CorrectionMade]:
    """Those in force. It may leave out those that were made long before the step `including`."""
    corrections = Corrections(timeline, at, including)
    return [_made(timeline, corrections, line) for line in corrections.lines()]


def _made(timeline: Timeline, corrections: Corrections, line: list[Entry]) -> CorrectionMade:
    numbers = [entry.number for entry in line]
    # Dropping an inserted step takes only that one, and dropping any other correction its whole line.
    named = [entry.number for entry in line if not isinstance(entry.command, Insert)][-1:] or numbers
    return CorrectionMade(
        numbers,
        [entry.revisions[0].number for entry in line],
        as_a_line(timeline, line, corrections.former)[:LONGEST_COMMAND],
        corrections.clean_ups(numbers),
        f"drop {as_a_selection(named)}",
    )


def as_a_selection(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def as_a_line(timeline: Timeline, entries: Sequence[Entry], former: Mapping[int, Command]) -> str:
    """The same change to several steps is written as a selection. `former` is as in `Corrections`."""
    if not entries[1:]:
        return write(entries[0].command)
    alike: dict[tuple[str, str, int], list[int]] = {}
    for entry in entries:
        command, change = entry.command, ""
        assert isinstance(command, Correction)
        if isinstance(command, Fix):
            was = former.get(entry.number) or timeline.log.entry(command.entry).command
            change = write_change(was, entry.revisions[0].command)
        elif isinstance(command, Insert):
            change = write(command.command)
        key = command.verb(), change, isinstance(command, Insert) and entry.number
        alike.setdefault(key, []).append(command.entry)
    return "; ".join(
        f"{verb} {as_a_selection(sorted(steps))} {change}".strip()
        for (verb, change, _), steps in alike.items()
    )


def what_was_taken_back(entries: Sequence[Entry]) -> list[str]:
    drops = [each for each in reversed(entries) if takes_back(each)]
    if not drops:
        return []
    named = (each.command.entry for each in drops if isinstance(each.command, Correction))
    steps = sorted(each.revisions[0].number for each in drops)
    return [
        f"Took back {entries_named(named, _MOST_NAMED)}, which corrected {entries_named(steps, _MOST_NAMED)}."
    ]


def clean_ups_left(timeline: Timeline, at: int, entries: Sequence[Entry]) -> list[str]:
    """Correcting a step once more does not take back what was done to clean up after the first time."""
    steps = {each.command.entry for each in entries if isinstance(each.command, Fix)}
    if not steps:
        return []
    corrections = Corrections(timeline, at, min(steps))
    earlier = (each for line in corrections.lines() for each in line if each.revisions[0].number in steps)
    if not (left := corrections.clean_ups(each.number for each in earlier)):
        return []
    settled = entries_named(corrections.entries[each].revisions[0].number for each in left)
    return [
        f"What was done to {settled} after an earlier correction still stands. "
        f"`drop {as_a_selection(left)}` takes that back."
    ]
