"""What an undo, a redo, a rewind or a correction changed, for its reply."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.engine.state import State
from events.entry import Conflict, Entry, Step
from events.history import Corrected, Correction, Drop, Insert, Restored, Rewound
from projections.changes.boards import between
from projections.changes.outcomes import of_correction
from projections.changes.report import Changes
from replay.corrections.correct import correct
from replay.corrections.references.former_names import renamed_by
from replay.corrections.references.renaming import renamed
from replay.proposals import Proposal
from replay.timeline.rewind import later_corrections
from replay.timeline.timeline import Position, Timeline


def of_proposal(timeline: Timeline, head: Position, proposal: Proposal) -> Changes:
    entry, after = proposal.entry, (proposal.state, proposal.conflicts)
    if isinstance(event := entry.events[0], Restored):
        return _of_going_back(timeline, head, event, *after)
    stood = {was.number: was for was, _ in proposal.redecided if was}
    return _of_correction(timeline, entry, stood, proposal.by_rules, (head.state, proposal.state))


def of_entry(timeline: Timeline, entry: Entry) -> Changes:
    """As they were when the entry was written."""
    head, after = timeline.at(entry.number - 1), timeline.at(entry.number)
    if isinstance(event := entry.events[0], Restored):
        return _of_going_back(timeline, head, event, after.state, after.conflicts)
    assert isinstance(event, Corrected)
    assert isinstance(entry.command, Correction)
    stood = {step.number: step for step in timeline.in_force(head.number, including=event.entry).steps()}
    by_rules = [step for step in entry.revisions if step.number in event.by_rules]
    if by_rules and entry.rules == timeline.rulebook.version:  # so we can tell the rules' part in each
        by_rules = list(correct(timeline, head, entry.command).by_rules)
    return _of_correction(timeline, entry, stood, by_rules, (head.state, after.state))


def _of_going_back(
    timeline: Timeline, head: Position, event: Restored, state: State, conflicts: Iterable[Conflict]
) -> Changes:
    rulebook, known = timeline.rulebook, {conflict.entry for conflict in head.conflicts}
    names = _renamed_by_going_to(timeline, head.number, event, (head.state, state))
    flags = [
        (each.entry, f"Set aside as a conflict. {rulebook.wording(each.cause, each.reason)}")
        for each in conflicts
        if each.entry not in known
    ]
    flags += _thrown_away(timeline, head.number, event) if isinstance(event, Rewound) else ()
    return Changes(combatants=between(rulebook, head.state, state, names), flags=tuple(flags), renamed=names)


def _of_correction(
    timeline: Timeline,
    entry: Entry,
    stood: Mapping[int, Step],
    by_rules: Iterable[Step],
    states: tuple[State, State],
) -> Changes:
    own = entry.revisions[0]
    pairs = [(stood.get(now.number), now) for now in entry.revisions]
    names = {} if isinstance(entry.command, Insert) else own.command.renames(stood[own.number].command)
    if isinstance(entry.command, Drop) and entry.command.entry != own.number:
        # The dice that taking back a reroll restores are not new.
        was, restored = stood[own.number], timeline.step(own.number, at=entry.command.entry - 1).rolls
        pairs[0] = replace(was, spare=was.spare + restored), own
    if names:  # which is said once, and is then no difference in any step
        pairs = [(was and renamed(was, names), now) for was, now in pairs]
        pairs[0] = replace(renamed(stood[own.number], names), command=own.command), own
        by_rules = (renamed(step, names) for step in by_rules)
    changes = of_correction(timeline.rulebook, pairs, {step.number: step for step in by_rules})
    return replace(changes, combatants=between(timeline.rulebook, *states, names), renamed=names)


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
