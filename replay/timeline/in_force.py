"""Which steps are in force after an entry, found by walking back from it.

    1 2 3 4 5:undo 6 7:fix 2  8          An undo, redo or rewind jumps to the entry that it restored.
    ●─●─●───────┘  ●──◆───────●          A correction (◆) lays its revised steps over the runs.
                                         In force after 8: 1, 2 as revised by 7, 3, 6, 8.

The walk ends at the first snapshot that lies before everything that was revised on the way.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from core.engine.state import State
from events.entry import Conflict, Entry, Step
from events.errors import Damaged
from events.history import Insert, Rewound
from events.storage.store import batches
from replay.timeline.log import Log, restored_by
from replay.timeline.snapshots import Snapshot, Snapshots


def conflicts_after(standing: Iterable[Conflict], revised: Iterable[Step]) -> tuple[Conflict, ...]:
    conflicts = {conflict.entry: conflict for conflict in standing}
    conflicts |= {step.number: Conflict(step.number, step.conflict, step.cause) for step in revised}
    return tuple(conflict for _, conflict in sorted(conflicts.items()) if conflict.reason)


def place_of(log: Log, number: int) -> int:
    """A step's own number; or if it was inserted, that of the typed step which it stands before."""
    while isinstance(command := log.link(number).command, Insert):
        number = command.entry
    return number


def first_difference(log: Log, one: int, other: int) -> int:
    """A place before which the fights after two entries are the same. It walks back until they meet."""
    place = max(one, other) + 1
    while one != other:
        one, other = max(one, other), min(one, other)
        entry = log.link(one)
        if not entry.is_history:
            one = max(entry.last_history, other)
            place = min(place, one + 1)
            continue
        if entry.revisions:  # they are in the order of the fight
            place = min(place, place_of(log, entry.revisions[0].number))
        one = restored.to if (restored := restored_by(entry)) else one - 1
    return place


class Place(NamedTuple):
    """A typed step, after any that were inserted before it."""

    number: int
    steps: list[Step]
    is_revised: bool  # or else it is just the entry as written


def cut_at(log: Log, state: State, places: Iterator[Place], place: int) -> tuple[State, Iterator[Step]]:
    """Fold the steps before a place into `state`, and give that with the steps from there on."""
    for each in places:
        if each.number >= place:
            return state, (step for later in chain([each], places) for step in later.steps)
        for step in each.steps:
            log.fold_step(state, step)
    return state, iter(())


class StepsInForce:
    """A snapshot, `base`, and the steps in force from there to entry `at`.

    With `including`, the snapshot is from before that step, so that the step is among them.
    """

    def __init__(self, log: Log, snapshots: Snapshots, at: int, including: int | None = None) -> None:
        self._log = log
        self._runs: list[tuple[int, int]] = []  # the first and last of each unbroken row of steps
        self._revised: dict[int, Step] = {}
        self._inserted: dict[int, list[int]] = {}  # by the step that they stand before, latest first
        self._earliest_needed = at + 1 if including is None else including
        self._idle: list[Step] = []  # those without events, among which are any conflicts
        self._corrections: list[int] = []
        self.history: set[int] = set()  # the history entries on the way, and the corrections that they keep
        self._on_the_way: set[int] = set()
        self.length = 0  # how many entries the walk covered
        self.base = self._walk(snapshots, at)
        self._runs.reverse()

    def _walk(self, snapshots: Snapshots, number: int) -> Snapshot:
        while number:
            # A correction can be huge, and one that has a snapshot need not be read.
            if number < self._earliest_needed and (snapshot := snapshots.latest(number, number)):
                return snapshot
            entry = self._log.link(number)
            first = number if entry.is_history else entry.last_history + 1
            snapshot = (
                snapshots.latest(first, min(number, self._earliest_needed) - 1)
                if first < min(number, self._earliest_needed)
                else None
            )
            if snapshot:
                self._add_run(snapshot.number + 1, number)
                return snapshot
            number = self._step_back(entry, first)
        return Snapshot(0, self._log.beginning())

    def _step_back(self, entry: Entry, first: int) -> int:
        if not entry.is_history:
            self._add_run(first, entry.number)
            return first - 1
        self.length += 1
        self.history.add(entry.number)
        self._on_the_way.add(entry.number)
        for step in entry.revisions:
            self._revised.setdefault(step.number, step)
            self._earliest_needed = min(self._earliest_needed, step.number)
        if not (restored := restored_by(entry)):
            self._add_correction(entry)
            return entry.number - 1
        for number in reversed(restored.kept if isinstance(restored, Rewound) else ()):
            self.history.add(number)
            self._add_correction(self._log.entry(number))
        return restored.to

    def _add_correction(self, entry: Entry) -> None:
        self._corrections.append(entry.number)
        if isinstance(entry.command, Insert):
            if entry.number not in self._revised:
                raise Damaged(entry.number, "it lacks the step that it inserts")
            self._inserted.setdefault(entry.command.entry, []).append(entry.number)
            self._earliest_needed = min(self._earliest_needed, entry.command.entry)

    def _add_run(self, first: int, last: int) -> None:
        if first <= last:
            self._runs.append((first, last))
            self.length += last - first + 1

    def steps(self) -> Iterator[Step]:
        """In the order of the fight. Dropped steps and conflicts are among them, with no events."""
        for first, last in self._runs:
            yield from self._steps_of(first, last)

    def places(self, first: int) -> Iterator[Place]:
        """The same steps, from this place on."""
        for start, last in self._runs:
            for entry in self._log.entries(max(first, start), last):
                number, step = entry.number, self._revised.get(entry.number) or entry.as_step()
                yield Place(
                    number, self._with_insertions(step), number in self._revised or number in self._inserted
                )

    def corrections(self) -> list[int]:
        """Those in force, in the order that they were made."""
        return sorted(self._corrections)

    def revised(self) -> list[Step]:
        """The steps that those corrections have changed or put in, as they now stand, by number."""
        kept = set(self._corrections)
        return [step for n, step in sorted(self._revised.items()) if n in kept or self.is_in_a_run(n)]

    def is_in_a_run(self, number: int) -> bool:
        """Whether an entry that was typed as a step, and not inserted, is in force."""
        return any(first <= number <= last for first, last in self._runs)

    def passes_through(self, number: int) -> bool:
        """Whether the fight went on from how it stood right after this entry."""
        return number in self._on_the_way or self.is_in_a_run(number)

    def entries(self) -> Iterator[Entry]:
        """The entries in force as they were written, corrections among them."""
        runs = sorted([*self._runs, *((number, number) for number in self._corrections)])
        for first, last in runs:
            yield from self._log.entries(first, last)

    def _steps_of(self, first: int, last: int) -> Iterator[Step]:
        for entry in self._log.entries(first, last):
            step = self._revised.get(entry.number) or entry.as_step()
            if entry.number in self._inserted:
                yield from self._with_insertions(step)
            else:
                yield step

    def _with_insertions(self, step: Step) -> list[Step]:
        backwards, waiting = [], [step.number]
        while waiting:
            number = waiting.pop()
            backwards.append(step if number == step.number else self._revised[number])
            waiting += reversed(self._inserted.get(number, ()))
        return backwards[::-1]

    def fold(self) -> State:
        """The state at the end. The events are folded into the base's state, so call it only once."""
        state = self.base.state
        touched = self._revised.keys() | self._inserted.keys()
        for run in self._runs:
            for first, last in batches(*run):
                if touched and not touched.isdisjoint(range(first, last + 1)):
                    for step in self._steps_of(first, last):
                        self._log.fold_step(state, step)
                        self._idle += () if step.events else (step,)
                else:
                    self._idle += self._log.fold_batch(state, first, last)
        return state

    def conflicts(self) -> tuple[Conflict, ...]:
        """Call it after `fold`."""
        return conflicts_after(self.base.conflicts, (*self._idle, *self._revised.values()))
