"""What a forecast is asked."""

from msgspec import Struct

USUAL_RUNS = 1000
REVIEW_RUNS = 250  # for each point of a review, which keeps its margin to about 6 in 100
MOST_RUNS = 1_000_000
USUAL_MARGIN = 3  # points, for the pages, the prompt and `whatif`
LEAST_MARGIN, MOST_MARGIN = 0.1, 20


class ForecastRequest(Struct, frozen=True):
    encounter: str = ""
    at: int | None = None
    change: tuple[str, ...] = ()  # lines, such as `fix 28 shield`, to compare the fight with and without
    runs: int | None = None  # with a margin, the most
    seed: str = ""
    tactics: str = "careful"
    foe_tactics: str = ""  # if they are not the party's
    margin: float | None = None  # in points
