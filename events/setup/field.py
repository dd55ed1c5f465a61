"""The field: its zones, and who is where."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from events import syntax
from events.base import CombatantEvent, Command, Event
from events.references import Name, ZoneName
from events.syntax import Syntax

MOST_ZONES = 200
ReadyField = Literal["open", "doorway", "bridge", "ambush", "none"]
ZoneKey = Annotated[ZoneName, syntax.zone("the zone that they stand in")]
_ForAnEncounter = Annotated[str, syntax.label("only prepare it, to be laid out with this encounter")]


class Zone(Struct, frozen=True, omit_defaults=True, gc=False):
    name: ZoneName
    next: tuple[ZoneName, ...] = ()
    holds: int = 0  # of each side; 0 is any number
    cover: int = 0
    rough: bool = False
    walled: bool = False
    hidden: bool = False
    party: bool = False  # the party stands here as its encounter comes on
    # Its cell in the drawing, once the GM has chosen one.
    x: int | None = None
    y: int | None = None
    encounter: str = ""  # that it came on with


class LayZone(Command, tag="zone", frozen=True):
    """Add a zone to the field, or change one. Links go both ways.

    zone road
    zone bridge next=road holds=2
    zone wall next=bridge cover=30 encounter=ford
    zone cave hidden=off
    """

    name: Annotated[ZoneName, syntax.label("what it is called", positional=True)]
    next: Annotated[tuple[ZoneName, ...], Syntax("zones", "zones to link it to")] = ()
    unlink: Annotated[tuple[ZoneName, ...], Syntax("zones", "zones to cut it off from")] = ()
    holds: Annotated[int | None, syntax.number("room for so many of a side; 0 is any number", 0, 999)] = None
    cover: Annotated[int | None, syntax.number("against missiles from outside it", 0, 999)] = None
    rough: Annotated[bool | None, syntax.flag("entering it counts as several links")] = None
    walled: Annotated[bool | None, syntax.flag("missiles go in or out only from next to it")] = None
    hidden: Annotated[bool | None, syntax.flag("keep it from the players")] = None
    party: Annotated[bool | None, syntax.flag("the party stands here as its encounter comes on")] = None
    x: Annotated[int | None, syntax.number("its column in the drawing", 0, MOST_ZONES - 1)] = None
    y: Annotated[int | None, syntax.number("its row in the drawing", 0, MOST_ZONES - 1)] = None
    remove: Annotated[bool, syntax.flag("take it away, and whoever is there off the field")] = False
    encounter: _ForAnEncounter = ""

    def zone_named(self) -> tuple[str, str] | None:
        return self.encounter.casefold(), self.name


class PutOnField(Command, tag="place", frozen=True):
    """Put combatants in a zone, by the GM's word. It costs nothing, and nothing bars it.

    place heroes road
    place Goblin* wall
    place Grub off
    """

    names: Annotated[tuple[Name, ...], syntax.names("who")]
    zone: Annotated[ZoneName, syntax.zone("where", positional=True)] = ""
    off: Annotated[bool, syntax.flag("take them off the field")] = False


class LayField(Command, tag="field", frozen=True):
    """Lay out a ready field in place of the zones, and put everyone on it. `none` only clears it.

    field ambush
    field doorway encounter=crypt
    """

    kind: Annotated[ReadyField, syntax.choice("which field", get_args(ReadyField), positional=True)]
    encounter: _ForAnEncounter = ""


class ZoneLaid(Event, tag="zone-laid", frozen=True):
    """It takes the place of any of that name, and the other zones' links follow its own."""

    zone: Zone
    encounter: str = ""  # that it is only prepared for
    is_dragged: bool = False  # nothing but its cell has changed


class ZoneRemoved(Event, tag="zone-removed", frozen=True):
    zone: ZoneName
    encounter: str = ""


class Placed(Event, tag="placed", frozen=True):
    names: tuple[Name, ...]
    zone: ZoneName = ""  # or they are off the field


class Moved(CombatantEvent, tag="moved", frozen=True):
    way: tuple[ZoneName, ...]  # from where it stood to where it stands


class Disengaged(CombatantEvent, tag="disengaged", frozen=True):
    """It has moved off without leaving its zone."""

    def is_secret(self) -> bool:
        return True  # its only foe may be hidden
