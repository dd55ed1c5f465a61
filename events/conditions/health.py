"""Hit points, bleeding, timed penalties and death."""

from typing import Annotated, ClassVar, Literal, get_args

from events import syntax
from events.base import AttackRole, CombatantEvent, Command
from events.references import InjuryOf, Name

Health = Literal["healthy", "hurt", "wounded", "grave", "down", "dead"]
Clearable = Literal["stun", "bleed", "injuries", "penalties", "dying", "infection", "prone", "pool", "all"]


class Damage(Command, tag="damage", frozen=True):
    """Take hit points away, whatever the armour.

    damage Grub 12
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who is hurt")]
    amount: Annotated[int, syntax.number("hit points", 1, 99_999, positional=True)]


class Heal(Command, tag="heal", frozen=True):
    """Give back hit points, or Wounds at 5 each. Injuries, bleeding and stun stay.

    heal Aldric 12
    heal Aldric wounds=4 magic
    """

    name: Annotated[Name, syntax.name("who is healed")]
    amount: Annotated[int, syntax.number("hit points", 1, 99_999, positional=True)] = 0
    wounds: Annotated[int, syntax.number("Wounds", 1)] = 0
    magic: Annotated[bool, syntax.flag("seal the injuries held, and end infection")] = False


class Bleed(Command, tag="bleed", frozen=True):
    """Add bleeding: hit points lost as each round begins.

    bleed Brynn 2
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who bleeds")]
    amount: Annotated[int, syntax.number("hit points a round", 1, positional=True)]


class Kill(Command, tag="kill", frozen=True):
    """Kill a combatant outright.

    kill Grub
    """

    attack_role: ClassVar[AttackRole] = "effect"

    name: Annotated[Name, syntax.name("who dies")]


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


class HealthChanged(CombatantEvent, tag="health-changed", frozen=True):
    health: Health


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
