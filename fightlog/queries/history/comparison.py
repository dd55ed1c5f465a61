"""Where two fights part, and how their outcomes differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest

from core.engine.dice import spelled_out
from core.upcaster.comparing import same_events
from events.entry import Step
from fightlog.language.writer import write
from projections.changes.boards import between
from projections.changes.outcomes import flip, outcome, subject
from replay.timeline.timeline import Timeline

# Matching steps up takes quadratic time, so only this many after the first difference are compared.
_MOST_COMPARED = 2000


def compare(first: Timeline, second: Timeline) -> Iterator[str]:
    names = first.store.name, second.store.name
    ours, theirs = _in_force(first), _in_force(second)
    shared = 0
    for one, other in zip_longest(ours, theirs):
        if not (one and other and same_events(one, other, words=True)):
            break
        shared = one.number
    else:
        yield "The two fights are the same."
        return
    yield f"They part after entry {shared}." if shared else "They differ from the first entry."
    for name, step in zip(names, (one, other), strict=True):
        yield f"  {name}: " + (f"entry {step.number}, {_as_line(step)}" if step else "ends there")
    if outcomes := list(_outcomes(_rest(one, ours), _rest(other, theirs), names)):
        yield from ("", f"Outcomes ({names[0]} → {names[1]})", *outcomes)
    if any(next(steps, None) for steps in (ours, theirs)):
        yield f"  Only the first {_MOST_COMPARED} steps after the parting were compared."
    ends = [
        f"  {difference}" for difference in between(first.rulebook, first.head().state, second.head().state)
    ]
    yield from ("", f"At the end ({names[0]} → {names[1]})", *(ends or ["  The board is the same."]))


def _in_force(timeline: Timeline) -> Iterator[Step]:
    return (step for step in timeline.steps(timeline.head().number) if not (step.dropped or step.conflict))


def _rest(first: Step | None, later: Iterator[Step]) -> list[Step]:
    return [first, *islice(later, _MOST_COMPARED)] if first else []


def _as_line(step: Step) -> str:
    return write(spelled_out(step.command, step.dice))[:200]


def _outcomes(ours: list[Step], theirs: list[Step], names: tuple[str, str]) -> Iterator[str]:
    matcher = SequenceMatcher(None, list(map(subject, ours)), list(map(subject, theirs)))
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        blocks = ours[start:end], theirs[other_start:other_end]
        if kind == "equal":
            yield from filter(None, map(_difference, *blocks))
            continue
        for name, block in zip(names, blocks, strict=True):
            for step in block:
                came = outcome(step)
                result = "" if came == "done" else f" ({came})"
                yield f"  Only in {name}: entry {step.number}, {_as_line(step)}{result}"


def _difference(one: Step, other: Step) -> str:
    if flipped := flip(one, other):
        return f"  Entry {one.number}, {flipped}"
    ours, theirs = _as_line(one), _as_line(other)
    return f"  Entry {one.number}, {ours} → {theirs}" if ours != theirs else ""
