"""The index: the fight as it now stands, in sections, so that any part is read as quickly as any other.

Snapshots are not enough for that. They show the fight as the table saw it, so a correction of entry 2 leaves
none that is good for the steps since. And to know that an early one is good, a reader must walk back to it.

    sections     1 ── 100 │ 101 ── 204 │ 205 ── 260        written up to entry 260
    the log                                  ◆ 261 ── 270  265 corrects 240
    a reader     takes the sections as far as 239, and the rest from the log

A reader compares the entry that it wants with the one that the last section was written at. So the index may
lag behind, and a writer need only bring it up to date now and then. Nothing is ever decided from it.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice

import msgspec
from msgspec import Raw

from core.engine.state import State
from events.combat.turns import FightStarted
from events.entry import Step
from events.errors import Damaged, NewerEntry
from projections.explanations.provenance import Provenance, Sources
from replay.timeline.in_force import Place, StepsInForce, cut_at, first_difference
from replay.timeline.log import Log
from replay.timeline.sections import FightStart, Section, StoredSections
from replay.timeline.snapshots import Snapshot

PLACES_A_SECTION = 100


class _StopAnywhere:
    """In place of snapshots, for a walk that is to find steps and no state."""

    def latest(self, first: int, last: int) -> Snapshot:
        return Snapshot(last, State())

    def keep(self, snapshot: Snapshot, entry_hash: bytes) -> None:
        pass


class Index:
    """Of the fight as it stands after entry `at`."""

    def __init__(self, log: Log, at: int) -> None:
        self._log = log
        self._at = at
        self._stored = StoredSections(log.store)
        self._last = last = self._stored.latest(sys.maxsize)
        self._good_before = min(last.until, first_difference(log, last.at, at)) if last else 1

    def state_before(self, place: int) -> tuple[State, Iterator[Step]]:
        """The state that the steps before a place leave, and the steps from there on."""
        section = self._section_for(place)
        return cut_at(self._log, self._state(section), self._places(section), place)

    def provenance_before(self, place: int, number: int) -> tuple[Provenance, Step] | None:
        """A step at this place, with all that led up to it. None if it is not in force."""
        section = self._section_for(place)
        provenance = self._provenance(section)
        for each in self._places(section):
            if each.number > place:
                break
            for step in each.steps:
                if step.number == number:
                    return provenance, step
                provenance.follow_step(step)
        return None

    def fights(self) -> list[FightStart]:
        section = self._section_for(sys.maxsize)
        found = (self._stored.fights(section.first) if section else []) + _starts(self._places(section))
        begun = self._state(section).fight
        if [each.fight for each in found[:begun]] == list(range(1, begun + 1)):
            return found
        return _starts(self._places(None))  # a section is missing

    def update(self) -> None:
        """Write the sections that are out of date, inside the store's transaction."""
        section = self._section_for(sys.maxsize)
        first = section.first if section else 1
        with suppress(Damaged, NewerEntry):  # which whoever reads that entry is told of; play can go on
            provenance, places = self._provenance(section), self._places(section)
            # The first section's places are read before it is dropped.
            some = list(islice(places, PLACES_A_SECTION))
            self._stored.drop_from(first)
            while first <= self._at:
                following = list(islice(places, PLACES_A_SECTION))
                until = following[0].number if following else self._at + 1
                self._stored.keep(section_of(self._at, first, until, provenance, some))
                first, some = until, following

    def _section_for(self, place: int) -> Section | None:
        """The last good one that begins at this place or before."""
        latest = min(place, self._good_before)
        if not self._last or self._last.first <= latest:
            return self._last
        section = self._stored.latest(latest)
        while section and section.at > self._last.at:  # another program has written it meanwhile
            section = self._stored.latest(section.first - 1)
        return section

    def _state(self, section: Section | None) -> State:
        return msgspec.json.decode(section.state, type=State) if section else self._log.beginning()

    def _provenance(self, section: Section | None) -> Provenance:
        sources = msgspec.json.decode(section.sources, type=Sources) if section else None
        return Provenance(self._log.rulebook, self._state(section), sources)

    def _places(self, section: Section | None) -> Iterator[Place]:
        """From the beginning of a section, or of the fight, to the end."""
        reached = section.first if section else 1
        while section and section.first == reached < self._good_before:
            reached = min(section.until, self._good_before)
            yield from stored_places(self._log, section, reached)
            section = self._section_for(reached)
        yield from StepsInForce(self._log, _StopAnywhere(), self._at, including=reached).places(reached)


def stored_places(log: Log, section: Section, before: int) -> Iterator[Place]:
    numbers = (number for number in section.places if number < before)
    # Entries in an unbroken row are read together.
    for (is_revised, _), pairs in groupby(
        enumerate(numbers), lambda each: (each[1] in section.revised, each[1] - each[0])
    ):
        row = [number for _, number in pairs]
        if is_revised:
            yield from (
                Place(number, log.codec.decode_steps(section.revised[number]), True) for number in row
            )
        else:
            yield from (
                Place(entry.number, [entry.as_step()], False) for entry in log.entries(row[0], row[-1])
            )


def section_of(at: int, first: int, until: int, provenance: Provenance, places: list[Place]) -> Section:
    """`provenance` has followed the fight up to these places, and then follows them too."""
    state, sources = (Raw(msgspec.json.encode(each)) for each in (provenance.state, provenance.gathered()))
    for step in _steps(places):
        provenance.follow_step(step)
    revised = {each.number: Raw(msgspec.json.encode(each.steps)) for each in places if each.is_revised}
    return Section(
        at, first, until, state, sources, revised, [each.number for each in places], _starts(places)
    )


def _steps(places: Iterable[Place]) -> Iterator[Step]:
    return (step for each in places for step in each.steps)


def _starts(places: Iterable[Place]) -> list[FightStart]:
    return [
        FightStart(event.fight, event.title, each.number, event.secret)
        for each in places
        for step in each.steps
        if step.command.fight_role
        for event in step.events
        if isinstance(event, FightStarted)
    ]
