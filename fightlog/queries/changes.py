"""What an undo, a redo, a rewind or a correction changed, for its reply."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.engine.renaming import same_combatants
from core.engine.state import State
from events.base import Removal, Renaming
from events.dice import Roll
from events.entry import Conflict, Entry, Step, StepPair
from events.history import Corrected, Drop, Redone, Restored, Rewound, Undone
from events.setup.combatants import CombatantAdded
from events.text import counted
from projections.changes.boards import between
from projections.changes.consequences import with_consequences
from projections.changes.outcomes import of_correction
from projections.changes.report import Changes
from projections.passages import SET_ASIDE
from replay.corrections.references.renaming import names_changed, renamed, renamed_by, still_changed
from replay.corrections.standing import takes_back
from replay.proposals import Proposal, propose_again
from replay.timeline.in_force import place_of
from replay.timeline.rewind import later_corrections
from replay.timeline.timeline import Position, Timeline


def of_proposal(timeline: Timeline, head: Position, proposal: Proposal) -> Changes:
    entry, after = proposal.entry, (proposal.state, proposal.conflicts)
    if isinstance(event := entry.events[0], Restored):
        return _of_going_back(timeline, head, event, *after)
    assert isinstance(event, Corrected)
    before = timeline.cut(head.number, event.entry)[0]
    return _of_correction(
        timeline, entry, proposal.redecided, proposal.by_rules, (before, head.state, proposal.state)
    )


def of_entry(timeline: Timeline, entry: Entry) -> Changes:
    """As they were when the entry was written."""
    head, after = timeline.at(entry.number - 1), timeline.at(entry.number)
    if isinstance(event := entry.events[0], Restored):
        return _of_going_back(timeline, head, event, after.state, after.conflicts)
    assert isinstance(event, Corrected)
    by_rules = [step for step in entry.revisions if step.number in event.by_rules]
    if by_rules and entry.rules == timeline.rulebook.version:  # so we can tell the rules' part in each
        by_rules = list(propose_again(timeline, head, entry).by_rules)
    before, tail = _tail(timeline, [entry])
    return _of_correction(timeline, entry, tail, by_rules, (before, head.state, after.state))


def of_entries(timeline: Timeline, entries: Sequence[Entry]) -> Changes:
    """Of the corrections that one line made, taken together."""
    if len(entries) == 1:
        return of_entry(timeline, entries[0])
    then, now = (timeline.at(number).state for number in (entries[0].number - 1, entries[-1].number))
    revised = {step.number for entry in entries for step in entry.revisions}
    before, tail = _tail(timeline, entries)
    names = {old: new for entry in entries for old, new in renamed_by(timeline, entry).items()}
    restored = {entry.revisions[0].number: _dice_restored(timeline, entry) for entry in entries}
    pairs = [
        (was and replace(renamed(was, names), spare=was.spare + restored.get(step.number, ())), step)
        for was, step in tail
        if step.number in revised
    ]
    changes = replace(of_correction(timeline.rulebook, pairs, {}), renamed=names)
    changes = with_consequences(timeline.rulebook, changes, before, pairs, tail)
    return replace(changes, combatants=between(timeline.rulebook, then, now, names))


def _tail(timeline: Timeline, entries: Sequence[Entry]) -> tuple[State, list[StepPair]]:
    """The state before the first step that these revised, and each from there as it stood and stands."""
    revised = {step.number for entry in entries for step in entry.revisions}
    first = min(place_of(timeline.log, entry.revisions[0].number) for entry in entries)
    stood = {each.number: each for each in timeline.in_force(entries[0].number - 1, including=first).steps()}
    in_force = timeline.in_force(entries[-1].number, including=first)
    state, tail = in_force.base.state, list[StepPair]()
    for step in in_force.steps():
        if tail or step.number in revised:
            tail.append((stood.get(step.number), step))
        else:
            timeline.log.fold_step(state, step)
    return state, tail


def _dice_restored(timeline: Timeline, entry: Entry) -> tuple[Roll, ...]:
    """Those that taking back a reroll brings back, which are not new."""
    if not (isinstance(entry.command, Drop) and takes_back(entry)):
        return ()
    return timeline.step(entry.revisions[0].number, at=entry.command.entry - 1).rolls


def _of_going_back(
    timeline: Timeline, head: Position, event: Restored, state: State, conflicts: Sequence[Conflict]
) -> Changes:
    rulebook, known = timeline.rulebook, {conflict.entry for conflict in head.conflicts}
    names, namesakes = _renamed_by_going_to(timeline, head.number, event, (head.state, state))
    flags = [
        (each.entry, f"{SET_ASIDE} {rulebook.wording(each.cause, each.reason)}")
        for each in conflicts
        if each.entry not in known
    ]
    flags += _thrown_away(timeline, head.number, event) if isinstance(event, Rewound) else ()
    differences = between(
        rulebook, head.state, state, names | {name: f"The other {name}" for name in namesakes}
    )
    causes = {each.entry: each.cause.code for each in conflicts if each.cause}
    extent = _extent(timeline, head, event, state) if isinstance(event, Rewound) else ""
    return Changes(combatants=differences, flags=tuple(flags), renamed=names, causes=causes, extent=extent)


def _extent(timeline: Timeline, head: Position, event: Rewound, state: State) -> str:
    in_force = timeline.in_force(head.number, including=event.to or 1)
    if event.to and not in_force.passes_through(event.to):  # it goes to what had been undone
        return ""
    count = sum(entry.number > event.to and entry.number not in event.kept for entry in in_force.entries())
    whole = list(range(state.fight + 1, head.state.fight + 1))
    parts = []
    if state.round and (whole or head.state.round != state.round):
        parts.append(f"fight {state.fight} from round {state.round} on")
    if whole:
        parts.append(
            f"all of fight {whole[0]}" if len(whole) == 1 else f"all of fights {whole[0]} to {whole[-1]}"
        )
    return (
        f"That takes back {counted(count, 'entry', 'entries')}{': ' if parts else ''}{', and '.join(parts)}."
    )


def _of_correction(
    timeline: Timeline,
    entry: Entry,
    tail: Sequence[StepPair],
    by_rules: Iterable[Step],
    states: tuple[State, State, State],
) -> Changes:
    """The `states` are those before the first step that differs, and at the end as it was and as it is."""
    own, stood = entry.revisions[0], {was.number: was for was, _ in tail if was}
    pairs = [(stood.get(now.number), now) for now in entry.revisions]
    names = names_changed(stood.get(own.number), own)
    if restored := _dice_restored(timeline, entry):
        pairs[0] = replace(stood[own.number], spare=stood[own.number].spare + restored), own
    by_number, at_the_end = {step.number: step for step in by_rules}, dict(names)
    for place, (was, now) in enumerate(pairs):
        if not (was and at_the_end):
            continue
        # A new name is said once, and is then no difference in any step.
        pairs[place] = renamed(was, at_the_end), now
        if was.number in by_number:
            by_number[was.number] = renamed(by_number[was.number], at_the_end)
        if place:
            at_the_end = dict(still_changed(at_the_end, was))
        elif given := own.command.renames(was.command):
            pairs[0] = replace(renamed(was, given), command=own.command), own
        else:
            pairs[0] = was, own
    changes = replace(of_correction(timeline.rulebook, pairs, by_number), renamed=names)
    changes = with_consequences(timeline.rulebook, changes, states[0], pairs, tail)
    if names or any(step.command.renaming() for step in entry.revisions):
        at_the_end = _by_serial(*states[1:]) or at_the_end
    return replace(changes, combatants=between(timeline.rulebook, *states[1:], at_the_end))


def _by_serial(before: State, after: State) -> dict[str, str]:
    """Where as many were added, a combatant keeps its serial number, under any name."""
    pairs = same_combatants(before, after) if before.added == after.added else ()
    return {old: new for old, new in pairs if old != new}


def _renamed_by_going_to(
    timeline: Timeline, head: int, event: Restored, states: tuple[State, State]
) -> tuple[dict[str, str], list[str]]:
    """Those who are then called something else, and the names that then belong to somebody else."""
    before, after = (state.combatants for state in states)
    shared = before.keys() & after.keys()
    if len(shared) in (len(before), len(after)) and all(
        before[each].serial == after[each].serial for each in shared
    ):
        return {}, []
    moved = event.entries if isinstance(event, Undone | Redone) else ()
    if moved and not any(timeline.log.link(number).is_history for number in moved):  # serial numbers hold
        now, then = ({(0, who.serial): name for name, who in each.items()} for each in (before, after))
    else:
        now, then = (_names_by_origin(timeline, at) for at in (head, event.to))
    for number in event.kept if isinstance(event, Rewound) else ():
        names = renamed_by(timeline, timeline.log.entry(number))
        then = {origin: names.get(name, name) for origin, name in then.items()}
    renamed = {
        now[key]: then[key] for key in now if key in then and now[key] != then[key] and then[key] in after
    }
    others = {name for key, name in then.items() if key not in now}
    return renamed, [name for key, name in now.items() if key not in then and name in others]


def _names_by_origin(timeline: Timeline, at: int) -> dict[tuple[int, int], str]:
    """Everyone's name after an entry, by the step that added them and their place among those it added."""
    names: dict[tuple[int, int], str] = {}
    for step in timeline.steps(at):
        added = (event.name for event in step.events if isinstance(event, CombatantAdded))
        names |= {(step.number, place): name for place, name in enumerate(added)}
        for event in step.events:
            if isinstance(event, Removal):
                names = {key: name for key, name in names.items() if name != event.name}
            elif isinstance(event, Renaming):
                names = {key: event.new if name == event.name else name for key, name in names.items()}
    return names


def _thrown_away(timeline: Timeline, head: int, event: Rewound) -> tuple[tuple[int, str], ...]:
    """A warning for each correction of an earlier entry that a rewind loses."""
    lost = [] if event.kept else later_corrections(timeline, head, event.to)
    advice = f"`rewind {event.to} keep` keeps {'them' if len(lost) > 1 else 'it'}."
    texts = [f"This correction of entry {step} is thrown away too." for _, step in lost]
    texts[-1:] = [f"{text} {advice}" for text in texts[-1:]]
    return tuple(zip((number for number, _ in lost), texts, strict=True))
