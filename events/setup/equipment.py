"""The GM's own weapons, attack tables and critical tables."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from events import syntax
from events.base import Event, Setting, Visibility
from events.conditions.effects import Effects
from events.conditions.marks import (
    InflictsKey,
    Occasion,
    OnKey,
    ResistKey,
    VsKey,
    WeaponKind,
)
from events.setup.combatants import Removals
from events.syntax import Syntax

AttackKind = Literal["melee", "thrown", "ranged", "spell"]
TableKind = Literal["attack", "critical"]
SEVERITIES = ("A", "B", "C", "D", "E")
CELL_SEVERITIES = ("", *"ABCDEFGHIJ")


class Weapon(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    hands: int = 1  # 0 is unarmed
    attack: AttackKind = "melee"
    critical: str = "slash"
    bonus: int = 0
    load: int = 0
    fumble: int = 0
    skill: str = ""  # a spell's own, or a weapon's group
    magic: bool = False
    inflicts: str = ""
    on: Occasion = "wound"
    resist: str = ""
    vs: int | None = None
    reach: bool = False

    @property
    def kind(self) -> WeaponKind:
        return "ranged" if self.attack == "thrown" else self.attack


class Cell(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One result of an attack table. With no hits and no severity it is a miss."""

    hits: int = 0
    severity: str = ""  # A to J: past E, an E and a further critical
    critical: str = ""  # the weapon's, unless given
    fumble: bool = False


class AttackRow(Struct, frozen=True, array_like=True, gc=False):
    low: int
    high: int
    cells: tuple[Cell, ...]  # by armour type, from 1


class AttackTable(Struct, tag="attack", tag_field="kind", frozen=True):
    weapon: str
    rows: tuple[AttackRow, ...]  # ascending, with no gap or overlap


class CriticalRow(Struct, frozen=True, array_like=True, gc=False):
    severity: str
    low: int
    high: int
    effects: Effects


class CriticalTable(Struct, tag="critical", tag_field="kind", frozen=True):
    critical: str
    rows: tuple[CriticalRow, ...]  # every face from 1 to 100, at each severity


class DefineWeapon(Setting, tag="weapon", frozen=True):
    """Define a weapon of the GM's own, or change one.

    weapon flail hands=1 critical=crush bonus=10 fumble=8
    weapon blast hands=0 attack=spell skill=magick critical=crush bonus=10
    weapon sting hands=0 critical=puncture inflicts=Poisoned resist=endurance
    weapon crossbow -bonus
    """

    name: Annotated[str, syntax.label("what it is called", positional=True)]
    hands: Annotated[int | None, syntax.number("hands needed; 0 is unarmed", 0, 2)] = None
    attack: Annotated[AttackKind | None, syntax.choice("how it attacks", get_args(AttackKind))] = None
    critical: Annotated[str | None, syntax.label("slash, puncture, crush or a loaded table")] = None
    bonus: Annotated[int | None, syntax.modifier("added to the OB")] = None
    load: Annotated[int | None, syntax.number("the activity that loading takes")] = None
    fumble: Annotated[int | None, syntax.number("a first face at or under this fumbles", 0, 95)] = None
    skill: Annotated[str | None, syntax.label("a spell's skill, or a weapon's group, such as polearm")] = None
    magic: Annotated[bool | None, syntax.flag("it harms those who are immune to weapons")] = None
    inflicts: InflictsKey = None
    on: OnKey = None
    resist: ResistKey = None
    vs: VsKey = None
    reach: Annotated[bool | None, syntax.flag("it strikes into the next zone, past an ally")] = None
    without: Removals = ()

    @classmethod
    def of(cls, weapon: Weapon) -> "DefineWeapon":
        idle = {"on": not weapon.inflicts, "vs": not weapon.resist, "magic": not weapon.magic}
        idle["reach"] = not weapon.reach
        return cls(
            **{key: value for key, value in asdict(weapon).items() if value != "" and not idle.get(key)}
        )


class LoadTable(Setting, tag="table", frozen=True):
    """Load an attack or critical table. `fightlog tables` writes this command from a file."""

    # None only as stored, where the entry's event holds the one copy.
    table: Annotated[AttackTable | CriticalTable | None, Syntax("data", "the table, as JSON")] = None
    source: Annotated[str, syntax.text("the file that it came from", positional=False)] = ""


class RemoveTable(Setting, tag="untable", frozen=True):
    """Stop using a loaded table. What was rolled on it stands.

    untable sword
    untable slash kind=critical
    """

    name: Annotated[str, syntax.label("its weapon, or its type of critical", positional=True)]
    kind: Annotated[TableKind | None, syntax.choice("which, if both have that name", get_args(TableKind))] = (
        None
    )


class WeaponDefined(Event, tag="weapon-defined", frozen=True):
    weapon: Weapon


class TableLoaded(Event, tag="table-loaded", frozen=True):
    table: AttackTable | CriticalTable


class TableRemoved(Event, tag="table-removed", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    kind: TableKind
    table: str

    def tell(self) -> str:
        return f"The {self.table} {self.kind} table that was loaded is no longer used."
