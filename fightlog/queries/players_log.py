"""The players' passages under their own numbers. It reads the file once, and then only what changes."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from events.errors import Refusal
from fightlog.queries.players import audience, from_a_turn_in_sight
from projections.passages import Moment, Passage
from projections.players.arms import Arms, arms_after
from projections.players.turns import happenings
from replay.timeline.in_force import first_difference, place_of
from replay.timeline.timeline import Timeline


class Told(NamedTuple):
    passage: Passage
    entry: int  # by the GM's count
    place: int
    fight: int
    round: int  # after it, so 0 once the fight has ended
    arms: Arms  # by then


class PlayersLog:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.audience = audience(timeline)
        self._head = 0, b""
        self._told: list[Told] = []

    def latest(self) -> list[Told]:
        """Passage N is at index N − 1. A list that has been handed out never changes."""
        timeline, (at, digest) = self._timeline, self._head
        if (head := timeline.store.head()) == self._head:
            return self._told
        goes_on = at <= head[0] and timeline.store.hash_of(at) == digest
        kept, moments = self._from(head[0], first_difference(timeline.log, at, head[0]) if goes_on else 1)
        told = self._told[:kept]
        for entry, place, moment in moments:
            arms = arms_after(told[-1].arms if told else Arms(), moment)
            told.append(
                Told(self.audience.passage(moment), entry, place, moment.fight, moment.state.round, arms)
            )
        self._told, self._head = told, head
        return told

    def arms(self) -> Arms:
        return told[-1].arms if (told := self.latest()) else Arms()

    def count(self, at: int) -> int:
        """How many passages they had right after an entry."""
        timeline = self._timeline
        if at == timeline.store.head()[0] and (told := self.latest()) and at == self._head[0]:
            return len(told)
        return sum(1 for _ in self.audience.moments(timeline.steps(at), timeline.log.beginning()))

    def passage(self, number: int) -> Told:
        if not 1 <= number <= len(told := self.latest()):
            raise Refusal(f"There is no passage p{number}. The players have been told of {len(told)}.")
        return told[number - 1]

    def moments(self, first: int, last: int) -> Iterator[Moment]:
        place = self.passage(first).place
        kept, moments = self._from(self._head[0], place)
        return (moment for _, _, moment in islice(moments, first - 1 - kept, last - kept))

    def _from(self, at: int, place: int) -> tuple[int, Iterator[tuple[int, int, Moment]]]:
        """How many passages come before it, and then each later one's entry, place and moment."""
        timeline = self._timeline
        first, state, steps = from_a_turn_in_sight(timeline.index(at), place)
        kept = bisect_left(self._told, first, key=lambda each: each.place)
        found = (
            (each.step, self.audience.moment(each)) for each in happenings(timeline.rulebook, steps, state)
        )
        told = ((step, moment) for step, moment in found if moment)
        return kept, (
            (
                step.number,
                place_of(timeline.log, step.number) if step.corrected_by else step.number,
                moment._replace(step=replace(moment.step, number=number)),
            )
            for number, (step, moment) in enumerate(told, kept + 1)
        )
