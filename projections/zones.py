"""A zone as it is shown: on a board, and in a sentence."""

from collections.abc import Iterable

from msgspec import Struct, convert
from msgspec.structs import asdict

from events.setup.field import Zone
from events.text import listed


class ZoneStatus(Struct, frozen=True):
    name: str
    next: list[str]
    cover: int
    holds: int | None
    rough: bool
    walled: bool
    hidden: bool
    # Its cell in the drawing, once the GM has chosen one.
    x: int | None
    y: int | None
    party: bool  # it stands here as the zone's encounter comes on


def zone_statuses(zones: Iterable[Zone]) -> list[ZoneStatus]:
    return [convert(asdict(zone) | {"holds": zone.holds or None}, ZoneStatus) for zone in zones]


def zone_facts(zone: Zone | ZoneStatus) -> str:
    facts = {
        f"next to {listed(zone.next)}": zone.next,
        f"holds {zone.holds}": zone.holds,
        f"cover {zone.cover}": zone.cover,
        "rough": zone.rough,
        "walled": zone.walled,
        "hidden": zone.hidden,
    }
    return "; ".join(words for words, holds in facts.items() if holds)
