"""A fight's review: the party's chance to win, round by round, and what it turned on."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from msgspec import Struct

from core.engine.state import State
from core.forecast.situation import for_playing
from events.text import listed
from projections.campaign.blows import Hits
from projections.campaign.fights import Onlooker
from projections.forecasts.margins import percent
from projections.forecasts.upsets import Upset, upsets
from projections.passages import Audience, Moment

MOST_POINTS = 40  # a longer fight is sampled every few rounds
MOST_TURNING_POINTS = 3
_MOST_SUSPECTS = 6  # of the steps between two points, each of which costs a forecast
_LEAST_SWING = 0.1


class Point(Struct, frozen=True):
    round: int
    party_wins: float
    margin: float
    is_last: bool = False  # it is at the end of what was played, and the others are as their round begins


class TurningPoint(Struct, frozen=True):
    round: int
    point: int  # the place in `points` of the one that it leads to
    entry: int | None  # None for the players, and where no one step stands out
    what: str
    before: float
    after: float
    text: str


class Review(Struct, frozen=True):
    fight: int
    summary: str  # which says why, if there are no points
    points: list[Point] = []
    turning_points: list[TurningPoint] = []
    runs: int = 0  # for each point
    notes: list[str] = []


class Suspect(NamedTuple):
    """A step that may have turned the fight."""

    entry: int | None
    round: int
    upset: Upset
    state: State  # after it


class Stage(NamedTuple):
    """A state to forecast from, and the suspects since the stage before."""

    state: State
    suspects: list[Suspect]


def stages(audience: Audience, moments: Iterable[Moment]) -> tuple[list[Stage], bool]:
    """Those of one fight, and whether it has ended."""
    onlooker, hits = Onlooker(audience), Hits(audience)
    found: list[Stage] = []
    suspects: list[Suspect] = []
    last = None
    for moment in moments:
        hits.add(moment)
        changes = onlooker.add(moment)
        if not moment.state.round:
            break
        state = _as_seen(audience, moment.state)
        if last and (upset := upsets(moment, last, changes, hits)):
            entry = None if audience.is_players else moment.step.number
            suspects.append(Suspect(entry, moment.round, upset, state))
        if not last or state.round > last.round:
            found.append(Stage(state, suspects))
            suspects = []
        last = state
    return list(_sampled([*found, Stage(last, suspects)])) if last else [], onlooker.record().ended


def _as_seen(audience: Audience, state: State) -> State:
    """Whoever the audience can't see takes no part."""
    seen = for_playing(state)
    for name, who in seen.combatants.items():
        who.left = who.left or not audience.sees(state, name)
    return seen


def _sampled(every: list[Stage]) -> Iterator[Stage]:
    step, suspects = 1 + len(every) // MOST_POINTS, list[Suspect]()
    for place, stage in enumerate(every):
        suspects += stage.suspects
        if place % step == 0 or stage is every[-1]:
            gravest = sorted(suspects, key=lambda each: -each.upset.weight)[:_MOST_SUSPECTS]
            yield Stage(stage.state, [each for each in suspects if any(each is one for one in gravest)])
            suspects = []


def swings(points: list[Point]) -> list[int]:
    """The places of the points that differ most from the one before, and by more than chance would make."""
    sizes = {
        place: size
        for place, (was, now) in enumerate(pairwise(points), 1)
        if (size := abs(now.party_wins - was.party_wins)) >= max(_LEAST_SWING, hypot(was.margin, now.margin))
    }
    return sorted(sorted(sizes, key=lambda place: -sizes[place])[:MOST_TURNING_POINTS])


def turning_point(
    points: list[Point], place: int, suspects: list[Suspect], course: list[float]
) -> TurningPoint:
    """`course` has the chance before the suspects and after each. The one that did the most is named."""
    was, now = points[place - 1].party_wins, points[place].party_wins
    direction = 1 if now > was else -1
    moves = [direction * (later - earlier) for earlier, later in pairwise(course)]
    blamed = suspects[moves.index(max(moves))] if moves and max(moves) > 0 else None
    what = blamed.upset.words if blamed else "no one blow decides it"
    round_number = blamed.round if blamed else points[place - 1].round
    text = (
        f"Round {round_number}: {what}. The party's chance to win "
        f"{'rises' if now > was else 'falls'} from {percent(was)} to {percent(now)}."
    )
    return TurningPoint(round_number, place, blamed and blamed.entry, what, was, now, text)


def summary(points: list[Point], *, ended: bool) -> str:
    first, last = points[0], points[-1]
    lowest = min(points[:-1], key=lambda each: each.party_wins)
    parts = [f"The party's chance to win was {percent(first.party_wins)} at the start"]
    if (
        first.party_wins - lowest.party_wins > hypot(first.margin, lowest.margin)
        and lowest.party_wins < last.party_wins
    ):
        parts.append(f"{percent(lowest.party_wins)} at its lowest as round {lowest.round} began")
    parts.append(f"{percent(last.party_wins)} {'at the end' if ended else 'at the latest entry'}")
    return f"{listed(parts)}."


def in_prose(review: Review) -> list[str]:
    """Its paragraphs."""
    if not review.points:
        return [review.summary]
    by_round = ", ".join(f"{percent(each.party_wins)} in round {each.round}" for each in review.points[:-1])
    return [
        " ".join([review.summary, *(each.text for each in review.turning_points)]),
        f"As each round began: {by_round}. Each is from {review.runs} runs. {' '.join(review.notes)}",
    ]
