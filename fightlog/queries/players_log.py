"""The players' passages under their own numbers. It reads the file once, and then only what changes."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from events.entry import Step
from events.errors import Damaged, Refusal
from fightlog.queries.players import audience, from_a_turn_in_sight
from projections.audit.dice import SeenRoll, seen_rolls
from projections.audit.doubts import overrides
from projections.audit.outcomes import Outcome, outcome_of
from projections.passages import Moment, Passage
from projections.players.known.arms import Arms, arms_after
from projections.players.mobs import MobStep, MobTurn, mob_step, mob_turns
from projections.players.sight import party_changed
from projections.players.turns import happenings
from replay.timeline.in_force import first_difference, place_of
from replay.timeline.timeline import Timeline


class Sighting(NamedTuple):
    serial: int
    first: tuple[int, int]  # the entry that brought it into sight, and its place there; corrections keep both


def _in_sight(before: dict[str, Sighting], entry: int, state: State) -> dict[str, Sighting]:
    """The very same as `before`, if nothing has changed."""
    now = [(name, who.serial) for name, who in state.combatants.items() if not who.sheet.hidden]
    if now == [(name, each.serial) for name, each in before.items()]:
        return before
    known, places = {each.serial: each for each in before.values()}, count()
    return {name: known.get(serial) or Sighting(serial, (entry, next(places))) for name, serial in now}


class Told(NamedTuple):
    passage: Passage
    entry: int  # by the GM's count
    place: int
    fight: int
    round: int  # after it, so 0 once the fight has ended
    arms: Arms  # by then
    rolls: tuple[SeenRoll, ...]
    overrides: tuple[str, ...]
    outcome: Outcome | None
    in_sight: dict[str, Sighting]
    party: State | None  # after it, with only those of the party who have changed; None if nobody has
    mob: MobStep | None


class Story(NamedTuple):
    passages: list[Passage]
    mob_turns: list[MobTurn]  # each is shown in place of several of them


def story_of(told: list[Told], count: int) -> Story:
    """The last so many passages, where a mob's turn counts as one."""
    first = len(told)
    while first > 0 and count > 0:
        first, count = first - 1, count - 1
        while (
            first > 0
            and told[first].mob
            and told[first - 1].mob
            and told[first].round == told[first - 1].round
        ):
            first -= 1
    latest = told[first:]
    return Story(
        [each.passage for each in latest], list(mob_turns((each.passage, each.mob) for each in latest))
    )


class PlayersLog:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.audience = audience(timeline)
        self._head = 0, b""
        self._told: list[Told] = []

    def latest(self) -> list[Told]:
        """Passage N is at index N − 1. A list that has been handed out never changes."""
        return self.after(self._timeline.store.head()[0])

    def after(self, entry: int) -> list[Told]:
        """As they had them right after an entry."""
        timeline, (at, digest) = self._timeline, self._head
        if (head := (entry, timeline.store.hash_of(entry))) == self._head:
            return self._told
        goes_on = at <= timeline.store.head()[0] and timeline.store.hash_of(at) == digest
        kept, moments = self._from(entry, first_difference(timeline.log, at, entry) if goes_on else 1)
        told, before = self._told[:kept], None
        for step, place, moment in moments:
            told.append(
                Told(
                    self.audience.passage(moment),
                    step.number,
                    place,
                    moment.fight,
                    moment.state.round,
                    arms_after(told[-1].arms if told else Arms(), moment),
                    seen_rolls(step, moment),
                    overrides(step, moment),
                    outcome_of(self.audience, step, moment),
                    _in_sight(told[-1].in_sight if told else {}, step.number, moment.state),
                    party_changed(before, moment.state),
                    mob_step(timeline.rulebook, moment),
                )
            )
            before = moment.state
        self._told, self._head = told, head
        return told

    def unless_damaged(self, entry: int) -> list[Told] | None:
        """For a page that can do without their numbers, since play goes on past damage far back."""
        try:
            return self.after(entry)
        except Damaged:
            return None

    def arms(self) -> Arms:
        return told[-1].arms if (told := self.latest()) else Arms()

    def passage(self, number: int) -> Told:
        told = self.latest()
        if not 1 <= number <= len(told):
            raise Refusal(f"There is no passage p{number}. The players have been told of {len(told)}.")
        return told[number - 1]

    def moments(self, first: int, last: int) -> Iterator[Moment]:
        place = self.passage(first).place
        kept, moments = self._from(self._head[0], place)
        return (moment for _, _, moment in islice(moments, first - 1 - kept, last - kept))

    def _from(self, at: int, place: int) -> tuple[int, Iterator[tuple[Step, int, Moment]]]:
        """How many passages come before it, and then each later one's step, place and moment."""
        timeline = self._timeline
        first, state, steps = from_a_turn_in_sight(timeline, at, place)
        kept = bisect_left(self._told, first, key=lambda each: each.place)
        found = (
            (each.step, self.audience.moment(each)) for each in happenings(timeline.rulebook, steps, state)
        )
        told = ((step, moment) for step, moment in found if moment)
        return kept, (
            (
                step,
                place_of(timeline.log, step.number) if step.corrected_by else step.number,
                moment._replace(step=replace(moment.step, number=number)),
            )
            for number, (step, moment) in enumerate(told, kept + 1)
        )
