"""Hit points, bleeding, timed penalties and death."""

from typing import Annotated, ClassVar, Literal, get_args

from events import syntax
from events.amounts import Amount
from events.base import AttackRole, CombatantEvent, Command, RollKey, WithAmounts
from events.references import InjuryOf, Name

Health = Literal["healthy", "hurt", "wounded", "grave", "down", "dead"]
Clearable = Literal["stun", "bleed", "injuries", "penalties", "dying", "infection", "prone", "pool", "all"]


class Damage(WithAmounts, tag="damage", frozen=True):
    """Take hit points away, whatever the armour.

    damage Grub 12
    damage goblins 2d10+3
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who is hurt")]
    amount: Annotated[Amount, syntax.amount("hit points", 1, 99_999, positional=True)]
    roll: RollKey = ()


class Heal(WithAmounts, tag="heal", frozen=True):
    """Give back hit points, or Wounds. Injuries, bleeding and stun stay.

    heal Aldric 12
    heal Aldric wounds=4 magic
    """

    name: Annotated[Name, syntax.name("who is healed")]
    amount: Annotated[Amount, syntax.amount("hit points", 1, 99_999, positional=True)] = 0
    wounds: Annotated[Amount, syntax.amount("Wounds")] = 0
    magic: Annotated[bool, syntax.flag("seal the injuries held, and end infection")] = False
    roll: RollKey = ()


class Bleed(WithAmounts, tag="bleed", frozen=True):
    """Add bleeding: hit points lost as each round begins.

    bleed Brynn 2
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who bleeds")]
    amount: Annotated[Amount, syntax.amount("hit points a round", positional=True)]
    roll: RollKey = ()


class Kill(Command, tag="kill", frozen=True):
    """Kill a combatant outright.

    kill Grub
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who dies")]


class Fate(Command, tag="fate", frozen=True):
    """Spend a Fate point: someone dead or dying lives, at 0 hit points and with no bleeding. Injuries stay.

    fate Aldric
    """

    is_for_the_absent: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("whose point")]


class Clear(Command, tag="clear", frozen=True):
    """Take a condition away.

    clear Aldric stun
    clear Aldric injury=1
    """

    name: Annotated[Name, syntax.name("whose condition")]
    what: Annotated[Clearable | None, syntax.choice("which", get_args(Clearable), positional=True)] = None
    injury: Annotated[int | None, syntax.number("only this injury", 1), InjuryOf("name", implied=False)] = (
        None
    )


class DamageTaken(CombatantEvent, tag="damage-taken", frozen=True):
    amount: int
    hp: int
    cause: str = ""
    by: Name = ""


class Healed(CombatantEvent, tag="healed", frozen=True):
    amount: int
    hp: int


# A part of the file format: what a change of health with no `penalty` meant.
USUAL_PENALTY: dict[Health, int] = {"healthy": 0, "hurt": -10, "wounded": -20, "grave": -30, "down": -30}


class HealthChanged(CombatantEvent, tag="health-changed", frozen=True):
    health: Health
    by_fate: bool = False  # the one way back from death
    penalty: int | None = None  # if the table's is not the usual one


class FateSpent(CombatantEvent, tag="fate-spent", frozen=True):
    """It leaves the combatant at 0 hit points."""

    left: int


class BleedingChanged(CombatantEvent, tag="bleeding-changed", frozen=True):
    change: int
    bleed: int


class PenaltyImposed(CombatantEvent, tag="penalty-imposed", frozen=True):
    amount: int
    rounds: int  # the ends of its own activations that it lasts for
    cause: str


class PenaltiesTicked(CombatantEvent, tag="penalties-ticked", frozen=True):
    pass


class PenaltyEnded(CombatantEvent, tag="penalty-ended", frozen=True):
    index: int
    cause: str


class DyingChanged(CombatantEvent, tag="dying-changed", frozen=True):
    rounds: int  # 0: no longer dying
    # While it lingers, `rounds` is the sooner of these two.
    of_hits: int = 0
    of_a_critical: int = 0
    line: int = 0  # only as it begins to linger: the hit points that it must be healed to
