"""Fights, rounds, initiative and activations."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from events import syntax
from events.base import CombatantEvent, Command, Event, Ordering, RollEvent, TurnPass
from events.references import Name


class Start(Ordering, tag="start", frozen=True):
    """Begin round 1, in the order named. Without names, initiative is rolled.

    start Aldric Grub Brynn
    start roll.Aldric=5,7
    """

    fight_role: ClassVar[Literal["starts"]] = "starts"

    names: Annotated[tuple[Name, ...], syntax.names("the order; anyone left out goes last")] = ()

    def in_order(self, order: Sequence[str]) -> "Start":
        return Start(tuple(order))


class Next(TurnPass, tag="next", frozen=True):
    """Pass the turn.

    next
    """


class Order(Ordering, tag="order", frozen=True):
    """Change the initiative order from the next round.

    order Brynn Aldric Grub
    """

    names: Annotated[tuple[Name, ...], syntax.names("the order; anyone left out follows")]

    def in_order(self, order: Sequence[str]) -> "Order":
        return Order(tuple(order))


class Leave(Command, tag="leave", frozen=True):
    """Take combatants out of the order, in later fights too, until they join or are named in `start`.

    leave Grub
    """

    names: Annotated[tuple[Name, ...], syntax.names("who leaves")]


class Join(Command, tag="join", frozen=True):
    """Bring back a combatant who had left.

    join Grub after=Aldric
    """

    name: Annotated[Name, syntax.name("who comes back")]
    before: Annotated[Name, syntax.name("goes before this one", positional=False)] = ""
    after: Annotated[Name, syntax.name("goes after this one", positional=False)] = ""


class End(Command, tag="end", frozen=True):
    """End the fight. Stun, pools and timed penalties go; hit points, bleeding and injuries stay.

    end
    """

    fight_role: ClassVar[Literal["ends"]] = "ends"


class FightStarted(Event, tag="fight-started", frozen=True):
    fight: int


class InitiativeRolled(RollEvent, tag="initiative-rolled", frozen=True):
    pass


class OrderSet(Event, tag="order-set", frozen=True):
    order: tuple[Name, ...]
    given: bool = False


class RoundBegan(Event, tag="round-began", frozen=True):
    round: int
    order: tuple[Name, ...]


class ActivationBegan(CombatantEvent, tag="activation-began", frozen=True):
    pass


class Joined(CombatantEvent, tag="joined", frozen=True):
    before: Name = ""


class Left(CombatantEvent, tag="left", frozen=True):
    pass


class FightEnded(Event, tag="fight-ended", frozen=True):
    pass
