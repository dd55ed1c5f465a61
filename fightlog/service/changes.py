"""What an undo, a redo, a rewind or a correction changed, for its reply."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.engine.state import State
from events.entry import Entry, Step
from events.history import Corrected, Correction, Insert, Restored, Rewound
from projections.changes.boards import between
from projections.changes.outcomes import of_correction
from projections.changes.report import Changes
from replay.corrections.correct import correct
from replay.corrections.references.renaming import renamed
from replay.corrections.take_back import renamed_by
from replay.proposals import Proposal
from replay.timeline.rewind import later_corrections
from replay.timeline.timeline import Timeline


def of_proposal(timeline: Timeline, before: State, proposal: Proposal) -> Changes:
    stood = (was for was, _ in proposal.redecided if was)
    return _changes(timeline, proposal.entry, (before, proposal.state), stood, proposal.by_rules)


def of_entry(timeline: Timeline, entry: Entry) -> Changes:
    """As they were when the entry was written."""
    head = timeline.at(entry.number - 1)
    stood: Iterable[Step] = ()
    by_rules: Iterable[Step] = ()
    if isinstance(event := entry.events[0], Corrected):
        stood = timeline.in_force(head.number, including=event.entry).steps()
        by_rules = (step for step in entry.revisions if step.number in event.by_rules)
        if (
            event.by_rules
            and entry.rules == timeline.rulebook.version
            and isinstance(entry.command, Correction)
        ):
            by_rules = correct(timeline, head, entry.command).by_rules
    return _changes(timeline, entry, (head.state, timeline.at(entry.number).state), stood, by_rules)


def _changes(
    timeline: Timeline,
    entry: Entry,
    states: tuple[State, State],
    stood: Iterable[Step],
    by_rules: Iterable[Step],
) -> Changes:
    if isinstance(event := entry.events[0], Restored):
        changes = Changes(renamed=_renamed_by_going_to(timeline, entry.number - 1, event, states))
        if isinstance(event, Rewound):
            changes = replace(changes, flags=_thrown_away(timeline, entry.number - 1, event))
    else:
        changes = _of_correction(timeline, entry, {step.number: step for step in stood}, by_rules)
    return replace(changes, combatants=between(timeline.rulebook, *states, changes.renamed))


def _of_correction(
    timeline: Timeline, entry: Entry, stood: Mapping[int, Step], by_rules: Iterable[Step]
) -> Changes:
    own = entry.revisions[0]
    pairs = [(stood.get(now.number), now) for now in entry.revisions]
    names = {} if isinstance(entry.command, Insert) else own.command.renames(stood[own.number].command)
    if names:  # which is said once, and is then no difference in any step
        pairs = [(was and renamed(was, names), now) for was, now in pairs]
        pairs[0] = replace(renamed(stood[own.number], names), command=own.command), own
        by_rules = (renamed(step, names) for step in by_rules)
    changes = of_correction(timeline.rulebook, pairs, {step.number: step for step in by_rules})
    return replace(changes, renamed=names)


def _renamed_by_going_to(
    timeline: Timeline, head: int, event: Restored, states: tuple[State, State]
) -> dict[str, str]:
    before, after = (state.combatants.keys() for state in states)
    if before <= after or after <= before:
        return {}
    now, then = (set(timeline.in_force(at, including=1).corrections()) for at in (head, event.to))
    then |= set(event.kept if isinstance(event, Rewound) else ())
    names = {name: name for name in before}
    for number in (*sorted(now - then, reverse=True), *sorted(then - now)):
        step = renamed_by(timeline, timeline.log.entry(number))
        step = step if number in then else {new: old for old, new in step.items()}
        names = {first: step.get(name, name) for first, name in names.items()}
    return {old: new for old, new in names.items() if old != new and new in after}


def _thrown_away(timeline: Timeline, head: int, event: Rewound) -> tuple[tuple[int, str], ...]:
    """A warning for each correction of an earlier entry that a rewind loses."""
    lost = [] if event.kept else later_corrections(timeline, head, event.to)
    advice = f"`rewind {event.to} keep` keeps {'them' if len(lost) > 1 else 'it'}."
    texts = [f"This correction of entry {step} is thrown away too." for _, step in lost]
    texts[-1:] = [f"{text} {advice}" for text in texts[-1:]]
    return tuple(zip((number for number, _ in lost), texts, strict=True))
