"""The sentences for zones, and for those who come and go between them."""

from events.setup.field import Moved, Placed, Zone, ZoneLaid, ZoneRemoved
from events.text import a_few, listed
from projections.narration.context import Context
from projections.zones import zone_facts

_MOST_NAMED = 20


def described(zone: Zone, *, is_prepared: bool = False) -> str:
    entrance = "the party's place" if is_prepared and zone.party else ""
    facts = "; ".join(filter(None, (zone_facts(zone), entrance)))
    return f"{zone.name} ({facts})" if facts else zone.name


def laid(event: ZoneLaid, context: Context) -> str:
    if event.is_dragged:
        return f"Zone {event.zone.name} is moved in the drawing."
    if event.encounter:  # those of a ready field get one sentence
        zones = [each.zone for each in context.every(ZoneLaid) if each.encounter] or [event.zone]
        told = listed(described(each, is_prepared=True) for each in zones)
        return (
            f"Prepared for {event.encounter}: zone{'s' * (len(zones) > 1)} {told}."
            if event.zone == zones[0]
            else ""
        )
    return f"Zone {described(event.zone)}."


def removed(event: ZoneRemoved, context: Context) -> str:
    """Those that go in one step get one sentence."""
    names = [each.zone for each in context.every(ZoneRemoved)] or [event.zone]
    if event.zone in names[1:]:
        return ""
    where = f"The encounter {event.encounter}" if event.encounter else "The field"
    return f"{where} no longer has {a_few(names, _MOST_NAMED)}."


def placed(event: Placed) -> str:
    where = f"in {event.zone}" if event.zone else "off the field"
    return f"{a_few(event.names, _MOST_NAMED)} {'are' if event.names[1:] else 'is'} {where}."


def moved(event: Moved) -> str:
    """The players' copy has a blank for a start or an end that is hidden from them."""
    start, *through, end = event.way
    parts = {f" from {start}": start, f" through {listed(through)}": through, f" to {end}": end}
    return f"{event.name} moves{''.join(words for words, holds in parts.items() if holds)}."
