"""`Fight.forecasts()`: a forecast or a review in two steps, of which the slow one needs no open fight."""

from collections.abc import Callable, Sequence

from core.engine.book import Rulebook
from fightlog.forecasts import sample_run
from fightlog.forecasts.forecast import Forecasting
from fightlog.forecasts.forecaster import Forecaster
from fightlog.forecasts.review import Reviewing
from fightlog.forecasts.whatif import Supposing
from fightlog.queries.history.evenings import Which
from projections.forecasts.chances import Forecast
from projections.forecasts.request import ForecastRequest
from replay.timeline.timeline import Progress, Timeline


class Forecasts:
    def __init__(self, timeline: Timeline, rulebook: Callable[[], Rulebook]) -> None:
        self._timeline, self._rulebook = timeline, rulebook

    def forecaster(self, cores: int = 1, *, background: bool = False) -> Forecaster:
        """What plays the runs, until it is closed. In the `background`, this process plays hardly any."""
        return Forecaster(self._rulebook, cores, background=background)

    def forecasting(self, request: ForecastRequest) -> Forecasting:
        """Read the fight, and return a function that makes the forecast, given a `forecaster`."""
        return Forecasting(self._timeline, request)

    def reviewing(self, fight: Which = None, *, players: bool = False) -> Reviewing:
        """The same for a review."""
        return Reviewing(self._timeline, self._timeline.head().number, fight, players=players)

    def supposing(
        self, lines: Sequence[str], fight: int | str | None, margin: float, progress: Progress | None = None
    ) -> Supposing:
        """The same for `Fight.whatif`."""
        return Supposing(self._timeline, lines, fight, margin, progress)

    def make(
        self,
        request: ForecastRequest,
        show: str,
        path: str,
        cores: int,
        progress: Progress | None,
        so_far: Callable[[Forecast], None] | None,
    ) -> Forecast:
        """Both steps, as `Fight.forecast` takes them."""
        work = self.forecasting(request)
        if show or path:
            sample_run.require_showable(work, show, path)
        with self.forecaster(cores) as forecaster:
            found = work(forecaster, progress, so_far)
            if show:
                sample_run.write_run(self._timeline, work, forecaster, show, path)
        return found
