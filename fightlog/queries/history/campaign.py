"""A file's fights, and their statistics."""

from fightlog.queries.history.fights import Which, bearer_of, moments_of
from projections.campaign import totals
from projections.campaign.fights import FightRecord, records
from projections.passages import Audience
from replay.timeline.timeline import Timeline


def fights(timeline: Timeline) -> list[FightRecord]:
    audience = Audience(timeline.rulebook)
    return list(records(audience, moments_of(timeline, timeline.head().number, None, audience)))


def stats(timeline: Timeline, fight: Which, who: str) -> totals.Stats:
    at, audience = timeline.head().number, Audience(timeline.rulebook)
    only = bearer_of(timeline, at, fight, audience, who) if who else None
    return totals.stats(audience, moments_of(timeline, at, fight, audience), only)
