"""Playing what only another copy of a fight has on top of this one.

    this     1 ─ 2 ─ 3 ─ 4 ─ 5                      they share 1 to 3
    other    1 ─ 2 ─ 3 ─ 4' ─ 5' ─ 6':fix 4'
    merged   1 ─ 2 ─ 3 ─ 4 ─ 5 ─ 6 ─ 7 ─ 8:fix 6 ─ 9:note

Each entry that is in force there is decided again here with its dice, and remembers the hash that it had. So
copies can be merged back and forth, and nothing comes twice. What the other has undone is dropped here.
If this log is only the beginning of the other, the rest is added byte for byte, so that the head hashes that
players have noted still hold. Either way a note ends the merge, and `undo` of that note takes all of it back.
"""

from typing import NamedTuple

from msgspec.structs import replace

from core.basics import options
from core.engine.messages import RuleRefusal
from core.upcaster.comparing import same_events
from events.base import Command
from events.dice import Face
from events.entry import Copied, Entry, Step
from events.errors import Refusal
from events.history import Correction, Drop, Show
from events.setup.settings import remark
from events.storage.codec import last_shared
from events.text import counted, entries_named
from replay.corrections.references.renaming import renamed
from replay.dice.table import faces_in
from replay.proposals import Proposal, propose
from replay.taken_back import without
from replay.timeline.timeline import Timeline
from replay.transfer.copied import propose_copy
from replay.transfer.copies import append_as_it_is
from replay.transfer.counterparts import Counterparts
from replay.transfer.inventory import Inventory


class LeftOut(NamedTuple):
    entry: int  # by the other's count
    command: Command
    reason: str


class Merged(NamedTuple):
    entries: list[int]  # those that were written, without the note
    left_out: list[LeftOut]
    changed: list[int]  # the entries that came out differently here


def merge(ours: Timeline, theirs: Timeline, shared: int, name: str) -> Merged | None:
    """Inside our store's transaction. Both logs must be sound, and alike up to `shared`.

    None if nothing is new.
    """
    return _Merge(ours, theirs, shared).carry_out(name)


def shared_by(ours: Timeline, theirs: Timeline) -> int:
    up_to = min(ours.store.head()[0], theirs.store.head()[0])
    return last_shared(ours.store.hash_of, theirs.store.hash_of, up_to)


class _Merge:
    def __init__(self, ours: Timeline, theirs: Timeline, shared: int) -> None:
        self._ours, self._theirs = ours, theirs
        self._start, self._end = ours.head().number, theirs.head().number
        self._shared = shared
        self._we, self._they = Inventory(ours, self._start), Inventory(theirs, self._end)
        self._here = {each: entry.number for each, entry in self._we.standing.items()}
        self._counterparts = Counterparts(ours, theirs, self._number_here)
        self._seen: list[Face] = []  # dice that were seen there, and are not in the fight here
        self._result = Merged([], [], [])

    def carry_out(self, name: str) -> Merged | None:
        # An `undo` of a merge there would take our own entries with it.
        loses_nothing = self._we.standing.keys() <= self._they.standing.keys() | self._they.undone.keys()
        if self._shared == self._start < self._end and loses_nothing:
            self._catch_up()
        else:
            self._play()
            self._hold_dice()
        entries, left_out, _ = self._result
        if self._ours.head().number == self._start and not left_out:
            return None
        text = f"Merged {counted(len(entries), 'entry', 'entries')} from {name}."
        text += f" Left out its {entries_named(each.entry for each in left_out)}." if left_out else ""
        identities = tuple(self._they.identities[each.entry] for each in left_out)
        self._enter(remark(text), Copied(merged_onto=self._start, left_out=identities))
        return self._result

    def _enter(self, command: Command, copied: Copied) -> int:
        return self._append(propose(self._ours, self._ours.head(), command, copied=copied))

    def _append(self, proposal: Proposal) -> int:
        return self._ours.append(self._ours.head(), proposal.entry, proposal.state).number

    def _catch_up(self) -> None:
        for body in self._theirs.log.bodies(self._start + 1, self._end):
            self._result.entries.append(append_as_it_is(self._ours, self._ours.head(), body).number)

    def _play(self) -> None:
        we, they = self._we, self._they
        # Whichever copy has one of these in force has brought it back since they parted.
        undone_before = Inventory(self._ours, self._shared).undone
        for each, number in reversed(they.undone.items()):
            if each in we.standing and not any(
                each in done for done in (undone_before, we.drops, we.left_out)
            ):
                self._drop(we.standing[each], number)
        for each, entry in they.standing.items():
            if (drop := we.drops.get(each)) and drop.copied and each not in they.drops:
                if drop.copied.undone_in in they.hashes:  # they have redone it
                    self._drop(drop, entry.number)
            elif each in we.standing or each in we.left_out or each in they.drops:
                continue
            elif each not in we.undone or each in undone_before:
                self._copy(entry)

    def _hold_dice(self) -> None:
        """What they have seen and taken back is owed here too, once."""
        theirs, ours = (each.held(each.head()).faces for each in (self._theirs, self._ours))
        second_hand = {entry.number for entry in self._they.dice_brought}
        self._seen += (each for each in theirs if each.since > self._shared and each.since not in second_hand)
        shows = (entry.command for entry in self._we.dice_brought)
        known = (*ours, *(face for each in shows if isinstance(each, Show) for face in each.faces))
        if owed := without(self._seen, known):
            self._enter(Show(remark("merge"), owed), Copied())

    def _number_here(self, theirs: int) -> int:
        """0 if it is not here."""
        return self._here.get(self._they.identities[theirs], 0)

    def _renumber(self, theirs: int) -> int:
        if not (number := self._number_here(theirs)):
            raise Refusal(f"It is about entry {theirs}, which is not in the fight here.")
        return number

    def _drop(self, entry: Entry, theirs: int) -> None:
        if not entry.is_history and self._ours.step(entry.number, self._ours.head().number).dropped:
            return
        try:
            copied = Copied(undone_in=self._theirs.head().hash.hex())
            self._result.entries.append(self._enter(Drop(entry.number), copied))
        except Refusal as refusal:
            self._result.left_out.append(LeftOut(theirs, Drop(entry.number), _reason(refusal)))

    def _copy(self, entry: Entry) -> None:
        head, before = self._ours.head(), self._theirs.at(entry.number - 1)
        digest = self._theirs.store.hash_of(entry.number)
        try:
            names = self._counterparts.names(entry, before, head)
            self._counterparts.require_same_moment(entry, before, head, names)
            entry = self._in_our_names(entry, names)
            proposal = propose_copy(
                self._ours, head, entry, digest, entry.draws - before.draws, self._renumber
            )
            if conflict := (not entry.is_history and proposal.entry.as_step().conflict):
                raise Refusal(conflict)
        except Refusal as refusal:
            self._result.left_out.append(LeftOut(entry.number, entry.command, _reason(refusal)))
            self._seen += () if options.SEED.of(before.state) else faces_in(before.state, entry.as_step())
            return
        # A correction of many entries stays one correction.
        tied = entry.is_history and entry.tied and self._number_here(entry.number - 1) == head.number
        number = self._append(proposal._replace(entry=replace(proposal.entry, tied=tied)))
        self._result.entries.append(number)
        self._here[self._they.identities[entry.number]] = number
        is_about_entries = proposal.entry.command.renumbered(lambda _: 0) != proposal.entry.command
        if not (entry.is_history or is_about_entries or same_events(proposal.entry, entry)):
            self._result.changed.append(number)

    def _in_our_names(self, entry: Entry, names: dict[str, str]) -> Entry:
        """A correction of a shared entry speaks of a time when the names were the same."""
        if not names or (isinstance(entry.command, Correction) and entry.command.entry <= self._shared):
            return entry
        step = renamed(Step(entry.number, entry.rules, entry.command, entry.dice, entry.events), names)
        revisions = tuple(renamed(each, names) for each in entry.revisions)
        return replace(entry, command=step.command, dice=step.dice, events=step.events, revisions=revisions)


def _reason(refusal: Refusal) -> str:
    return refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal).partition("\n")[0]
