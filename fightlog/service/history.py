"""The log as people read it: the steps in force, the latest ones, or every entry."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.entry import Entry, Step
from events.history import Corrected, Redone, Undone
from fightlog.language.writer import write
from fightlog.service.reply import headline, numbered, of_history
from projections.board import changes
from projections.narration.passages import Audience, Moment, Passage, moments
from replay.timeline.timeline import Timeline


def told(moment: Moment, *, in_full: bool = False) -> Passage:
    passage, command = Audience().passage(moment, in_full=in_full), write(moment.step.command)
    return replace(passage, command=command, lines=passage.lines or [command])


def in_force(timeline: Timeline) -> Iterator[Passage]:
    """In the order of the fight. Conflicts are among them, for they are never dropped in silence."""
    steps = timeline.steps(timeline.head().number)
    return (told(moment) for moment in moments(steps) if not moment.step.dropped)


def latest(timeline: Timeline, count: int) -> list[Passage]:
    """Read from a snapshot, so that a long log costs no more than a short one."""
    head = timeline.head().number
    back = count
    while True:
        span = timeline.in_force(head, including=max(1, head - back))
        found = [told(each) for each in moments(span.steps(), span.base.state) if not each.step.dropped]
        if len(found) >= count or not span.base.number:
            return found[-count:] if count else []
        back *= 4


def everything(timeline: Timeline) -> Iterator[Passage]:
    """Every entry as it was written, with what has become of it."""
    head = timeline.head().number
    span = timeline.in_force(head, including=1)
    fates = {step.number: _fate(step) for step in span.steps()}
    live = fates.keys() | span.history
    for entry in timeline.log.entries(1, head):
        command = write(entry.command)
        passed_over = entry.events and isinstance(entry.events[0], Undone | Redone)
        fate = fates.get(entry.number, "") if entry.number in live or passed_over else "Undone."
        yield Passage(entry.number, headline(entry, command), [fate] * bool(fate), command)


def _fate(step: Step) -> str:
    if step.corrected_by in (0, step.number):
        return ""
    what = "Dropped" if step.dropped else "Set aside as a conflict" if step.conflict else "Corrected"
    return f"{what} by entry {step.corrected_by}."


def effect_of(timeline: Timeline, entry: Entry) -> list[str]:
    """A history entry's before-and-after, as it was answered at the time."""
    before, after = timeline.at(entry.number - 1).state, timeline.at(entry.number).state
    if isinstance(event := entry.events[0], Corrected):
        revised = {step.number for step in entry.revisions}
        steps = timeline.in_force(entry.number - 1, including=event.entry).steps()
        replaced = [step for step in steps if step.number in revised]
        shift = changes.of_correction(replaced, entry.revisions, event.by_rules, before, after)
    else:
        shift = changes.Changes(combatants=changes.between(before, after))
    return of_history(entry, write(entry.command), shift)


def as_text(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        yield numbered(passage.entry, [*passage.lines, *(f"[{note}]" for note in passage.notes)])
