"""Entries put into words: the reply to one, and the latest steps."""

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.entry import Entry, Step
from events.history import Corrected, DiceShown, Drop, Redone, Rewound, Show, Undone
from events.setup.settings import Note
from events.text import listed
from fightlog.language.writer import write
from fightlog.queries import changes
from projections.changes.faces import roll_named, rolls_in
from projections.changes.report import Changes
from projections.changes.summary import is_long, summary
from projections.narration.story import story
from projections.passages import Audience, Moment, Passage, moments
from replay.timeline.timeline import Timeline

_MOST_ENTRIES_LISTED = 6
_MOST_OWN_LINES = 6  # of a corrected step itself, in a summary
LONGEST_COMMAND = 200  # a command that loads a table holds all of it


def command_of(timeline: Timeline, number: int) -> str:
    return write(timeline.log.entry(timeline.require(number, lowest=1)).command)[:LONGEST_COMMAND]


def the_gm(timeline: Timeline) -> Audience:
    return Audience(timeline.rulebook, lambda step: timeline.log.entry(step.number).as_step())


def passage_of(timeline: Timeline, moment: Moment, *, in_full: bool = False) -> Passage:
    """A step as the GM reads it. One with nothing to narrate is shown as its command."""
    passage, command = the_gm(timeline).passage(moment, in_full=in_full), write(moment.step.command)
    return replace(passage, command=command, lines=passage.lines or [command])


def last_steps(
    timeline: Timeline, at: int, count: int, *, with_dropped: bool
) -> tuple[State, list[Step], bool]:
    """The state before the last so many steps, those steps, and whether there are no others."""
    index, entries = timeline.index(at), count + count // 4 + 1
    while True:  # undone entries don't count, so it may have to look further back
        state, later = index.state_before(at - entries)
        steps = [step for step in later if with_dropped or not step.dropped]
        if len(steps) > count or at - entries <= 1:
            break
        entries *= 4
    surplus = max(0, len(steps) - count)
    for step in steps[:surplus]:
        timeline.log.fold_step(state, step)
    return state, steps[surplus:], not surplus


def tail(timeline: Timeline, count: int) -> list[Passage]:
    state, steps, _ = last_steps(timeline, timeline.head().number, count, with_dropped=False)
    return [passage_of(timeline, each) for each in moments(timeline.rulebook, steps, state)]


def describe(rulebook: Rulebook, entry: Entry, command: str, state: State | None = None) -> list[str]:
    """What an entry did when it was written. For an undo or a correction, this is only the first line."""
    match entry.events:
        case [Undone(entries=entries)]:
            return [f"Undid {_entry_numbers(entries)}."]
        case [Redone(entries=entries)]:
            return [f"Redid {_entry_numbers(entries)}."]
        case [DiceShown()] if isinstance(shown := entry.command, Show):
            rolls = listed(map(roll_named, rolls_in(shown.faces)))
            line = shown.command.text if isinstance(shown.command, Note) else write(shown.command)
            if entry.copied:
                return [f"From the copy that was merged, {rolls} had been seen, and not used."]
            return [f"The engine showed {rolls}, before `{line}` was finished."]
        case [Rewound(to=to, kept=kept)]:
            corrections = f", keeping the {'corrections' if len(kept) > 1 else 'correction'} in "
            return [f"Rewound to entry {to}{corrections + _entry_numbers(kept) if kept else ''}."]
        case [Corrected(entry=step)] if isinstance(entry.command, Drop) and entry.command.entry != step:
            return [f"Took back entry {entry.command.entry}, a correction of entry {step}."]
        case [Corrected()]:
            return [command]
    return story(rulebook, entry.events, state=state) or [f"{command}: nothing changes."]


def describe_with_changes(
    timeline: Timeline,
    entry: Entry,
    command: str,
    changed: Changes,
    *,
    written: bool = True,
    in_full: bool = False,
) -> list[str]:
    """The reply to an undo, a redo, a rewind or a correction. A long one is summarised, unless `in_full`."""
    lines = describe(timeline.rulebook, entry, command)
    if isinstance(event := entry.events[0], Corrected) and (step := entry.revisions[0]).events:
        state = timeline.log.fold_step(timeline.cut(entry.number - 1, event.entry)[0], step)
        lines += story(timeline.rulebook, step.events, state=state)
    if entry.only_shows_dice:
        return lines
    if is_long(changed) and not in_full and len(lines) > _MOST_OWN_LINES:
        lines = [*lines[: _MOST_OWN_LINES - 1], "…"]
    return lines + told(changed, entry.number, written=written, in_full=in_full)


def told(changed: Changes, entry: int, *, written: bool = True, in_full: bool = False) -> list[str]:
    ending = [] if changed.combatants or changed.renamed else ["The board is the same."]
    if in_full or not is_long(changed):
        return changed.lines() + ending
    rest = f"`why {entry}` lists all of it{'' if written else ', once it is entered'}."
    return [*summary(changed), *ending, rest]


def original_reply(timeline: Timeline, entry: Entry) -> list[str]:
    """Rebuild the reply that an undo, a redo, a rewind or a correction got when it was made."""
    return describe_with_changes(
        timeline, entry, write(entry.command), changes.of_entry(timeline, entry), in_full=True
    )


def _entry_numbers(numbers: tuple[int, ...]) -> str:
    if len(numbers) > _MOST_ENTRIES_LISTED:
        return f"{len(numbers)} entries, from {numbers[0]} to {numbers[-1]}"
    return f"{'entries' if len(numbers) > 1 else 'entry'} {listed(map(str, numbers))}"
