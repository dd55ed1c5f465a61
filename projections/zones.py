"""A zone as it is shown: on a board, and in a sentence."""

from collections.abc import Iterable

from msgspec import Struct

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


def zone_statuses(zones: Iterable[Zone]) -> list[ZoneStatus]:
    return [
        ZoneStatus(z.name, list(z.next), z.cover, z.holds or None, z.rough, z.walled, z.hidden, z.x, z.y)
        for z in zones
    ]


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
