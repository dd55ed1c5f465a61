"""Injuries, first aid and rest."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from events import syntax
from events.base import (
    Action,
    AttackRole,
    CombatantEvent,
    Command,
    ExemptKey,
    InvokeKey,
    ModKey,
    RollEvent,
    RollKey,
    TotalKey,
)
from events.facts import Wording
from events.references import InjuryOf, Name

Place = Literal["hospital", "wilds", "dirty"]
InjuryChange = Literal[
    "treated", "aggravated", "infected", "disinfected", "sealed", "rested", "eased", "named"
]
InjuryKey = Annotated[
    int | None, syntax.number("which injury, from 1; needless if there is one", 1), InjuryOf("name")
]


class Injury(Struct, frozen=True, omit_defaults=True, gc=False):
    """Penalties are positive here: the amount that is taken off."""

    original: int
    untreated: int  # what rest has not yet healed
    location: str = ""
    description: Wording = ""
    relief: int = 0
    medics: tuple[Name, ...] = ()
    sealed: bool = False
    infected: bool = False
    severed: bool = False
    tested: bool = False  # the roll for its last part is made
    permanent: bool = False
    condition: str = ""
    last_part: int = 10  # the percentage of it that heals only on a recovery roll


class Injure(Command, tag="injure", frozen=True):
    """Give an injury.

    injure Aldric 20 at=leg "torn muscle"
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who is injured")]
    penalty: Annotated[int, syntax.penalty("the penalty, with or without its sign")]
    description: Annotated[str, syntax.text("what it is")] = ""
    at: Annotated[str, syntax.label("the location")] = ""
    severed: Annotated[bool, syntax.flag("a lost limb, which rest never heals")] = False


class Aid(Action, tag="aid", frozen=True):
    """Give first aid after the fight, once for each medic and injury.

    Brynn: aid Aldric injury=1 roll=90
    """

    in_any_turn: ClassVar[bool] = True
    is_for_a_friend: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("the patient")]
    injury: InjuryKey = None
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class Aggravate(Command, tag="aggravate", frozen=True):
    """Take away the relief that first aid gave.

    aggravate Aldric injury=1
    """

    name: Annotated[Name, syntax.name("the patient")]
    injury: InjuryKey = None


class Ease(Command, tag="ease", frozen=True):
    """Ease an injury for good, as a prosthetic or strong magic eases a lost limb.

    ease Aldric 20 injury=1
    """

    name: Annotated[Name, syntax.name("the patient")]
    amount: Annotated[int, syntax.penalty("how much of the penalty goes")]
    injury: InjuryKey = None


class NameCondition(Command, tag="condition", frozen=True):
    """Say when a permanent injury applies. A roll takes it into account with `invoke=`.

    condition Aldric "when climbing" injury=1
    """

    name: Annotated[Name, syntax.name("the patient")]
    condition: Annotated[str, syntax.text("when it applies")]
    injury: InjuryKey = None


class Rest(Command, tag="rest", frozen=True):
    """Rest between fights. `roll=` is the first recovery roll; `roll.NAME.INJURY=` is any of them.

    rest days=3 place=wilds
    rest Aldric days=10 place=hospital roll.Aldric.1=60
    """

    names: Annotated[tuple[Name, ...], syntax.names("who rests; everyone unless named")] = ()
    days: Annotated[int, syntax.number("for how long", 1)] = 1
    place: Annotated[Place, syntax.choice("where; the wilds unless given", get_args(Place))] = "wilds"
    roll: RollKey = ()


class Injured(CombatantEvent, tag="injured", frozen=True):
    injury: Injury


class InjuryChanged(CombatantEvent, tag="injury-changed", frozen=True):
    number: int
    injury: Injury
    how: InjuryChange


class InjuryHealed(CombatantEvent, tag="injury-healed", frozen=True):
    number: int
    location: str = ""


class AidGiven(RollEvent, tag="aid-given", frozen=True):
    target: Name
    number: int


class Rested(CombatantEvent, tag="rested", frozen=True):
    days: int
    place: Place


class RecoveryChecked(RollEvent, tag="recovery-checked", frozen=True):
    number: Annotated[int, InjuryOf("name")]
