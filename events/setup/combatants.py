"""Who takes part: sheets as typed, and the figures worked out from them."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct, field

from events import syntax
from events.amounts import Amount
from events.base import CombatantEvent, Command, Removal, Renaming, RollKey, WithAmounts
from events.conditions.marks import Mark
from events.conditions.recovery import Injury
from events.references import Name, RefersTo
from events.setup.field import ZoneKey
from events.syntax import Syntax

Armour = Literal["none", "light", "medium", "heavy"]
ARMOURS: tuple[Armour, ...] = get_args(Armour)  # lightest first
Score = int | str  # a skill's total, or advances on its characteristic, stored as text such as `+10`


def _score(help: str) -> Syntax:
    return syntax.number(help, 0, 999)


def _skill(help: str) -> Syntax:
    return Syntax("score", f"{help}; with a sign, its advances", high=999)


def _total(help: str, low: int = 0, high: int = 999) -> Syntax:
    return syntax.number(help, low, high)._replace(unsigned=True)


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What the GM gave. None is "not given". Dice are rolled before a combatant gets the sheet."""

    side: Annotated[str | None, syntax.label("its side; the players' is heroes, party or players")] = None
    ws: Annotated[int | None, _score("Weapon Skill")] = None
    bs: Annotated[int | None, _score("Ballistic Skill")] = None
    s: Annotated[int | None, _score("Strength")] = None
    t: Annotated[int | None, _score("Toughness")] = None
    ag: Annotated[int | None, _score("Agility")] = None
    intelligence: Annotated[int | None, _score("Intelligence")] = field(default=None, name="int")
    wounds: Annotated[Amount | None, syntax.amount("Wounds, which are turned into hit points")] = None
    melee: Annotated[Score | None, _skill("the Melee skill")] = None
    ranged: Annotated[Score | None, _skill("the Ranged skill")] = None
    brawling: Annotated[Score | None, _skill("the Brawling skill")] = None
    dodge: Annotated[Score | None, _skill("the Dodge skill")] = None
    endurance: Annotated[Score | None, _skill("the Endurance skill")] = None
    medicine: Annotated[Score | None, _skill("the Medicine skill")] = None
    hp: Annotated[Amount | None, syntax.amount("the most hit points, given directly", 1, 99_999)] = None
    ob: Annotated[int | None, syntax.modifier("melee OB, given directly")] = None
    ranged_ob: Annotated[int | None, syntax.modifier("ranged OB, before the weapon's bonus")] = None
    brawl_ob: Annotated[int | None, syntax.modifier("brawling OB, given directly")] = None
    db: Annotated[int | None, syntax.modifier("DB, given directly")] = None
    weapon: Annotated[str | None, Syntax("weapon", "the weapon in hand; a sword unless given")] = None
    armour: Annotated[Armour | None, syntax.choice("the armour worn", ARMOURS)] = None
    at: Annotated[int | None, syntax.number("Rolemaster armour type", 1, 20)] = None
    shield: Annotated[int | None, _score("the shield's bonus")] = None
    shield_skill: Annotated[int | None, _score("skill with the shield; the OB unless given")] = None
    busy: Annotated[bool | None, syntax.flag("the shield arm is busy")] = None
    hidden: Annotated[bool | None, syntax.flag("keep it from the players")] = None
    i: Annotated[int | None, _total("Initiative, the characteristic")] = None
    dex: Annotated[int | None, _total("Dexterity")] = None
    wp: Annotated[int | None, _total("Willpower")] = None
    fel: Annotated[int | None, _total("Fellowship")] = None
    fate: Annotated[int | None, _total("Fate points left", 0, 99)] = None
    attacks: Annotated[int | None, _total("melee attacks a round", 1, 10)] = None
    alias: Annotated[str | None, syntax.label("the name that the players see")] = None
    skills: Annotated[
        dict[str, Score] | None,
        Syntax("skills", "any other skill, or one with a weapon or its group", high=999),
    ] = field(default=None, name="skill")
    knows: Annotated[
        tuple[str, ...] | None, Syntax("abilities", "its abilities, spells and special weapons")
    ] = None
    ammo: Annotated[int | None, _total("shots left; not counted unless given")] = None
    turns: Annotated[int | None, _total("turns a round", 1, 5)] = None


class Figures(Struct, frozen=True, gc=False):
    """The sheet converted. It is recorded, so that a changed formula leaves old fights alone."""

    max_hp: int
    db: int
    melee_ob: int
    brawl_ob: int
    ranged_ob: int
    ranged_agility: int  # the part of the ranged OB that a table may leave out
    dodge: int
    endurance: int
    medicine: int
    agility: int
    toughness: int
    intelligence: int
    armour: Armour


class Carried(Struct, frozen=True, omit_defaults=True):
    """What a combatant brings from another file."""

    lost: int = 0
    bleed: int = 0
    dying: int = 0
    injuries: tuple[Injury, ...] = ()
    # What rules keep about it for themselves: see `RuleState`.
    rule_state: dict[str, str] = field(default_factory=dict, name="pockets")
    marks: tuple[Mark, ...] = ()


SheetKeys = Annotated[Sheet, Syntax("group", "the sheet")]


Count = Annotated[int | None, syntax.number("how many, numbered on from any already there", 1, 500)]
BeforeKey = Annotated[Name, syntax.name("a latecomer goes before this one", positional=False)]
AfterKey = Annotated[Name, syntax.name("a latecomer goes after this one", positional=False)]
InitiativeKey = Annotated[bool, syntax.flag("a latecomer rolls initiative for its place")]
Removals = Annotated[tuple[str, ...], Syntax("removals", "takes away what was given, as in -db")]


class Arrival(WithAmounts, frozen=True):
    """A command that gives combatants their names."""

    rolls_for_each: ClassVar[bool] = True

    def renames(self, former: Command) -> dict[str, str]:
        return {
            old: new for old, new in zip(former.newcomers(), self.newcomers(), strict=False) if old != new
        }


class Add(Arrival, tag="add", frozen=True):
    """Add a combatant, from a Warhammer sheet or with figures given directly.

    add Aldric side=heroes ws=45 s=40 t=40 ag=35 wounds=14 melee=60 dodge=45 shield=20 armour=light
    add Goblin count=3 hp=40 ob=40 db=0
    add Rat count=6 together hp=3d10 skill.stealth=55
    add Troll side=foes hp=150 ob=80 encounter=bridge
    """

    name: Annotated[str, syntax.label("a name that nobody has yet", positional=True)]
    sheet: SheetKeys = Sheet()
    count: Count = None
    before: BeforeKey = ""
    after: AfterKey = ""
    carried: Annotated[
        Carried | None,
        Syntax("data", "wounds and lasting marks so far, as `fightlog carry` writes them"),
        RefersTo.ELSEWHERE,
    ] = None
    first: Annotated[int, syntax.number("the number that several are counted from", 1)] = 1
    together: Annotated[bool, syntax.flag("all of them share one initiative roll")] = False
    initiative: InitiativeKey = False
    roll: RollKey = ()
    encounter: Annotated[str, syntax.label("only prepare it, to be brought on with this encounter")] = ""
    zone: ZoneKey = ""

    def names(self) -> list[str]:
        numbers = range(self.first, self.first + (self.count or 0))
        return [f"{self.name}{number}" for number in numbers] or [self.name]

    def newcomers(self) -> list[str]:
        return [] if self.encounter else self.names()

    def prepares(self) -> tuple[str, str] | None:
        return (self.encounter, self.name) if self.encounter else None


class Edit(WithAmounts, tag="edit", frozen=True):
    """Change a sheet from now on. Hit points already lost stay lost.

    edit Aldric armour=medium
    edit Grub hidden=off
    edit Grub -db skill.cool=40
    """

    name: Annotated[Name, syntax.name("whose sheet")]
    sheet: SheetKeys = Sheet()
    without: Removals = ()
    roll: RollKey = ()


class Rename(Command, tag="rename", frozen=True):
    """Call a combatant something else from now on. To mend a typing error, `fix` the entry that added it.

    rename Goblin2 Snaggle
    """

    name: Annotated[Name, Syntax("name", "who", positional=True)]
    new: Annotated[str, syntax.label("a name that nobody has", positional=True)]

    def renaming(self) -> dict[str, str]:
        return {self.name: self.new}


class Retire(Command, tag="retire", frozen=True):
    """Take combatants, living or dead, out of the present for good. They stay in the history.

    Their names are free again.

    retire goblins
    retire others
    """

    is_for_the_absent: ClassVar[bool] = True

    names: Annotated[tuple[Name, ...], syntax.names("who retires")] = ()
    others: Annotated[bool, syntax.flag("everyone but the party and its allies")] = False


class Reveal(Command, tag="reveal", frozen=True):
    """Bring the hidden into view, and tell the players.

    reveal Snik
    """

    names: Annotated[tuple[Name, ...], syntax.names("who comes into view")]


class CombatantAdded(CombatantEvent, tag="combatant-added", frozen=True):
    sheet: Sheet
    figures: Figures
    weapon: str
    together: Name = ""  # the first of those who share an initiative roll


class Renamed(Renaming, tag="renamed", frozen=True):
    pass


class Retired(Removal, tag="retired", frozen=True):
    pass


class WoundsCarried(CombatantEvent, tag="wounds-carried", frozen=True):
    carried: Carried


class FiguresChanged(CombatantEvent, tag="figures-changed", frozen=True):
    """The sheet is the same, but an option converts it differently."""

    figures: Figures
    hp: int


class SheetEdited(CombatantEvent, tag="sheet-edited", frozen=True):
    changes: Sheet
    sheet: Sheet
    figures: Figures
    hp: int
    removed: tuple[str, ...] = ()
