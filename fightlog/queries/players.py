"""What the players get of the latest steps. It reads back only as far as the last things that they saw."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from core.engine.state import State
from events.entry import Step
from events.errors import Refusal
from events.references import names_in
from projections.campaign.for_players import explain_moment
from projections.explanations.explanation import Explanation
from projections.passages import Passage
from projections.players.account import Players, numbered
from projections.players.board import players_board
from projections.players.sight import is_unseen_turn
from projections.players.turns import Happening, happenings
from replay.corrections.references.renaming import renamed, renamings
from replay.timeline.in_force import place_of
from replay.timeline.timeline import Timeline

_ENTRIES_A_PASSAGE = 3  # a first guess at how far back to read
ON_THE_PAGE = 12  # passages


def audience(timeline: Timeline) -> Players:
    return Players(timeline.rulebook, partial(_as_written, timeline))


def _as_written(timeline: Timeline, step: Step) -> Step:
    written = timeline.log.entry(step.number).as_step()
    if names_in(written) - names_in(step):
        for _, names in renamings(timeline, step.number, step.corrected_by):
            written = renamed(written, names)
    return written


def shown_state(timeline: Timeline, at: int) -> State:
    """The state that their board is drawn from, which lags behind during a hidden combatant's turn."""
    return next((latest[-1].shown for latest in _further_back(timeline, at, 1) if latest), State())


def recent(timeline: Timeline, at: int, count: int) -> list[Passage]:
    players = audience(timeline)
    for latest in _further_back(timeline, at, count * _ENTRIES_A_PASSAGE):
        found = list(islice(filter(None, map(players.moment, reversed(latest))), max(0, count)))
        if len(found) >= count:
            break
    return [players.passage(moment) for moment in numbered(reversed(found))]


def were_shown(timeline: Timeline, number: int) -> bool:
    """Whether this entry changed their board or their latest passages."""
    before, after = (
        (players_board(timeline.rulebook, 0, shown_state(timeline, at)), recent(timeline, at, ON_THE_PAGE))
        for at in (number - 1, number)
    )
    return before != after


def explain_entry(timeline: Timeline, at: int, number: int) -> Explanation:
    """An entry that they were not told of gets the same answer as one that is not there."""
    players, untold = audience(timeline), Refusal("The players were told nothing of that entry.")
    if not 1 <= number <= at:
        raise untold
    place = place_of(timeline.log, number)
    _, state, steps = from_a_turn_in_sight(timeline, at, place)
    # A step that was put in has a later number than its place.
    nearby = takewhile(
        lambda each: each.step.number <= place or each.step.corrected_by,
        happenings(timeline.rulebook, steps, state),
    )
    happening = next((each for each in nearby if each.step.number == number), None)
    if not (happening and (moment := players.moment(happening))):
        raise untold
    return explain_moment(players, moment)


def from_a_turn_in_sight(timeline: Timeline, at: int, place: int) -> tuple[int, State, Iterator[Step]]:
    """This place or an earlier one that is in no hidden turn, the state before it, and the later steps."""
    first = place
    while is_unseen_turn((found := timeline.state_before(at, first))[0]) and first > 1:
        first -= 1 + place - first
    return first, *found


def _further_back(timeline: Timeline, at: int, entries: int) -> Iterator[list[Happening]]:
    """What led up to entry `at`, from ever further back, and at last from the beginning."""
    index = timeline.index(at)
    while True:
        state, steps = index.state_before(at - entries)
        yield list(happenings(timeline.rulebook, steps, state))
        if at - entries <= 1:
            return
        entries = 4 * entries + 1
