"""What a forecast is asked."""

from msgspec import Struct

USUAL_RUNS = 1000
REVIEW_RUNS = 250  # for each point of a review, which keeps its margin to about 6 in 100
MOST_RUNS = 1_000_000


class ForecastRequest(Struct, frozen=True):
    encounter: str = ""
    at: int | None = None
    change: tuple[str, ...] = ()  # lines, such as `fix 28 shield`, to compare the fight with and without
    runs: int = USUAL_RUNS
    seed: str = ""
    tactics: str = "careful"
    foe_tactics: str = ""  # if they are not the party's
