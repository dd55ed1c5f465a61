"""The reply to a line that may have become several entries."""

from collections.abc import Sequence
from itertools import takewhile

from events.base import Command
from events.challenges import Uphold
from events.entry import Entry
from fightlog.language.writer import write
from fightlog.results import Reply, numbered
from fightlog.service import changes
from fightlog.service.board import position_at
from fightlog.service.groups.summary import Summary
from fightlog.service.hints import dice_passed_over, hints
from fightlog.service.history import describe, describe_with_changes
from projections.changes.summary import is_long
from projections.changes.summary import summary as summarised
from replay.timeline.timeline import Timeline


def reply_to(
    timeline: Timeline, command: Command, entries: Sequence[Entry], summary: Summary, *, written: bool
) -> Reply:
    """Call it before a dry run is rolled back."""
    last, state = entries[-1], position_at(timeline, entries[-1].number).state
    events = tuple(event for entry in entries for event in entry.events)
    dice = tuple(roll for entry in entries for roll in entry.dice)
    corrections = [entry for entry in entries if entry.is_history]
    changed = changes.of_entries(timeline, corrections) if corrections else None
    summary.notes += hints(events, state) + dice_passed_over(entries)
    if len(entries) > 1:
        more = changed.lines() if changed else []
        if changed and is_long(changed):
            more = [*summarised(changed), "`why` on each of these entries lists all that it changed."]
        lines = summary.lines(more)
        if changed and isinstance(ruling := entries[0].command, Uphold):
            own = describe_with_changes(timeline, last, write(last.command), changed, written=written)
            told = describe(timeline.rulebook, entries[0], write(ruling))
            lines = [
                *numbered(entries[0].number, told).splitlines(),
                *numbered(last.number, own).splitlines(),
            ]
        numbers = tuple(entry.number for entry in entries)
        return Reply(last.number, write(command), lines, written, events, dice, changed, numbers)
    line = write(last.command)
    lines = (
        describe_with_changes(timeline, last, line, changed, written=written)
        if changed
        else describe(timeline.rulebook, last, line, state)
    )
    return Reply(last.number, line, lines + summary.remarks(), written, events, dice, changed)


def reply_again(timeline: Timeline, number: int, head: int) -> Reply:
    """To the line that made this entry. Who was passed over was not stored, and is not said again."""
    while (first := timeline.log.entry(number)).tied:
        number -= 1
    entries = [first, *takewhile(lambda entry: entry.tied, timeline.log.entries(number + 1, head))]
    summary = Summary(timeline.rulebook)
    for entry in entries:
        summary.add(entry, timeline.at(entry.number).state)
    return reply_to(timeline, first.command, entries, summary, written=True)
