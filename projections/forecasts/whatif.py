"""What a change would have done to past fights. The fields are the keys of `whatif --json`."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.forecast.tally import Tallies
from events.text import counted, listed
from projections.changes.blows import Blow
from projections.forecasts.chances import share_dying, share_won
from projections.forecasts.margins import percent, points
from projections.forecasts.stopping import Stop


class Unfit(Struct, frozen=True):
    line: str
    reason: str


class FightTried(Struct, frozen=True):
    """Its chances are null until they have an estimate, and where `no_forecast` says why there is none."""

    fight: int
    name: str
    applies: bool  # some line of the change fits it
    unfit: list[Unfit]
    flipped: list[int]
    blows: list[Blow]  # the same entries, in words
    holds_until: int | None  # the first conflict
    conflict: str
    result: str  # as it was played
    result_changed: str | None  # if the record holds throughout
    notes: list[str]
    no_forecast: str = ""
    runs: int = 0
    party_wins: float | None = None  # from its start, as are the next seven
    margin: float | None = None
    party_wins_changed: float | None = None
    margin_changed: float | None = None
    difference: float | None = None
    difference_margin: float | None = None
    any_death: float | None = None
    any_death_changed: float | None = None
    party_wins_from_there: float | None = None  # with the change, from where the record gives out
    margin_from_there: float | None = None
    summary: str = ""  # how far the record holds, and what comes of it


class WhatIf(Struct, frozen=True):
    change: list[str]
    fights: list[FightTried]
    summary: str
    notes: list[str]  # what the forecasts leave out

    def __str__(self) -> str:
        return self.summary


def with_chances(fight: FightTried, tallies: Tallies, stop: Stop) -> FightTried:
    """A change that does not apply is not played, and leaves the chances as they are."""
    plain, changed = tallies.plain, tallies.changed if tallies.wins else tallies.plain
    runs, was, now = plain.endings.total(), share_won(plain), share_won(changed)
    return replace(
        fight,
        runs=runs,
        party_wins=was,
        margin=round(stop.margin(was, runs), 6),
        party_wins_changed=now,
        margin_changed=round(stop.margin(now, runs), 6),
        difference=round(now - was, 6),
        difference_margin=round(stop.paired_margin(tallies.wins), 6) if tallies.wins else 0.0,
        any_death=share_dying(plain),
        any_death_changed=share_dying(changed),
    )


def with_chance_from_there(fight: FightTried, tallies: Tallies, stop: Stop) -> FightTried:
    wins = share_won(tallies.plain)
    within = round(stop.margin(wins, tallies.plain.endings.total()), 6)
    return summarised(replace(fight, party_wins_from_there=wins, margin_from_there=within))


def summarised(fight: FightTried) -> FightTried:
    if not fight.applies:
        return replace(fight, summary="The change does not fit this fight.")
    if fight.holds_until:
        summary = f"The record stops making sense at entry {fight.holds_until}: {fight.conflict}"
    elif fight.result_changed == fight.result:
        summary = f"The record holds, and the fight is still {fight.result}."
    else:
        summary = f"The record holds, but the fight is {fight.result_changed}, where it was {fight.result}."
    if fight.party_wins_from_there is not None:
        chance, within = percent(fight.party_wins_from_there), points(fight.margin_from_there or 0)
        summary += f" From there, the party wins {chance} of the time (±{within})."
    return replace(fight, summary=summary)


def overall(fights: Sequence[FightTried]) -> str:
    if not fights:
        return "No fight has begun in this file, so there is none to try the change on."
    if not (tried := [each for each in fights if each.applies]):
        return f"The change fits {'none of these fights' if fights[1:] else 'nothing in this fight'}."
    flipped, broken = sum(len(each.flipped) for each in tried), sum(bool(each.holds_until) for each in tried)
    entries = counted(flipped, "entry comes", "entries come") if flipped else "No entry comes"
    parts = [f"{entries} out differently in {counted(len(tried), 'fight')}."]
    if broken:
        parts.append(f"The record stops making sense{f' in {broken}' if tried[1:] else ''}.")
    moves = [(each.difference, each.difference_margin or 0) for each in tried if each.difference is not None]
    counts = {
        "rises": sum(move > within for move, within in moves),
        "falls": sum(move < -within for move, within in moves),
        "stays within the margin": sum(abs(move) <= within for move, within in moves),
    }
    if ways := [f"{way} in {count}" if tried[1:] else way for way, count in counts.items() if count]:
        parts.append(f"The party's chance to win {listed(ways)}.")
    return " ".join(parts)
