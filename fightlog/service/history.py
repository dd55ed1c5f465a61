"""The log put into words: the steps in force, the latest ones, or every entry."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.entry import Entry, Step
from events.history import Corrected, Drop, Redone, Rewound, Undone
from events.text import listed
from fightlog.language.writer import write
from fightlog.results import EntryDetail, Head, RecentHistory
from fightlog.service import changes
from fightlog.service.board import position_at
from projections.board.status import board
from projections.changes.report import Changes
from projections.narration.story import story
from projections.passages import Audience, Moment, Passage, moments
from projections.statistics import HitPointHistory
from replay.timeline.in_force import StepsInForce
from replay.timeline.timeline import Timeline

_MOST_ENTRIES_LISTED = 6
_LONGEST_COMMAND = 200  # a command that loads a table holds all of it


def head(timeline: Timeline) -> Head:
    number, digest = timeline.store.head()
    return Head(number, digest.hex())


def log(timeline: Timeline, *, everything: bool) -> Iterator[Passage]:
    if everything:
        return _every_entry(timeline)
    # Conflicts are listed too, so that a step never vanishes unnoticed.
    steps = timeline.steps(timeline.head().number)
    return (
        passage_of(timeline.rulebook, moment)
        for moment in moments(timeline.rulebook, steps)
        if not moment.step.dropped
    )


def passage_of(rulebook: Rulebook, moment: Moment, *, in_full: bool = False) -> Passage:
    """A step as the GM reads it. One with nothing to narrate is shown as its command."""
    passage, command = Audience(rulebook).passage(moment, in_full=in_full), write(moment.step.command)
    return replace(passage, command=command, lines=passage.lines or [command])


def _last_entries(timeline: Timeline, at: int, count: int) -> StepsInForce:
    """The steps of at least `count` entries up to `at`. They start from a snapshot, not from entry 1."""
    return timeline.in_force(at, including=max(1, at - count))


def tail(timeline: Timeline, count: int) -> list[Passage]:
    at, entries = timeline.head().number, count
    while True:  # undone and dropped entries don't count, so it may have to look further back
        steps = _last_entries(timeline, at, entries)
        found = [
            passage_of(timeline.rulebook, each)
            for each in moments(timeline.rulebook, steps.steps(), steps.base.state)
            if not each.step.dropped
        ]
        if len(found) >= count or not steps.base.number:
            return found[-count:] if count else []
        entries *= 4


def recent(timeline: Timeline, entries: int, at: int | None) -> RecentHistory:
    steps = _last_entries(timeline, position_at(timeline, at).number, entries)
    passages, hit_points = [], HitPointHistory(steps.base.state)
    for moment in moments(timeline.rulebook, steps.steps(), steps.base.state):
        passage = Audience(timeline.rulebook).passage(moment)
        lines = passage.lines or [write(moment.step.command)[:_LONGEST_COMMAND]]
        passages.append(replace(passage, lines=lines))
        hit_points.add(moment)
    return RecentHistory(passages, hit_points, is_complete=not steps.base.number)


def entry_detail(timeline: Timeline, number: int) -> EntryDetail:
    state, step, _ = timeline.cut(timeline.head().number, number)
    return EntryDetail(
        write(step.command), board(timeline.rulebook, number, timeline.log.fold_step(state, step))
    )


def _every_entry(timeline: Timeline) -> Iterator[Passage]:
    """Each entry as it was written, with a note if it has since been undone, dropped or corrected."""
    last = timeline.head().number
    steps = timeline.in_force(last, including=1)
    notes = {step.number: _correction_note(step) for step in steps.steps()}
    in_force = notes.keys() | steps.history
    state = State()
    for entry in timeline.log.entries(1, last):
        state = (
            timeline.at(entry.number).state
            if entry.is_history
            else timeline.log.fold_step(state, entry.as_step())
        )
        command = write(entry.command)
        is_undo_or_redo = entry.events and isinstance(entry.events[0], Undone | Redone)
        note = notes.get(entry.number, "") if entry.number in in_force or is_undo_or_redo else "Undone."
        yield Passage(
            entry.number, describe(timeline.rulebook, entry, command, state), [note] if note else [], command
        )


def _correction_note(step: Step) -> str:
    if step.corrected_by in (0, step.number):
        return ""
    what = "Dropped" if step.dropped else "Set aside as a conflict" if step.conflict else "Corrected"
    return f"{what} by entry {step.corrected_by}."


def describe(rulebook: Rulebook, entry: Entry, command: str, state: State | None = None) -> list[str]:
    """What an entry did when it was written. For an undo or a correction, this is only the first line."""
    match entry.events:
        case [Undone(entries=entries)]:
            return [f"Undid {_entry_numbers(entries)}."]
        case [Redone(entries=entries)]:
            return [f"Redid {_entry_numbers(entries)}."]
        case [Rewound(to=to, kept=kept)]:
            corrections = f", keeping the {'corrections' if len(kept) > 1 else 'correction'} in "
            return [f"Rewound to entry {to}{corrections + _entry_numbers(kept) if kept else ''}."]
        case [Corrected(entry=step)] if isinstance(entry.command, Drop) and entry.command.entry != step:
            return [f"Took back entry {entry.command.entry}, a correction of entry {step}."]
        case [Corrected()]:
            return [command]
    return story(rulebook, entry.events, state=state) or [f"{command}: nothing changes."]


def describe_with_changes(timeline: Timeline, entry: Entry, command: str, changed: Changes) -> list[str]:
    """The full reply to an undo, a redo, a rewind or a correction."""
    lines = describe(timeline.rulebook, entry, command)
    if isinstance(event := entry.events[0], Corrected) and (step := entry.revisions[0]).events:
        state = timeline.log.fold_step(timeline.cut(entry.number - 1, event.entry)[0], step)
        lines += story(timeline.rulebook, step.events, state=state)
    is_same = not (changed.combatants or changed.renamed)
    return lines + changed.lines() + (["The board is the same."] if is_same else [])


def original_reply(timeline: Timeline, entry: Entry) -> list[str]:
    """Rebuild the reply that an undo, a redo, a rewind or a correction got when it was made."""
    return describe_with_changes(timeline, entry, write(entry.command), changes.of_entry(timeline, entry))


def _entry_numbers(numbers: tuple[int, ...]) -> str:
    if len(numbers) > _MOST_ENTRIES_LISTED:
        return f"{len(numbers)} entries, from {numbers[0]} to {numbers[-1]}"
    return f"{'entries' if len(numbers) > 1 else 'entry'} {listed(map(str, numbers))}"
