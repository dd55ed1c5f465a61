"""Activity, and the actions that only cost it."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from events import syntax
from events.base import Action, CombatantEvent
from events.facts import Wording
from events.references import Name, RefersTo, ZoneName
from events.syntax import Syntax

Pace = Literal["walk", "jog", "run", "sprint"]
PACES: tuple[Pace, ...] = get_args(Pace)

Deed = Literal[
    "attack",
    "ranged-attack",
    "spell",
    "reaction",
    "perception",
    "mount",
    "dismount",
    "draw",
    "shift",
    "sheathe",
    "pick-up",
    "drop",
    "lock",
    "trap",
    "eat",
    "drink",
    "power",
    "static",
]
DEEDS: tuple[Deed, ...] = get_args(Deed)

PaceKey = Annotated[Pace | None, syntax.choice("moving meanwhile", PACES)]
CostKey = Annotated[int | None, syntax.number("haste: the activity to pay, less than the usual cost")]
DeedArgument = Annotated[
    Deed | int,
    syntax.choice("an action, or the activity itself", DEEDS, positional=True, or_up_to=syntax.MOST),
]


class Task(Struct, frozen=True, omit_defaults=True, gc=False):
    """An action that spans rounds."""

    what: str
    cost: int
    # By `what`: the patient of a staunching, or the weapon being loaded.
    target: Annotated[str, RefersTo.ANYTHING] = ""
    points: int = 0

    @property
    def has_patient(self) -> bool:
        return self.what == "staunch"


class Move(Action, tag="move", frozen=True):
    """Move at a pace, which costs activity. To another zone, the way there sets the pace.

    move jog
    move to=wall
    """

    pace: Annotated[Pace, syntax.choice("how fast", PACES, positional=True)] = "walk"
    to: Annotated[ZoneName, syntax.zone("the zone to go to")] = ""


class Stand(Action, tag="stand", frozen=True):
    """Stand up.

    stand
    """


class GoProne(Action, tag="prone", frozen=True):
    """Go prone.

    prone
    """


class Load(Action, tag="load", frozen=True):
    """Load the weapon in hand.

    load
    """


class Wield(Action, tag="wield", frozen=True):
    """Drop the weapon in hand and draw another.

    wield bow sheathe
    """

    weapon: Annotated[str, Syntax("weapon", "the weapon to draw", positional=True)]
    sheathe: Annotated[bool, syntax.flag("put the old one away first")] = False
    pick_up: Annotated[bool, syntax.flag("take the new one from the ground instead")] = False


class Spend(Action, tag="spend", frozen=True):
    """Pay for any other action. One that costs over 100 spans rounds.

    spend perception
    spend 30
    """

    what: DeedArgument
    cost: CostKey = None


class Forfeit(Action, tag="forfeit", frozen=True):
    """Pay for a declared action that an interrupt has made impossible.

    forfeit attack
    """

    in_any_turn: ClassVar[bool] = True

    what: DeedArgument = "attack"


class Abandon(Action, tag="abandon", frozen=True):
    """Give up an action that spans rounds, and get this round's payment back.

    abandon
    """

    in_any_turn: ClassVar[bool] = True


class Staunch(Action, tag="staunch", frozen=True):
    """Stop bleeding: one point in a fight, or all of it outside one.

    staunch Brynn points=2
    """

    is_for_a_friend: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("who is bleeding")]
    points: Annotated[int | None, syntax.number("how many points", 1)] = None


class Ready(Action, tag="ready", frozen=True):
    """Ready an action, to take out of turn before one's next activation. `NAME: interrupt COMMAND` takes it.

    ready "when a goblin steps on the bridge"
    """

    trigger: Annotated[str, syntax.text("what sets it off")]


class ActivitySpent(CombatantEvent, tag="activity-spent", frozen=True):
    amount: int
    what: Wording


class FootingChanged(CombatantEvent, tag="footing-changed", frozen=True):
    prone: bool


class WeaponLoaded(CombatantEvent, tag="weapon-loaded", frozen=True):
    weapon: str


class WeaponEmptied(CombatantEvent, tag="weapon-emptied", frozen=True):
    weapon: str


class WeaponWielded(CombatantEvent, tag="weapon-wielded", frozen=True):
    weapon: str


class TaskBegun(CombatantEvent, tag="task-begun", frozen=True):
    task: Task


class TaskPaid(CombatantEvent, tag="task-paid", frozen=True):
    what: str
    amount: int
    owed: int


class TaskEnded(CombatantEvent, tag="task-ended", frozen=True):
    what: str
    how: Literal["done", "abandoned", "cancelled"]
    refund: int = 0


class ActionReadied(CombatantEvent, tag="action-readied", frozen=True):
    trigger: str


class Interrupted(CombatantEvent, tag="interrupted", frozen=True):
    target: Name


class AmmoSpent(CombatantEvent, tag="ammo-spent", frozen=True):
    left: int
