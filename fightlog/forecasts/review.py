"""Reviewing a fight: a forecast from each round, and then from each step of the rounds that swung it."""

from core.basics.options import in_party, is_friend
from core.engine.state import State
from core.forecast.situation import Situation
from core.forecast.tally import Plan
from events.errors import Refusal
from fightlog.forecasts.forecast import MOST_COMBATANTS, NO_PARTY, TOO_MANY
from fightlog.forecasts.forecaster import Forecaster
from fightlog.queries.history.evenings import Which
from fightlog.queries.history.fights import audience_of, stretch
from projections.forecasts import review
from projections.forecasts.chances import share_won
from projections.forecasts.margins import margin
from projections.forecasts.omissions import omissions
from projections.forecasts.request import REVIEW_RUNS
from projections.forecasts.review import Point, Review
from projections.forecasts.stopping import Stop
from replay.timeline.timeline import Progress, Timeline

_SUSPECT_RUNS = 100  # few will do, since the steps of one round are compared on the same dice
_SCALE = 1000  # of progress, since it is not known at first how many forecasts there will be


class Reviewing:
    """It reads the fight as it is made. Calling it is the slow part, which may be done in another thread."""

    def __init__(self, timeline: Timeline, at: int, which: Which, *, players: bool) -> None:
        if not (part := stretch(timeline, at, "last" if which is None else which, players=players)).fight:
            raise Refusal("A review is of one fight. Give its number, its name or `last`.")
        audience = audience_of(timeline, players=players)
        self._stages, self._ended = review.stages(audience, audience.moments(part.steps, part.state))
        self._fight, self._players, self._rulebook = part.fight, players, timeline.rulebook

    def _why_not(self) -> str:
        if self._players and not self._ended:
            return "The review comes once the fight has ended."
        states = [stage.state for stage in self._stages]
        there = [(state, who) for state in states for who in state.combatants.values() if not who.left]
        if not any(in_party(state, who) for state, who in there):
            return "There is no review, as nobody of the party took part." if self._players else NO_PARTY
        if all(is_friend(state, who) for state, who in there):
            return "There is no review, as the party met no foe."
        return TOO_MANY if any(len(state.combatants) > MOST_COMBATANTS for state in states) else ""

    def __call__(self, forecaster: Forecaster, progress: Progress | None = None) -> Review:
        if why_not := self._why_not():
            return Review(self._fight, why_not)
        stages, runs = self._stages, REVIEW_RUNS
        shares = _shares(forecaster, [stage.state for stage in stages], runs, _part(progress, 0, 0.7))
        points = [
            Point(stage.state.round, share, round(margin(share, runs), 6), stage is stages[-1])
            for stage, share in zip(stages, shares, strict=True)
        ]
        swings, turning_points = review.swings(points), []
        for done, place in enumerate(swings):
            suspects = stages[place].suspects
            states = [stages[place - 1].state, *(each.state for each in suspects)] if suspects else []
            part = _part(progress, 0.7 + 0.3 * done / len(swings), 0.7 + 0.3 * (done + 1) / len(swings))
            course = _shares(forecaster, states, _SUSPECT_RUNS, part)
            turning_points.append(review.turning_point(points, place, suspects, course))
        notes = list(omissions(self._rulebook, stages[0].state))
        return Review(
            self._fight,
            review.summary(points, ended=self._ended),
            points,
            turning_points,
            runs,
            notes[:1] if self._players else notes,  # the others name the foes' marks and weapons
        )


def _shares(forecaster: Forecaster, states: list[State], runs: int, progress: Progress | None) -> list[float]:
    plans = [Plan(Situation(state)) for state in states]
    return [share_won(each.plain) for each in forecaster.tallies(plans, Stop(runs), progress)]


def _part(progress: Progress | None, start: float, end: float) -> Progress | None:
    """Reports the progress of a part of the work, as that of the whole."""
    if not progress:
        return None
    return lambda done, total: progress(int(_SCALE * (start + (end - start) * done / total)), _SCALE)


def reviews_of(
    timeline: Timeline,
    at: int,
    fights: range,
    forecaster: Forecaster,
    *,
    players: bool,
    progress: Progress | None,
) -> dict[int, Review]:
    """By fight. One fight's states are in memory at a time."""
    return {
        fight: Reviewing(timeline, at, fight, players=players)(
            forecaster, _part(progress, place / len(fights), (place + 1) / len(fights))
        )
        for place, fight in enumerate(fights)
    }
