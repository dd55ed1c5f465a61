"""The fight at any entry, and the step from one entry to the next."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from msgspec import Struct

from core.engine.book import Rulebook
from core.engine.state import State
from events.entry import Conflict, Entry, Step
from events.errors import Damaged, Refusal
from events.history import Correction, Insert
from events.storage.store import Store
from projections.explanations.provenance import Provenance
from replay.timeline.held import Held
from replay.timeline.in_force import StepsInForce, conflicts_after, cut_at, first_difference, place_of
from replay.timeline.index import Index
from replay.timeline.log import Log
from replay.timeline.seeds import Seeds
from replay.timeline.snapshots import SNAPSHOT_EVERY, Snapshot, Snapshots, StoredSnapshots
from replay.timeline.undo import can_redo

Progress = Callable[[int, int], None]  # of long work: how much is done, of how much


class Position(Struct, frozen=True):
    """The fight right after an entry. Its state is shared: copy it before folding into it."""

    number: int
    hash: bytes
    state: State
    conflicts: tuple[Conflict, ...] = ()
    draws: int = 0  # how many dice the engine has rolled
    last_history: int = 0  # the latest undo, redo, rewind or correction, up to and with this entry
    cost: int = 0  # the entries that a reader must walk to get here
    can_redo: bool = False
    last_held: int = 0  # the latest entry that changed the held dice, if there are any


class Timeline:
    def __init__(
        self,
        store: Store,
        rulebook: Rulebook,
        snapshots: Snapshots | None = None,
        origin: State | None = None,
    ) -> None:
        self.store = store
        self.rulebook = rulebook
        self.log = Log(store, rulebook, origin)
        self.snapshots = snapshots or StoredSnapshots(store)
        self.seeds = Seeds()
        self._head: Position | None = None
        self._held = Held(), b""  # the last that were read, and their entry's hash

    def head(self) -> Position:
        """Another program may have written since, so the file is always asked."""
        return self._head_at(*self.store.head())

    def after(self, number: int) -> Position:
        """Like `at`, but it checks the number, and the latest position is kept ready folded."""
        last, digest = self.store.head()
        return self._head_at(last, digest) if number == last else self.at(self.require(number))

    def _head_at(self, number: int, digest: bytes) -> Position:
        if not self._head or (self._head.number, self._head.hash) != (number, digest):
            if self.store.hash_of(number) != digest:  # a damaged page can give the last row another number
                raise Damaged(number + 1, "it is not where it should be")
            self._head = self.at(number)
        return self._head

    def require(self, number: int, lowest: int = 0) -> int:
        last = self.store.head()[0]
        if not lowest <= number <= last:
            advice = f"They run from 1 to {last}; `log` lists them." if last else "The fight is still empty."
            raise Refusal(f"There is no entry {number}. {advice}")
        return number

    def at(self, number: int) -> Position:
        if not number:
            return Position(0, self.store.hash_of(0), self.log.beginning())
        with self.store.held():
            in_force = self.in_force(number)
            state, conflicts = in_force.fold(), in_force.conflicts()
            return self._position(self.log.link(number), state, conflicts, in_force.length)

    def _position(self, entry: Entry, state: State, conflicts: tuple[Conflict, ...], cost: int) -> Position:
        last_history = entry.number if entry.is_history else entry.last_history
        digest = self.store.hash_of(entry.number)
        return Position(
            entry.number,
            digest,
            state,
            conflicts,
            entry.draws,
            last_history,
            cost,
            can_redo(self.log, entry),
            entry.last_held,
        )

    def held(self, position: Position) -> Held:
        """The dice that have been seen by then, and are not in the fight."""
        if not position.last_held:
            return Held()
        known, digest = self._held
        is_current = 0 < known.entry <= position.last_held and self.store.hash_of(known.entry) == digest
        found = (known if is_current else Held()).read_on(self.log, position.last_held)
        self._held = found, self.store.hash_of(found.entry)
        return found

    def in_force(self, at: int, including: int | None = None) -> StepsInForce:
        with self.store.held():
            return StepsInForce(self.log, self.snapshots, at, including)

    def steps(self, at: int) -> Iterator[Step]:
        """Every step in force after entry `at`, in the order of the fight."""
        return self.in_force(at, including=1).steps()

    def steps_before(self, number: int, at: int) -> Iterator[Step]:
        """Those of them that come before a step. Nothing is read until the first is asked for."""
        yield from takewhile(lambda step: step.number != number, self.steps(at))

    def cut(self, at: int, number: int) -> tuple[State, Step, Iterator[Step]]:
        """The state just before a step, that step as it stands after entry `at`, and those that follow."""
        self._require_step(number)
        in_force = self.in_force(at, including=number)
        state, steps = in_force.base.state, in_force.steps()
        for step in steps:
            if step.number == number:
                return state, step, steps
            self.log.fold_step(state, step)
        raise _undone(number)

    def state_before(self, at: int, place: int) -> tuple[State, Iterator[Step]]:
        """Like the index's. That is kept for the head, and is slow to use for an entry long ago."""
        if at == self.store.head()[0]:
            return self.index(at).state_before(place)
        in_force = self.in_force(at, including=max(1, place))
        return cut_at(self.log, in_force.base.state, in_force.places(1), place)

    def index(self, at: int) -> Index:
        """For reading any part of the fight as it stands after entry `at`."""
        return Index(self.log, at)

    def look_up(self, at: int, number: int) -> tuple[Provenance, Step]:
        """Like `cut`, but through the index: quick however far back the step is, and only to be shown."""
        self._require_step(number)
        if not (found := self.index(at).provenance_before(place_of(self.log, number), number)):
            raise _undone(number)
        return found

    def _require_step(self, number: int) -> None:
        entry = self.log.entry(self.require(number, lowest=1))
        if entry.only_shows_dice:
            raise Refusal(
                f"Entry {number} only records dice that were shown, and is not a step of the fight."
            )
        if entry.is_history and not isinstance(entry.command, Insert):
            raise Refusal(
                f"Entry {number} is `{entry.command.verb()}`, not a step of the fight. "
                + (
                    f"`drop {number}` takes it back, or name the entry that it changed."
                    if isinstance(entry.command, Correction)
                    else "Take it back with `undo`, or name the entry that it changed."
                )
            )

    def step(self, number: int, at: int) -> Step:
        """A step as it stood right after entry `at`."""
        return self.cut(at, number)[1]

    def append(self, before: Position, entry: Entry, state: State | None = None) -> Position:
        """Write an entry, inside the store's transaction."""
        self.store.append(entry.number, self.log.codec.encode(entry), before.hash)
        self._head = self.advance(before, entry, state)
        return self._head

    def advance(self, before: Position, entry: Entry, state: State | None = None) -> Position:
        """Go on to the next stored entry. `state` is the one after it, where that is known already."""
        if entry.is_history:
            in_force = self.in_force(entry.number)
            state, conflicts, cost = in_force.fold(), in_force.conflicts(), in_force.length
        else:
            state = state or self.log.fold_step(before.state.copy(), entry.as_step())
            conflicts, cost = before.conflicts, before.cost + 1
            conflicts = conflicts_after(conflicts, entry.revisions) if entry.revisions else conflicts
        due = cost >= SNAPSHOT_EVERY
        after = self._position(entry, state, conflicts, 0 if due else cost)
        if due:
            self.snapshots.keep(Snapshot(entry.number, state, conflicts), after.hash)
        if isinstance(self.snapshots, StoredSnapshots) and (due or self._reaches_far_back(entry)):
            self.index(entry.number).update()
        return after

    def _reaches_far_back(self, entry: Entry) -> bool:
        number = entry.number
        return entry.is_history and number - first_difference(self.log, number - 1, number) > SNAPSHOT_EVERY


def _undone(number: int) -> Refusal:
    return Refusal(f"Entry {number} was undone, so it is not in the fight. `log` lists those that are.")
