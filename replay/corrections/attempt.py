"""One step's new outcome in the making. It counts only if all of the step turns out legal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.dice import spelled_out
from events.base import Command, Event
from events.dice import Roll
from events.entry import Flag, Step
from replay.corrections.dice import typed_alike, unused
from replay.dice.table import Table


class Typing(NamedTuple):
    """The step whose command the GM has just given. It must be legal, and what is new in it must fit."""

    step: int
    former: Command | None  # None if it is inserted
    reorders: bool  # it is itself about the order, so it is refused if it upsets one
    ask: bool
    rerolls: bool = False


class Attempt:
    def __init__(self, rulebook: Rulebook, table: Table, step: Step, typing: Typing | None = None) -> None:
        self.table = table
        self.step = step
        self.typing = typing
        self.command = step.command  # as it is to be stored
        self.memory = step.memory
        self.flags: list[Flag] = []
        self.as_typed = True
        self.played_under = 0  # the version of the rules that first decided it, if it is not new
        self.dice: list[Roll] = []
        self.rolled_in_vain: list[Roll] = []  # for an order that was then not followed
        self.played: list[Command] = []
        self._rulebook = rulebook
        self._events: list[Event] = []

    def own_dice(self) -> list[Roll]:
        """Those that belong to the step, and not to a round."""
        return [roll for roll in self.step.rolls if not roll.round]

    def decide(
        self, command: Command, recorded: Sequence[Roll], *, strict: bool = True, borrowed: Iterable[str] = ()
    ) -> Decision:
        """Typed dice must fit exactly only if `strict`, and only those that the GM has just given.

        `borrowed` names the slots whose faces were typed on another step.
        """
        typing = self.typing if strict else None
        typed_before = typed_alike(typing.former, self.step.command) if typing and typing.former else ()
        return self.table.decide(
            self._rulebook,
            self.step.number,
            command,
            played_under=self.played_under,
            rerolling=bool(self.typing and self.typing.rerolls),
            recorded=recorded,
            ask=bool(typing and typing.ask),
            correcting=True,
            lenient=not (typing and self.as_typed),
            settled=(*typed_before, *borrowed),
        )

    def has_just_typed(self, fields: Iterable[str]) -> bool:
        """Whether the correction itself gave one of these fields, which must then be refused outright."""
        if not self.typing:
            return False
        before = asdict(self.typing.former) if self.typing.former else {}
        return any(before.get(name) != asdict(self.step.command)[name] for name in fields)

    def take(self, decision: Decision, round_number: int = 0) -> None:
        """`round_number` is given if the decision's dice belong to that round."""
        self.table = self.table.after(decision)
        self._events += decision.events
        used = decision.dice.used
        self.dice += (
            [replace(roll, round=roll.round or round_number) for roll in used] if round_number else used
        )
        self.played.append(spelled_out(decision.command, used))

    def outcome(self) -> Step:
        return Step(
            self.step.number,
            self._rulebook.version,
            self.command,
            tuple(self.dice),
            tuple(self._events),
            unused(self.own_dice(), self.dice),
            None if self.as_typed else tuple(self.played),
            tuple(self.flags),
            memory=self.memory,
            seat=self.step.seat,
        )
