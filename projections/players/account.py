"""The fight told to the players: only the passages that they get, under numbers of their own."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import CombatantEvent, Removal, Renaming, RollEvent
from events.combat.attacks import AttackResolved
from events.entry import Step
from projections.board.status import PlayersStatus
from projections.narration.story import story
from projections.passages import Audience, Moment, Passage
from projections.players.board import players_board
from projections.players.disguise import disguised_step, new_names
from projections.players.perception import perceived, with_glimpses_joined
from projections.players.sentences import Glimpse, Teller
from projections.players.sight import is_known, is_seen, retires_anyone, the_party
from projections.players.turns import Happening, happenings, passes_the_turn


class _ToldStep(Step, frozen=True):
    """A step with only the events that the players perceived, and their words for it."""

    lines: tuple[str, ...] = ()
    sentences: tuple[tuple[str, str], ...] = ()  # the tag and the words of each event that they are told of
    is_corrected: bool = False


class Players(Audience):
    """Their moments are numbered from 1, with no gaps."""

    is_players = True

    def __init__(self, rulebook: Rulebook, as_written: Callable[[Step], Step]) -> None:
        """`as_written` gives a step as it was before any correction, but with today's names."""
        super().__init__(rulebook)
        self._as_first_told = as_written

    def moments(self, steps: Iterable[Step], state: State | None = None) -> Iterator[Moment]:
        return numbered(filter(None, map(self.moment, happenings(self.rulebook, steps, state or State()))))

    def moment(self, happening: Happening) -> Moment | None:
        """None if they are told nothing. It is not numbered yet."""
        step, before, after, shown, aliases = happening
        told = self._told(step, before, after)
        if not told.lines:
            return None
        # A correction also revises steps in their secret parts, and moves events from one pass to another.
        if step.corrected_by and not passes_the_turn(step):
            written = disguised_step(self._as_first_told(step), aliases)
            at_first = self._told(
                replace(written, events=(*new_names(before, after), *written.events)), before, after
            )
            told = replace(told, is_corrected=told.lines != at_first.lines)
        return Moment(told, shown, after.fight, after.round or before.round)

    def _told(self, step: Step, before: State, after: State) -> _ToldStep:
        after = before if retires_anyone(step) else after
        events = perceived(self.rulebook, step, before, after)
        teller, joined = Teller(self.rulebook, after, events), tuple(with_glimpses_joined(after, events))
        lines = story(self.rulebook, joined, teller) or story(self.rulebook, joined, teller, in_full=True)
        sentences = (
            (event.stands_for if isinstance(event, Glimpse) else event.tag(), text)
            for event in events
            if (text := teller(event))
        )
        return _ToldStep(
            0,
            step.rules,
            step.command,
            seat=step.seat,
            events=events,
            lines=tuple(lines),
            sentences=tuple(sentences),
        )

    def passage(self, moment: Moment, *, in_full: bool = False) -> Passage:
        step = cast(_ToldStep, moment.step)
        notes = ["Corrected."] if step.is_corrected else []
        return Passage(step.number, list(step.lines), notes, chapter=moment.chapter)

    def sentences(self, moment: Moment) -> Iterable[tuple[str, str]]:
        return cast(_ToldStep, moment.step).sentences

    def _rolls_told(self, moment: Moment) -> Iterable[tuple[str, str]]:
        rolls = {AttackResolved.tag(), *(e.tag() for e in moment.step.events if isinstance(e, RollEvent))}
        return (each for each in self.sentences(moment) if each[0] in rolls)

    def board(self, moment: Moment) -> PlayersStatus:
        return players_board(self.rulebook, moment.step.number, moment.state)

    def sees(self, state: State, name: str) -> bool:
        return is_seen(state, name)

    def knows(self, state: State, name: str) -> bool:
        return is_known(state, name)

    def concerned(self, moment: Moment) -> set[str]:
        events = moment.step.events
        named = {event.name for event in events if isinstance(event, CombatantEvent | Glimpse)}
        named |= {event.target for event in events if isinstance(event, AttackResolved)}
        gone = {event.name for event in events if isinstance(event, Removal)}
        return gone | {name for name in named if is_seen(moment.state, name)}

    def figures(self, moment: Moment) -> Moment:
        state = moment.state
        party = the_party(state)
        events = tuple(
            event
            for event in moment.step.events
            if isinstance(event, CombatantEvent)
            and (event.new if isinstance(event, Renaming) else event.name) in party.combatants
            and (not isinstance(event, AttackResolved) or is_seen(state, event.target))
        )
        return moment._replace(step=replace(moment.step, events=events), state=party)


def numbered(moments: Iterable[Moment], first: int = 1) -> Iterator[Moment]:
    for number, moment in enumerate(moments, first):
        yield moment._replace(step=replace(moment.step, number=number))
