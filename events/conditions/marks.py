"""Marks: one mechanism for blessings, poison, fear, talents, creature traits and plain labels."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct, field

from events import syntax
from events.amounts import Amount, times
from events.base import AttackRole, CombatantEvent, Command, Event, RollKey, Setting, WithAmounts
from events.facts import Wording
from events.references import Name
from events.syntax import Syntax

Immunity = Literal["stun", "bleed", "injury", "criticals", "weapons"]
WeaponKind = Literal["melee", "ranged", "spell"]  # thrown ones are ranged
WITH_CHOICES = (*get_args(WeaponKind), "charge")  # that `with=` takes besides a weapon
Until = Literal["turn", "hurt", "used", "source-falls"]
Occasion = Literal["wound", "meeting"]
Predicament = Literal["surprised", "rooted"]
# Why a mark ended, where the rest of its step does not show that.
Ending = Literal["", "turn", "hurt", "used", "source-falls", "source-turn", "save"]
RESISTING_STUN = "stun"  # what `for=` takes besides a skill

# A weapon has these keys too.
InflictsKey = Annotated[str | None, Syntax("preset", "the mark that it gives to others")]
OnKey = Annotated[
    Occasion | None, syntax.choice("to whoever it wounds, or to each foe once a fight", get_args(Occasion))
]
ResistKey = Annotated[str | None, Syntax("skill", "the skill with which they resist it")]
VsKey = Annotated[int | None, syntax.modifier("the total that its checks need, if not the usual one")]


def _bonus(help: str) -> Syntax:
    return syntax.number(help, -999, 999)._replace(signed=True)


class MarkKeys(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a mark does, and for how long. None is "not given"."""

    rolls: Annotated[int | None, _bonus("added to every roll; a minus counts towards collapse")] = None
    ob: Annotated[int | None, _bonus("added to OB")] = None
    db: Annotated[int | None, _bonus("added to DB")] = None
    damage: Annotated[int | None, _bonus("added to a hit's damage, before armour")] = None
    weapon: Annotated[
        str | None,
        Syntax(
            "weapon",
            "limits its OB, its damage and what it inflicts to a weapon or a kind",
            choices=WITH_CHOICES,
        ),
    ] = field(default=None, name="with")
    against: Annotated[
        tuple[WeaponKind, ...] | None, syntax.choices("limits its DB to these attacks", get_args(WeaponKind))
    ] = None
    only_for: Annotated[
        str | None,
        Syntax(
            "skill",
            "limits its bonus on rolls to one skill's checks, or to resisting stun",
            choices=(RESISTING_STUN,),
        ),
    ] = field(default=None, name="for")
    hp: Annotated[
        Amount | None,
        syntax.amount("hit points gained or lost as each activation begins", -999, 999)._replace(signed=True),
    ] = None
    ward: Annotated[Amount | None, syntax.amount("takes this much loss of hit points first, then ends")] = (
        None
    )
    immune: Annotated[
        tuple[Immunity, ...] | None, syntax.choices("effects that are skipped", get_args(Immunity))
    ] = None
    makes: Annotated[
        tuple[Predicament, ...] | None,
        syntax.choices("its bearer counts as surprised, or can't move", get_args(Predicament)),
    ] = None
    up_to: Annotated[int | None, syntax.number("marking again adds a stack, up to so many", 1, 99)] = None
    inflicts: InflictsKey = None
    on: OnKey = None
    resist: ResistKey = None
    remind: Annotated[str | None, syntax.text("shown as each activation begins", positional=False)] = None
    rounds: Annotated[
        Amount | None, syntax.amount("how many turns it lasts: its source's, or else its bearer's")
    ] = None
    until: Annotated[tuple[Until, ...] | None, syntax.choices("what else ends it", get_args(Until))] = None
    save: Annotated[
        str | None, Syntax("skill", "a check as each of the bearer's turns ends, which ends it")
    ] = None
    vs: VsKey = None
    days: Annotated[Amount | None, syntax.amount("how many days of rest it lasts")] = None
    lasting: Annotated[bool | None, syntax.flag("it outlives the fight, and is carried")] = None
    secret: Annotated[bool | None, syntax.flag("keep it from the players")] = None


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """A mark as it is borne. `ward`, `rounds` and `days` are what is left; other figures are one stack's."""

    name: str
    rolls: int = 0
    ob: int = 0
    db: int = 0
    damage: int = 0
    weapon: str = field(default="", name="with")
    hp: Amount = 0
    ward: int = 0
    immune: tuple[Immunity, ...] = ()
    remind: Wording = ""
    rounds: int = 0
    days: int = 0
    lasting: bool = False
    secret: bool = False
    uncounted: tuple[int, int] | None = None  # the fight and round in which it is not to count down any more
    source: Name = ""
    secret_source: bool = False  # a secret mark inflicted it, so the players are not told by whom
    # If it ends as its source falls: those who had given it before, by serial, and whether in secret.
    earlier: tuple[tuple[int, bool], ...] = ()
    stacks: int = 1
    up_to: int = 1
    against: tuple[WeaponKind, ...] = ()
    only_for: str = field(default="", name="for")
    makes: tuple[Predicament, ...] = ()
    until: tuple[Until, ...] = ()
    save: str = ""
    vs: int | None = None
    inflicts: str = ""
    on: Occasion = "wound"
    resist: str = ""

    @property
    def on_every_roll(self) -> int:
        return 0 if self.only_for else self.rolls * self.stacks

    @property
    def hp_a_turn(self) -> Amount:
        return times(self.hp, self.stacks)


KeysOfAMark = Annotated[MarkKeys, Syntax("group", "what the mark does")]


class PlaceMark(WithAmounts, tag="mark", frozen=True):
    """Give a named condition: a blessing, poison, fear, a talent or a plain label.

    It has the effects of the preset of that name, if there is one, and replaces a mark of that name.

    mark Aldric Blessed ob=+10 rounds=6
    mark Aldric Poisoned hp=-1d10 rolls=-5 rounds=3
    mark goblins Frightened
    mark heroes Rallied ob=+10 rounds=1 from=Aldric
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who bears it")]
    mark: Annotated[str, Syntax("preset", "what it is called", positional=True)]
    keys: KeysOfAMark = MarkKeys()
    roll: RollKey = ()
    source: Annotated[Name, syntax.name("who gives it", positional=False)] = field(default="", name="from")


class RemoveMark(Command, tag="unmark", frozen=True):
    """Take a mark away, or some of its stacks.

    unmark Aldric Poisoned
    unmark Aldric Ablaze 1
    """

    attack_role: ClassVar[AttackRole] = "aside"

    name: Annotated[Name, syntax.name("who bears it")]
    mark: Annotated[str, Syntax("mark", "which mark", positional=True)]
    stacks: Annotated[
        int | None, syntax.number("how many stacks; all unless given", 1, 99, positional=True)
    ] = None


class DefinePreset(Setting, tag="preset", frozen=True):
    """Say what a mark of this name does from now on. `fightlog presets` lists those that come with Fightlog.

    preset Undead immune=stun,bleed lasting
    preset Fangs inflicts=Poisoned on=wound resist=endurance lasting
    """

    mark: Annotated[str, Syntax("preset", "what the mark is called", positional=True)]
    keys: KeysOfAMark = MarkKeys()


class Preset(Struct, frozen=True, gc=False):
    name: str
    keys: MarkKeys


class PresetDefined(Event, tag="preset-defined", frozen=True):
    preset: Preset


class MarkPlaced(CombatantEvent, tag="mark-placed", frozen=True):
    """If a mark of that name is borne, this one is the same with a further stack."""

    mark: Mark

    def is_secret(self) -> bool:
        return self.mark.secret


class MarkEvent(CombatantEvent, frozen=True):
    """Something that a mark did, or that happened to one."""

    mark: str
    secret: bool

    def is_secret(self) -> bool:
        return self.secret


class MarkCounted(MarkEvent, tag="mark-counted", frozen=True):
    rounds: int
    days: int


class MarkEnded(MarkEvent, tag="mark-ended", frozen=True):
    replaced: bool = False
    why: Ending = ""
    source: Name = ""  # whose fall or turn ended it, unless that source is a secret


class MarkUnstacked(MarkEvent, tag="mark-unstacked", frozen=True):
    stacks: int  # that are left


class MarkActed(MarkEvent, tag="mark-acted", frozen=True):
    """It gave or took hit points, which the next event records."""

    change: int


class WardStruck(MarkEvent, tag="ward-struck", frozen=True):
    taken: int
    left: int


class EffectSkipped(MarkEvent, tag="effect-skipped", frozen=True):
    effect: Immunity


class Reminded(MarkEvent, tag="reminded", frozen=True):
    text: Wording


class Met(CombatantEvent, tag="met", frozen=True):
    """It has faced what a foe inflicts on meeting, and need not again in this fight."""

    source: Name
    mark: str

    def is_secret(self) -> bool:
        return True
