"""Playing what only another copy of a fight has on top of this one.

    this     1 ─ 2 ─ 3 ─ 4 ─ 5                      they share 1 to 3
    other    1 ─ 2 ─ 3 ─ 4' ─ 5' ─ 6':fix 4'
    merged   1 ─ 2 ─ 3 ─ 4 ─ 5 ─ 6 ─ 7 ─ 8:fix 6 ─ 9:note

Each entry that is in force there is decided again here with its dice, and remembers the hash that it had. So
copies can be merged back and forth, and nothing comes twice. What the other has undone is dropped here.
If this log is only the beginning of the other, the rest is added byte for byte, so that the head hashes that
players have noted still hold. Either way a note ends the merge, and `undo` of that note takes all of it back.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from core.engine.messages import RuleRefusal
from core.engine.state import State
from events.base import Command, TurnPass
from events.entry import Copied, Entry
from events.errors import Refusal
from events.facts import same_facts
from events.history import Drop, Insert, Show
from events.references import names_in
from events.setup.combatants import CombatantAdded
from events.setup.settings import remark
from events.text import counted, entries_named
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Timeline
from replay.transfer.copied import identity, propose_copy
from replay.transfer.copies import append_as_it_is


class LeftOut(NamedTuple):
    entry: int  # by the other's count
    command: Command
    reason: str


class Merged(NamedTuple):
    entries: list[int]  # those that were written, without the note
    left_out: list[LeftOut]
    changed: list[int]  # the entries that came out differently here


def merge(ours: Timeline, theirs: Timeline, name: str) -> Merged | None:
    """Inside our store's transaction. Both logs must be sound, and begin alike. None if nothing is new."""
    return _Merge(ours, theirs).carry_out(name)


def shared_by(ours: Timeline, theirs: Timeline) -> int:
    """The last entry that both have, or -1 if even their headers differ."""
    numbers = range(min(ours.store.head()[0], theirs.store.head()[0]) + 1)
    return bisect_left(numbers, True, key=lambda n: ours.store.hash_of(n) != theirs.store.hash_of(n)) - 1


def _in_force(timeline: Timeline, at: int) -> dict[int, Entry]:
    return {entry.number: entry for entry in timeline.in_force(at, including=1).entries()}


def _ends_a_merge(entry: Entry) -> bool:
    return entry.copied is not None and entry.copied.merged_onto is not None


class _Merge:
    def __init__(self, ours: Timeline, theirs: Timeline) -> None:
        self._ours, self._theirs = ours, theirs
        self._start, self._end = ours.head().number, theirs.head().number
        self._shared = shared_by(ours, theirs)
        self._standing = _in_force(ours, self._start)
        self._result = Merged([], [], [])
        self._here: dict[str, int] = {}  # by identity, the entries that need not come again
        self._strangers: set[str] = set()  # who could not be added, so that their names mean others here
        self._is_outside = False  # of a fight of theirs that could not be started here

    def carry_out(self, name: str) -> Merged | None:
        if self._shared == self._start < self._end:
            self._catch_up()
        else:
            self._play()
        entries, left_out, _ = self._result
        if not (entries or left_out):
            return None
        text = f"Merged {counted(len(entries), 'entry', 'entries')} from {name}."
        text += f" Left out its {entries_named(each.entry for each in left_out)}." if left_out else ""
        copied = Copied(self._theirs.head().hash.hex(), merged_onto=self._start)
        self._append(propose(self._ours, self._ours.head(), remark(text), copied=copied))
        return self._result

    def _append(self, proposal: Proposal) -> int:
        return self._ours.append(self._ours.head(), proposal.entry, proposal.state).number

    def _catch_up(self) -> None:
        for body in self._theirs.log.bodies(self._start + 1, self._end):
            self._result.entries.append(append_as_it_is(self._ours, self._ours.head(), body).number)

    def _play(self) -> None:
        base = self._base()
        for entry in self._ours.log.entries(min(base, self._shared) + 1, self._start):
            is_our_own = entry.number > self._shared and not entry.copied
            if not _ends_a_merge(entry) and (is_our_own or entry.number in self._standing):
                self._here[identity(entry, self._ours.store.hash_of(entry.number))] = entry.number
        then, now = _in_force(self._theirs, base), _in_force(self._theirs, self._end)
        for number in sorted(then.keys() - now.keys(), reverse=True):
            if self._number_here(number) in self._standing and not _ends_a_merge(then[number]):
                self._drop(then[number])
        for number in sorted(now.keys() - then.keys()):
            known = self._number_here(number)
            if not _ends_a_merge(now[number]) and (
                not known or (known == number <= self._shared and known not in self._standing)
            ):
                self._copy(now[number])
        held = tuple(each for each in self._theirs.held(self._theirs.head()).faces if each.since > base)
        if held and self._result.entries:  # what they have seen and taken back is owed here too
            self._append(propose(self._ours, self._ours.head(), Show(remark("merge"), held), copied=Copied()))

    def _base(self) -> int:
        """The entry of theirs up to which nothing is new."""
        hashes = {self._theirs.store.hash_of(n).hex(): n for n in range(self._shared, self._end + 1)}
        base, merged = self._shared, 0
        for entry in self._ours.log.entries(self._shared + 1, self._start):
            if not (entry.copied and entry.copied.merged_onto is not None and entry.copied.source in hashes):
                continue
            if entry.number in self._standing:
                merged = max(merged, hashes[entry.copied.source])
            else:  # it was undone, and with it any of the shared entries that it had added
                base = min(base, entry.copied.merged_onto)
        return merged or base

    def _number_here(self, theirs: int) -> int:
        """0 if it is not here."""
        entry = self._theirs.log.entry(theirs)
        known = self._here.get(identity(entry, self._theirs.store.hash_of(theirs)))
        return known or (theirs if theirs <= self._shared else 0)

    def _renumber(self, theirs: int) -> int:
        if not (number := self._number_here(theirs)):
            raise Refusal(f"It is about entry {theirs}, which was left out.")
        return number

    def _drop(self, undone: Entry) -> None:
        head, number = self._ours.head(), self._number_here(undone.number)
        if not undone.is_history and self._ours.step(number, head.number).dropped:
            return
        try:
            self._result.entries.append(
                self._append(propose(self._ours, head, Drop(number), copied=Copied()))
            )
        except Refusal as refusal:
            self._result.left_out.append(LeftOut(undone.number, Drop(number), _reason(refusal)))

    def _copy(self, entry: Entry) -> None:
        head, before = self._ours.head(), self._theirs.at(entry.number - 1)
        digest, role = self._theirs.store.hash_of(entry.number), entry.command.fight_role
        try:
            self._require_same_meaning(entry, before.state, head.state)
            proposal = propose_copy(
                self._ours, head, entry, digest, entry.draws - before.draws, self._renumber
            )
            if conflict := (not entry.is_history and proposal.entry.as_step().conflict):
                raise Refusal(conflict)
        except Refusal as refusal:
            self._result.left_out.append(LeftOut(entry.number, entry.command, _reason(refusal)))
            self._strangers.update(_added_by(entry))
            self._is_outside = role == "starts" or (self._is_outside and role != "ends")
            return
        self._result.entries.append(number := self._append(proposal))
        self._here[identity(entry, digest)] = number
        is_about_entries = proposal.entry.command.renumbered(lambda _: 0) != proposal.entry.command
        if not (entry.is_history or is_about_entries or same_facts(proposal.entry.events, entry.events)):
            self._result.changed.append(number)

    def _require_same_meaning(self, entry: Entry, there: State, here: State) -> None:
        """The rules would take these lines, but for another combatant, turn or fight than was meant."""
        command = entry.command
        if self._is_outside and not entry.is_history:
            raise Refusal("It belongs to a fight that could not be started here.")
        if others := sorted(names_in(command) & self._strangers):
            raise Refusal(f"It is about {others[0]}, who could not be added here.")
        if isinstance(command, TurnPass) and (there.round, there.active) != (here.round, here.active):
            raise Refusal(
                f"It ends {there.active}'s turn in round {there.round}, and the fight is not there."
            )


def _added_by(entry: Entry) -> Iterator[str]:
    step = entry.revisions[0] if isinstance(entry.command, Insert) else entry.as_step()
    return (event.name for event in step.events if isinstance(event, CombatantAdded))


def _reason(refusal: Refusal) -> str:
    return refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal).partition("\n")[0]
