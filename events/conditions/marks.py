"""Marks: one mechanism for blessings, poison, fear, talents, creature traits and plain labels."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct, field

from events import syntax
from events.amounts import Amount
from events.base import AttackRole, CombatantEvent, Command, Event, RollKey, Setting, WithAmounts
from events.facts import Wording
from events.references import Name
from events.syntax import Syntax

Immunity = Literal["stun", "bleed", "injury", "criticals"]
WEAPON_KINDS = ("melee", "ranged", "spell")  # that `with=` takes besides a weapon; thrown ones are ranged


def _bonus(help: str) -> Syntax:
    return syntax.number(help, -999, 999)._replace(signed=True)


class MarkKeys(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a mark does, and for how long. None is "not given"."""

    rolls: Annotated[int | None, _bonus("added to every roll; a minus counts towards collapse")] = None
    ob: Annotated[int | None, _bonus("added to OB")] = None
    db: Annotated[int | None, _bonus("added to DB")] = None
    damage: Annotated[int | None, _bonus("added to a hit's damage, before armour")] = None
    weapon: Annotated[
        str | None, Syntax("weapon", "limits ob= and damage= to a weapon or a kind", choices=WEAPON_KINDS)
    ] = field(default=None, name="with")
    hp: Annotated[
        Amount | None,
        syntax.amount("hit points gained or lost as each activation begins", -999, 999)._replace(signed=True),
    ] = None
    ward: Annotated[Amount | None, syntax.amount("takes this much loss of hit points first, then ends")] = (
        None
    )
    immune: Annotated[
        tuple[Immunity, ...] | None, Syntax("choices", "effects that are skipped", choices=get_args(Immunity))
    ] = None
    remind: Annotated[str | None, syntax.text("shown as each activation begins", positional=False)] = None
    rounds: Annotated[Amount | None, syntax.amount("how many of the bearer's activations it lasts")] = None
    days: Annotated[Amount | None, syntax.amount("how many days of rest it lasts")] = None
    lasting: Annotated[bool | None, syntax.flag("it outlives the fight, and is carried")] = None
    secret: Annotated[bool | None, syntax.flag("keep it from the players")] = None


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """A mark as it is borne. Its `ward`, `rounds` and `days` are what is left of each."""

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
    uncounted: tuple[int, int] | None = None  # the fight and round of the activation that it was given in


KeysOfAMark = Annotated[MarkKeys, Syntax("group", "what the mark does")]


class PlaceMark(WithAmounts, tag="mark", frozen=True):
    """Give a named condition: a blessing, poison, fear, a talent or a plain label.

    It takes the keys of the preset of that name, if there is one, and replaces a mark of that name.

    mark Aldric Blessed ob=+10 rounds=6
    mark Aldric Poisoned hp=-1d10 rolls=-5 rounds=3
    mark goblins Frightened
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who bears it")]
    mark: Annotated[str, Syntax("preset", "what it is called", positional=True)]
    keys: KeysOfAMark = MarkKeys()
    roll: RollKey = ()


class RemoveMark(Command, tag="unmark", frozen=True):
    """Take a mark away.

    unmark Aldric Poisoned
    """

    attack_role: ClassVar[AttackRole] = "aside"

    name: Annotated[Name, syntax.name("who bears it")]
    mark: Annotated[str, Syntax("mark", "which mark", positional=True)]


class DefinePreset(Setting, tag="preset", frozen=True):
    """Say what a mark of this name does from now on. `fightlog presets` lists those that come with Fightlog.

    preset Undead immune=stun,bleed lasting
    """

    mark: Annotated[str, Syntax("preset", "what the mark is called", positional=True)]
    keys: KeysOfAMark = MarkKeys()


class Preset(Struct, frozen=True, gc=False):
    name: str
    keys: MarkKeys


class PresetDefined(Event, tag="preset-defined", frozen=True):
    preset: Preset


class MarkPlaced(CombatantEvent, tag="mark-placed", frozen=True):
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
