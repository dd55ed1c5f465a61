"""What the players get of the latest steps. It reads back only as far as the last things that they saw."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from core.engine.state import State
from events.entry import Step
from events.references import names_in
from projections.passages import Passage
from projections.players.account import Players, numbered
from projections.players.turns import Happening, happenings
from replay.corrections.references.former_names import renamings
from replay.corrections.references.renaming import renamed
from replay.timeline.timeline import Timeline

_ENTRIES_A_PASSAGE = 3  # a first guess at how far back to read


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


def _further_back(timeline: Timeline, at: int, entries: int) -> Iterator[list[Happening]]:
    """What led up to entry `at`, from ever earlier snapshots, and at last from the beginning."""
    while True:
        steps = timeline.in_force(at, including=max(1, at - entries))
        yield list(happenings(timeline.rulebook, steps.steps(), steps.base.state))
        if not steps.base.number:
            return
        entries = 4 * (at - steps.base.number + 1)
