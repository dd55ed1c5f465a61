"""Fights, rounds, initiative and activations."""

from typing import Annotated

from events import syntax
from events.base import CombatantEvent, Command, Event, RollEvent
from events.syntax import Syntax


class Start(Command, tag="start", frozen=True):
    """Begin round 1, in the order named. Without names, initiative is rolled.

    start Aldric Grub Brynn
    start roll.Aldric=5,7
    """

    names: Annotated[tuple[str, ...], syntax.names("the order; anyone left out goes last")] = ()


class Next(Command, tag="next", frozen=True):
    """Pass the turn.

    next
    """

    order: Annotated[tuple[str, ...], Syntax("data", "the order of the one round that this begins")] = ()
    # The point reached, remembered so that a correction leaves everyone's turns in place.
    round: int = 0
    reached: str = ""


class Order(Command, tag="order", frozen=True):
    """Change the initiative order from the next round.

    order Brynn Aldric Grub
    """

    names: Annotated[tuple[str, ...], syntax.names("the order; anyone left out follows")]


class Leave(Command, tag="leave", frozen=True):
    """Take combatants out of the order, in later fights too, until they join or are named in `start`.

    leave Grub
    """

    names: Annotated[tuple[str, ...], syntax.names("who leaves")]


class Join(Command, tag="join", frozen=True):
    """Bring back a combatant who had left.

    join Grub after=Aldric
    """

    name: Annotated[str, syntax.name("who comes back")]
    before: Annotated[str, syntax.name("goes before this one", positional=False)] = ""
    after: Annotated[str, syntax.name("goes after this one", positional=False)] = ""


class End(Command, tag="end", frozen=True):
    """End the fight. Stun, pools and timed penalties go; hit points, bleeding and injuries stay.

    end
    """


class FightStarted(Event, tag="fight-started", frozen=True):
    fight: int


class InitiativeRolled(RollEvent, tag="initiative-rolled", frozen=True):
    pass


class OrderSet(Event, tag="order-set", frozen=True):
    order: tuple[str, ...]
    given: bool = False


class RoundBegan(Event, tag="round-began", frozen=True):
    round: int
    order: tuple[str, ...]


class ActivationBegan(CombatantEvent, tag="activation-began", frozen=True):
    pass


class Joined(CombatantEvent, tag="joined", frozen=True):
    before: str = ""


class Left(CombatantEvent, tag="left", frozen=True):
    pass


class FightEnded(Event, tag="fight-ended", frozen=True):
    pass
