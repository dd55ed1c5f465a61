"""The fight told to the players: only the passages that they get, under numbers of their own."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import CombatantEvent, Event
from events.combat.attacks import AttackResolved
from events.entry import Step
from projections.board.status import PlayersStatus
from projections.narration.story import story
from projections.passages import Audience, Moment, Passage
from projections.players.board import players_board
from projections.players.perception import Glimpse, perceived, told, with_glimpses_joined
from projections.players.sight import is_known, is_seen
from projections.players.turns import Happening, happenings, passes_the_turn


class Players(Audience):
    """Their moments hold only the events that they perceived, and are numbered from 1 with no gaps."""

    is_players = True

    def __init__(self, rulebook: Rulebook, as_written: Callable[[int], Step]) -> None:
        """`as_written` gives an entry as it was before any correction."""
        super().__init__(rulebook)
        self._as_written = as_written

    def moments(self, steps: Iterable[Step]) -> Iterator[Moment]:
        noticed = filter(None, map(self.moment, happenings(self.rulebook, steps, State())))
        return numbered(noticed)

    def moment(self, happening: Happening) -> Moment | None:
        """None if they are told nothing. It is not numbered yet."""
        step, before, after = happening
        events = perceived(self.rulebook, step, before, after)
        if not (lines := self._lines(events, after)):
            return None
        # A correction also revises steps in their secret parts, and moves events from one pass to another.
        is_corrected = (
            bool(step.corrected_by)
            and not passes_the_turn(step)
            and lines
            != self._lines(perceived(self.rulebook, self._as_written(step.number), before, after), after)
        )
        theirs = Step(0, step.rules, step.command, events=events, corrected_by=int(is_corrected))
        return Moment(theirs, after, after.fight, after.round or before.round)

    def _lines(self, events: tuple[Event, ...], state: State) -> list[str]:
        teller, events = partial(told, self.rulebook, state), tuple(with_glimpses_joined(events))
        return story(self.rulebook, events, teller) or story(self.rulebook, events, teller, in_full=True)

    def passage(self, moment: Moment, *, in_full: bool = False) -> Passage:
        step = moment.step
        notes = ["Corrected."] if step.corrected_by else []
        return Passage(step.number, self._lines(step.events, moment.state), notes, chapter=moment.chapter)

    def sentences(self, moment: Moment) -> Iterator[tuple[str, str]]:
        """The tag and the words of each event that they are told of."""
        for event in moment.step.events:
            if text := told(self.rulebook, moment.state, event):
                yield event.stands_for if isinstance(event, Glimpse) else event.tag(), text

    def board(self, moment: Moment) -> PlayersStatus:
        return players_board(self.rulebook, moment.step.number, moment.state)

    def figures(self, moment: Moment) -> Moment:
        state = moment.state
        party = copy(state)
        party.combatants = {name: who for name, who in state.combatants.items() if is_known(state, name)}
        events = tuple(
            event
            for event in moment.step.events
            if isinstance(event, CombatantEvent)
            and event.name in party.combatants
            and (not isinstance(event, AttackResolved) or is_seen(state, event.target))
        )
        return moment._replace(step=replace(moment.step, events=events), state=party)


def numbered(moments: Iterable[Moment]) -> Iterator[Moment]:
    for number, moment in enumerate(moments, 1):
        yield moment._replace(step=replace(moment.step, number=number))
