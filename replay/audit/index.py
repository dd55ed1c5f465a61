"""Checking the index against the entries, by making each of its sections again."""

from collections.abc import Iterator

import msgspec

from projections.explanations.provenance import Provenance
from replay.timeline.in_force import Place
from replay.timeline.index import section_of
from replay.timeline.sections import Section, StoredSections
from replay.timeline.timeline import Timeline


def check_index(timeline: Timeline) -> Iterator[tuple[int, bool]]:
    """Where each bad section begins, and whether it is sealed, so that a reader would believe it.

    The timeline must trust no stored snapshot.
    """
    stored = StoredSections(timeline.store)
    firsts = stored.firsts()
    last = stored.latest(firsts[-1]) if firsts else None
    places = _Places(timeline.in_force(last.at if last else 0, including=1).places(1))
    provenance = Provenance(timeline.rulebook, timeline.log.beginning())
    for first in firsts:
        if not (last and (section := stored.latest(first)) and section.first == first):
            yield first, False
        elif section.at <= last.at:  # or else a reader passes it over
            for step in (step for place in places.before(first) for step in place.steps):
                provenance.follow_step(step)
            again = section_of(section.at, first, section.until, provenance, places.before(section.until))
            if _plain(again) != _plain(section):
                yield first, True


def _plain(section: Section) -> object:
    return msgspec.json.decode(msgspec.json.encode(section))


class _Places:
    def __init__(self, places: Iterator[Place]) -> None:
        self._places = places
        self._next = next(places, None)

    def before(self, number: int) -> list[Place]:
        found = []
        while self._next and self._next.number < number:
            found.append(self._next)
            self._next = next(self._places, None)
        return found
