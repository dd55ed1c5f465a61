"""A forecast's chances, from the tallies of its runs. The fields are the keys of `forecast --json`."""

from collections import Counter
from itertools import accumulate
from typing import Literal, TypeVar

from msgspec import Struct

from core.basics.options import in_party, is_friend
from core.engine.state import State
from core.forecast.tally import DRAWN, Badness, Tallies, Tally
from events.text import counted
from projections.board.rows import Team
from projections.forecasts.margins import percent, points
from projections.forecasts.stopping import Stop

T = TypeVar("T", int, Badness)
Verdict = Literal["easy", "fair", "dangerous", "deadly", "overwhelming", "stalemate"]

_DIGITS = 6


class Risk(Struct, frozen=True):
    name: str
    dropped: float  # that it is collapsed or dead at the end
    dead: float
    team: Team


class Chances(Struct, frozen=True):
    runs: int
    party_wins: float
    any_death: float  # in the party
    margin: float  # of `party_wins`
    rounds: int  # the median of the last round
    combatants: list[Risk]
    draws: float
    verdict: Verdict
    summary: str


class Difference(Struct, frozen=True):
    """What a change adds to each chance."""

    party_wins: float
    margin: float
    any_death: float
    death_margin: float
    within_margin: bool  # both are
    summary: str


class Forecast(Chances, frozen=True, omit_defaults=True):
    about: str  # which fight, and from when
    notes: list[str]  # what it leaves out
    changed: Chances | None = None
    difference: Difference | None = None

    def __str__(self) -> str:
        return "\n".join([self.summary, *([self.difference.summary] if self.difference else [])])


def median(counts: Counter[T]) -> T:
    """The lower, if there are two."""
    values = sorted(counts)
    so_far = accumulate(counts[value] for value in values)
    return next(value for value, count in zip(values, so_far, strict=True) if 2 * count >= counts.total())


def share_won(tally: Tally) -> float:
    return _share(tally.wins, tally)


def share_dying(tally: Tally) -> float:
    """Of the runs in which one of the party dies."""
    return _share(sum(count for ending, count in tally.endings.items() if ending.dead), tally)


def _share(count: int, tally: Tally) -> float:
    return round(count / tally.endings.total(), _DIGITS)


def verdict(wins: float, draws: float, death: float, fall: float) -> Verdict:
    """`fall` is the chance that any of the party ends the fight collapsed or dead."""
    if draws > 0.5:
        return "stalemate"
    if wins < 0.5:
        return "overwhelming"
    if wins < 0.75 or death >= 0.25:
        return "deadly"
    if wins < 0.95 or death >= 0.1:
        return "dangerous"
    return "fair" if fall >= 0.2 or death >= 0.02 else "easy"


def chances(tally: Tally, start: State, stop: Stop) -> Chances:
    """`start` has those who take part."""
    endings, runs, wins = tally.endings.items(), tally.endings.total(), share_won(tally)
    draws = _share(sum(count for ending, count in endings if ending.result == DRAWN), tally)
    death = share_dying(tally)
    fall = _share(sum(count for ending, count in endings if ending.dropped), tally)
    risks = [
        Risk(
            name,
            _share(tally.dropped[name], tally),
            _share(tally.dead[name], tally),
            "party" if in_party(start, who) else "ally" if is_friend(start, who) else "foe",
        )
        for name, who in start.combatants.items()
        if not (who.bygone or (who.left and who.alive))
    ]
    word, rounds, within = verdict(wins, draws, death, fall), median(tally.rounds), stop.margin(wins, runs)
    parts = [
        f"{word.capitalize()}. The party wins {percent(wins)} of the time (±{points(within)}),",
        f"and the chance of a death in it is {percent(death)}.",
        f"Neither side wins {percent(draws)} of the time." if draws >= 0.01 else "",
        f"The fight is likely to last {counted(rounds, 'round')}{' in all' if start.round > 1 else ''}.",
    ]
    summary = " ".join(filter(None, parts))
    return Chances(runs, wins, death, round(within, _DIGITS), rounds, risks, draws, word, summary)


def difference(plain: Chances, changed: Chances, tallies: Tallies, stop: Stop) -> Difference:
    gain, risk = changed.party_wins - plain.party_wins, changed.any_death - plain.any_death
    of_wins, of_deaths = stop.paired_margin(tallies.wins), stop.paired_margin(tallies.deaths)
    summary = (
        f"With the change, {_moves('the chance to win', plain.party_wins, changed.party_wins, of_wins)}, "
        f"and {_moves('that of a death', plain.any_death, changed.any_death, of_deaths)}."
    )
    if is_within := abs(gain) <= of_wins and abs(risk) <= of_deaths:
        summary += " The difference is within the margin."
    return Difference(
        party_wins=round(gain, _DIGITS),
        margin=round(of_wins, _DIGITS),
        any_death=round(risk, _DIGITS),
        death_margin=round(of_deaths, _DIGITS),
        within_margin=is_within,
        summary=summary,
    )


def _moves(what: str, was: float, now: float, within: float) -> str:
    if abs(now - was) > within:
        verb = "rises" if now > was else "falls"
        return f"{what} {verb} from {percent(was)} to {percent(now)} (±{points(within)})"
    if percent(was) == percent(now):
        return f"{what} stays at {percent(was)}"
    return f"{what} is {percent(now)} against {percent(was)} (within ±{points(within)})"
