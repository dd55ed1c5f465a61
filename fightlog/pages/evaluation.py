"""A review laid out as a chart, for the replay and the report. Places are in hundredths of its size."""

from msgspec import Struct

from projections.forecasts.margins import percent, points
from projections.forecasts.review import Point, Review, TurningPoint

_MOST_LABELS = 12


class Spot(Struct, frozen=True):
    round: int
    x: float
    y: float
    text: str
    label: str  # on the axis, if there is room


class Swing(Struct, frozen=True):
    """A turning point. It is marked half way along the stretch of the line that it explains."""

    round: int
    entry: int | None
    x: float
    y: float
    line: str
    what: str
    change: str
    text: str


class Evaluation(Struct, frozen=True):
    summary: str  # which says why, if there are no spots
    spots: list[Spot] = []
    swings: list[Swing] = []
    line: str = ""  # SVG paths
    area: str = ""  # between the line and an even chance
    notes: list[str] = []


def evaluation(review: Review) -> Evaluation:
    if not review.points:
        return Evaluation(review.summary)
    first, last = review.points[0].round, review.points[-1].round
    every = 1 + (len(review.points) - 2) // _MOST_LABELS
    spots = [
        Spot(
            point.round,
            round(100 * (point.round + point.is_last - first) / (last + 1 - first), 2),
            round(100 * (1 - point.party_wins), 2),
            _text(point),
            "" if place % every or point.is_last else str(point.round),
        )
        for place, point in enumerate(review.points)
    ]
    swings = [_swing(each, *spots[each.point - 1 : each.point + 1]) for each in review.turning_points]
    notes = [f"Each point is from {review.runs} runs.", *review.notes]
    return Evaluation(review.summary, spots, swings, _line(*spots), f"{_line(*spots)}V50H0Z", notes)


def _text(point: Point) -> str:
    when = "at the last step" if point.is_last else f"as round {point.round} began"
    return f"{percent(point.party_wins)} (±{points(point.margin)}) {when}"


def _line(*spots: Spot) -> str:
    return "M" + "L".join(f"{each.x} {each.y}" for each in spots)


def _swing(turn: TurningPoint, was: Spot, now: Spot) -> Swing:
    x, y = round((was.x + now.x) / 2, 2), round((was.y + now.y) / 2, 2)
    change = f"{percent(turn.before)} → {percent(turn.after)}"
    return Swing(turn.round, turn.entry, x, y, _line(was, now), turn.what, change, turn.text)
