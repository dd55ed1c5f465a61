"""Abilities: spells, prayers and powers that are paid for, checked and carried out in one line."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from events import syntax
from events.amounts import Amount
from events.base import (
    Action,
    CombatantEvent,
    Event,
    ExemptKey,
    InvokeKey,
    ModKey,
    RollKey,
    Setting,
    TotalKey,
)
from events.conditions.marks import ResistKey, VsKey
from events.references import Name
from events.syntax import Syntax

Period = Literal["rest", "fight"]
NOTHING = "none"  # as in `knows=none`
OWN_SPELLS = ("slash", "puncture", "crush")  # that `attack=` takes besides a weapon


class Ability(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str = ""  # which a command has beside it
    cost: Annotated[
        int | None, syntax.number("its activity; a spell's, or an attack's own, unless given", 0, 100)
    ] = None
    gives: Annotated[str, Syntax("preset", "the mark that it gives; an attack's goes with a wound")] = ""
    heal: Annotated[Amount, syntax.amount("the hit points that it heals")] = 0
    attack: Annotated[
        str,
        Syntax(
            "weapon", "the weapon or spell that it attacks with, or just its critical", choices=OWN_SPELLS
        ),
    ] = ""
    area: Annotated[bool, syntax.flag("it is for a whole group at once")] = False
    targets: Annotated[int | None, syntax.number("how many it may be used on at once", 1, 99)] = None
    skill: Annotated[str, Syntax("skill", "a check that its user must pass")] = ""
    resist: ResistKey = None
    vs: VsKey = None
    uses: Annotated[int | None, syntax.number("how often it may be used", 1, 99)] = None
    per: Annotated[Period, syntax.choice("what brings the uses back", get_args(Period))] = "rest"
    willpower: Annotated[int, syntax.number("its price under the gritty rules", 0, 99)] = 0


class DefineAbility(Setting, tag="ability", frozen=True):
    """Say what a spell, prayer or power of this name does from now on. A sheet lists it with `knows=`.

    ability rally cost=75 gives=Blessed uses=1
    ability mend heal=2d10 skill=pray vs=100 willpower=2
    ability fireball attack=crush area uses=2 per=fight
    """

    name: Annotated[str, syntax.label("what it is called", positional=True)]
    keys: Annotated[Ability, Syntax("group", "what it does")] = Ability()


class Use(Action, tag="use", frozen=True):
    """Use a spell, a prayer or another ability. `cast` does the same.

    One that attacks takes the keys of `attack`.

    use bless heroes
    use mend Aldric roll=64
    """

    keeps_spare_roll: ClassVar[bool] = False

    ability: Annotated[str, Syntax("ability", "which ability", positional=True)]
    names: Annotated[tuple[Name, ...], syntax.names("on whom; its user unless named")] = ()
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class AbilityDefined(Event, tag="ability-defined", frozen=True):
    ability: Ability


class AbilityUsed(CombatantEvent, tag="ability-used", frozen=True):
    ability: str
    targets: tuple[Name, ...] = ()  # an attack names its own
    left: int | None = None  # of its uses, if they are counted
    per: Period = "rest"


class AbilityFailed(CombatantEvent, tag="ability-failed", frozen=True):
    ability: str
