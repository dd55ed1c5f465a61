"""Fights, rounds, initiative and activations."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from events import syntax
from events.base import (
    CombatantEvent,
    Command,
    Event,
    Ordering,
    RollEvent,
    RollKey,
    Turn,
    TurnPass,
    WithAmounts,
)
from events.combat.order import index_of
from events.references import Name


class Start(Ordering, tag="start", frozen=True):
    """Begin round 1, in the order named. Without names, initiative is rolled.

    start Aldric Grub Brynn
    start roll.Aldric=5,7
    start encounter=ford
    """

    fight_role: ClassVar[Literal["starts"]] = "starts"

    names: Annotated[tuple[Name, ...], syntax.names("the order; anyone left out goes last")] = ()
    title: Annotated[str, syntax.label("a name for the fight, which the players see too")] = ""
    label: Annotated[str, syntax.label("a name for it that only the GM sees, if it has no title")] = ""
    # A line with this becomes `bring` and then a plain `start`, so no entry has it.
    encounter: Annotated[
        str, syntax.line_only(syntax.encounter("bring it on, and label the fight", positional=False))
    ] = ""

    def in_order(self, order: Sequence[str]) -> "Start":
        return Start(tuple(order), self.title, self.label)


class Next(TurnPass, tag="next", frozen=True):
    """Pass the turn, once or until it is someone's.

    next
    next standing
    next Brynn
    """

    # A line with either of these becomes as many plain passes as it takes, so no entry has them.
    until: Annotated[Name, syntax.line_only(syntax.name("pass on until it is this one's turn"))] = ""
    standing: Annotated[
        bool | None, syntax.line_only(syntax.flag("pass on through the collapsed who are not of the party"))
    ] = None


class Delay(TurnPass, tag="delay", frozen=True):
    """Put off the rest of this activation until later in the round, and pass the turn.

    delay after=Brynn
    """

    after: Annotated[Name, syntax.name("goes on after this one; otherwise last", positional=False)] = ""
    actor: Name = ""

    def in_order(self, order: Sequence[str]) -> "Delay":
        return Delay(after=self.after, actor=self.actor)  # which never begins a round

    def made_in(self, turn_of: str) -> "Delay":
        return replace(self, actor=self.actor or turn_of)

    def is_due(self, now: Turn) -> bool:
        return (now.round, now.active) == (self.round, self.actor)

    def passing_on(self) -> Next:
        return Next(round=self.round, reached=self.reached, nth=self.nth)


class Order(Ordering, tag="order", frozen=True):
    """Change the initiative order from the next round.

    order Brynn Aldric Grub
    """

    names: Annotated[tuple[Name, ...], syntax.names("the order; anyone left out follows")]

    def in_order(self, order: Sequence[str]) -> "Order":
        return Order(tuple(order))


class Leave(Command, tag="leave", frozen=True):
    """Take combatants out of the order, in later fights too, until they join or are named as a fight starts.

    leave Grub
    """

    names: Annotated[tuple[Name, ...], syntax.names("who leaves")]


class Join(WithAmounts, tag="join", frozen=True):
    """Bring back a combatant who had left.

    join Grub after=Aldric
    """

    is_for_the_absent: ClassVar[bool] = True
    rolls_for_each: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("who comes back")]
    before: Annotated[Name, syntax.name("goes before this one", positional=False)] = ""
    after: Annotated[Name, syntax.name("goes after this one", positional=False)] = ""
    initiative: Annotated[bool, syntax.flag("rolls initiative for its place")] = False
    roll: RollKey = ()


class End(Command, tag="end", frozen=True):
    """End the fight. Stun, pools, timed penalties and passing marks go; wounds and lasting marks stay.

    end
    end retire
    """

    fight_role: ClassVar[Literal["ends"]] = "ends"

    # A line with this becomes a plain `end` and then `retire others`, so no entry has it.
    retire: Annotated[bool, syntax.line_only(syntax.flag("then retire everyone who is not of the party"))] = (
        False
    )


class FightStarted(Event, tag="fight-started", frozen=True):
    fight: int
    title: str = ""
    secret: bool = False  # the title is only for the GM


class InitiativeRolled(RollEvent, tag="initiative-rolled", frozen=True):
    shared: bool = False  # the dice are those of an earlier one, with whom it was added `together`


class OrderSet(Event, tag="order-set", frozen=True):
    order: tuple[Name, ...]
    given: bool = False


class RoundBegan(Event, tag="round-began", frozen=True):
    round: int
    order: tuple[Name, ...]


class TurnReached(CombatantEvent, frozen=True):
    """It is now this combatant's turn."""

    nth: int = 0  # which of its places in the order this is


class ActivationBegan(TurnReached, tag="activation-began", frozen=True):
    pass


class LaterTurnBegan(TurnReached, tag="later-turn-began", frozen=True):
    """A further turn in the same round, with fresh activity. It is no activation, so nothing ticks."""


class ActivationDelayed(CombatantEvent, tag="activation-delayed", frozen=True):
    after: Name = ""
    may_resist: bool = False  # it has an offer open, which it gets back
    nth: int = 0

    def reordered(self, order: Sequence[str]) -> tuple[str, ...]:
        """It waits no longer than until its own next turn."""
        place = index_of(order, self.name, self.nth) if self.name in order else -1
        earlier, later = list(order[: max(place, 0)]), list(order[place + 1 :])
        if self.after in later:
            later.insert(later.index(self.after) + 1, self.name)
        else:
            later.insert(later.index(self.name) if self.name in later else len(later), self.name)
        return (*earlier, *later)


class ActivationResumed(TurnReached, tag="activation-resumed", frozen=True):
    pass


class Joined(CombatantEvent, tag="joined", frozen=True):
    before: Name = ""
    nth: int = 0  # which of that one's places
    turns: int = 1  # its later ones go last

    def reordered(self, order: Sequence[str]) -> tuple[str, ...]:
        if self.before == self.name:
            return tuple(order)
        others = [name for name in order if name != self.name]
        others.insert(
            index_of(others, self.before, self.nth) if self.before in others else len(others), self.name
        )
        return (*others, *[self.name] * (self.turns - 1))


class Left(CombatantEvent, tag="left", frozen=True):
    pass


class FightEnded(Event, tag="fight-ended", frozen=True):
    pass
