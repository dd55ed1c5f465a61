"""Encounters: combatants who are prepared for a later fight, and are in none yet."""

from typing import Annotated, ClassVar, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from events import syntax
from events.base import Command, Event, RollKey, Visibility
from events.conditions.marks import KeysOfAMark, MarkKeys
from events.references import RefersTo, ZoneName
from events.setup.combatants import (
    AfterKey,
    Arrival,
    BeforeKey,
    Carried,
    Count,
    InitiativeKey,
    Removals,
    Sheet,
    SheetKeys,
)
from events.setup.field import Zone, ZoneKey
from events.syntax import Syntax

C = TypeVar("C", "Bring", "Revise", "Premark", "Discard")


class Prepared(Struct, frozen=True, omit_defaults=True):
    """One kind of combatant in an encounter. Dice on its sheet are rolled each time that it is brought on."""

    name: str
    sheet: Sheet
    count: int | None = None  # None is one, without a number
    together: bool = False
    carried: Annotated[Carried | None, RefersTo.ELSEWHERE] = None
    zone: ZoneName = ""


class Encounter(Struct, frozen=True):
    name: str
    members: tuple[Prepared, ...] = ()
    zones: tuple[Zone, ...] = ()

    def member(self, name: str) -> Prepared | None:
        return next((each for each in self.members if each.name.casefold() == name.casefold()), None)


def _followed(command: C, old: tuple[str, str], new: tuple[str, str]) -> C:
    is_meant = (command.encounter.casefold(), command.name.casefold()) == tuple(map(str.casefold, old))
    return replace(command, encounter=new[0], name=new[1]) if is_meant else command


class Bring(Arrival, tag="bring", frozen=True):
    """Bring on a prepared encounter, or one kind of combatant from it. It stays prepared.

    Each kind becomes an entry of its own. Changes to its sheet count for this once.

    bring ford
    bring ford Goblin count=2 hidden initiative
    """

    naming_key: ClassVar[str] = "as"
    numbers_on: ClassVar[bool] = True

    encounter: Annotated[str, syntax.encounter("which encounter")]
    name: Annotated[str, syntax.label("only this kind", positional=True)] = ""
    sheet: SheetKeys = Sheet()
    count: Count = None
    first: Annotated[int | None, syntax.number("the number that their names begin at", 1)] = None
    called: Annotated[str, syntax.label("another name for them")] = field(default="", name="as")
    before: BeforeKey = ""
    after: AfterKey = ""
    initiative: InitiativeKey = False
    roll: RollKey = ()
    zone: ZoneKey = ""

    def is_settled(self) -> bool:
        """An entry says who comes, so that the names hold whatever later becomes of the encounter."""
        return bool(self.name and self.count)

    def following(self, old: tuple[str, str], new: tuple[str, str]) -> "Bring":
        """Those who came on keep their names, which later commands use."""
        moved, called = _followed(self, old, new), self.called or self.name
        return self if moved is self else replace(moved, called="" if called == moved.name else called)

    def is_numbered(self) -> bool:
        return self.count != 1 or self.first is not None

    def newcomers(self) -> list[str]:
        stem, first = self.called or self.name, self.first or 1
        return [f"{stem}{first + n}" for n in range(self.count or 0)] if self.is_numbered() else [stem]


class Revise(Command, tag="revise", frozen=True):
    """Change one kind of combatant in a prepared encounter. Those already brought on stay as they are.

    `as=` renames that kind, or else the encounter.

    revise ford Goblin count=6 armour=light
    revise ford as="The far bank"
    """

    encounter: Annotated[str, syntax.encounter("which encounter")]
    name: Annotated[str, syntax.label("which kind", positional=True)] = ""
    sheet: SheetKeys = Sheet()
    count: Count = None
    together: Annotated[bool | None, syntax.flag("all of them share one initiative roll")] = None
    without: Removals = ()
    zone: ZoneKey = ""
    called: Annotated[str, syntax.label("its new name")] = field(default="", name="as")

    def renames_encounter(self) -> tuple[str, str] | None:
        return (self.encounter, self.called) if self.called and not self.name else None

    def following(self, old: tuple[str, str], new: tuple[str, str]) -> "Revise":
        return _followed(self, old, new)


class Premark(Command, tag="premark", frozen=True):
    """Give a mark to one kind of combatant in a prepared encounter. `mark … encounter=ford` does the same.

    premark ford Goblin Venom
    """

    encounter: Annotated[str, syntax.encounter("which encounter")]
    name: Annotated[str, syntax.label("which kind", positional=True)]
    mark: Annotated[str, Syntax("preset", "what it is called", positional=True)]
    keys: KeysOfAMark = MarkKeys()

    def following(self, old: tuple[str, str], new: tuple[str, str]) -> "Premark":
        return _followed(self, old, new)


class Discard(Command, tag="discard", frozen=True):
    """Throw away a prepared encounter, one kind of combatant in it, or one of that kind's marks.

    discard ford
    discard ford Goblin
    discard ford Goblin Venom
    """

    encounter: Annotated[str, syntax.encounter("which encounter")]
    name: Annotated[str, syntax.label("only this kind", positional=True)] = ""
    mark: Annotated[str, Syntax("preset", "only this mark of theirs", positional=True)] = ""

    def following(self, old: tuple[str, str], new: tuple[str, str]) -> "Discard":
        return _followed(self, old, new)


class CombatantPrepared(Event, tag="combatant-prepared", frozen=True):
    """It takes the place of any of that name in the encounter."""

    encounter: str
    prepared: Prepared


class EncounterDiscarded(Event, tag="encounter-discarded", frozen=True):
    encounter: str
    only: str = ""  # this kind of combatant


class EncounterRenamed(Event, tag="encounter-renamed", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    encounter: str
    new: str

    def tell(self) -> str:
        return f"The encounter {self.encounter} is now called {self.new}."
