"""Where a decision's engine dice come from: those that are held, and then a seed."""

from typing import Any, NamedTuple

from core.basics import options
from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.dice import Dice, MissingDie
from core.engine.state import State
from events.base import Command
from events.dice import Face, Roll
from events.entry import Step


class Table(NamedTuple):
    """All that a decision starts from."""

    state: State
    draws: int  # how many dice the engine has rolled
    seed: str  # that of the entry being made
    held: tuple[Face, ...] = ()
    fresh: tuple[Face, ...] = ()  # what that seed has given so far

    def decide(
        self, rulebook: Rulebook, step: int, command: Command, *, played_under: int = 0, **how: Any
    ) -> Decision:
        """`how` is for `TableDice`."""
        dice = TableDice(self, step, command, **how)
        try:
            return rulebook.decide(self.state, command, dice, played_under)
        except MissingDie as missing:
            missing.fresh = tuple(dice.fresh)
            raise

    def with_dice_used(self, decision: Decision) -> "Table":
        dice = decision.dice
        assert isinstance(dice, TableDice)
        return self._replace(draws=dice.draws, held=dice.held, fresh=tuple(dice.fresh))

    def after(self, decision: Decision) -> "Table":
        return self.with_dice_used(decision)._replace(state=decision.state)

    def without_replaced(self, step: int, decision: Decision) -> "Table":
        """A roll that was typed takes the place of the one that was held for it."""
        held = self.held
        for roll in decision.dice.used if held else ():
            wanted = face_of(self.state, step, decision.command, roll).purpose
            typed = roll.typed or roll.total is not None
            if first := next((each for each in held if each.purpose == wanted and each.place < typed), None):
                same_roll = first.purpose, first.entry, first.since
                held = tuple(each for each in held if (each.purpose, each.entry, each.since) != same_roll)
        return self._replace(held=held)


def face_of(before: State, step: int, command: Command, roll: Roll, place: int = 0, face: int = 0) -> Face:
    name, kind = command.purpose_of(roll)
    fight = before.fight + 1 if command.fight_role == "starts" else before.fight * (1 if before.round else -1)
    serial = before.combatants[name].serial if name in before.combatants else -1
    return Face(step, fight, name, serial, kind, roll.sides, place, face)


def faces_in(before: State, step: Step) -> list[Face]:
    """Those of the engine's that it uses."""
    return [
        face_of(before, step.number, step.command, roll, *face)
        for roll in step.dice
        for face in roll.engine_faces.items()
    ]


class TableDice(Dice):
    def __init__(
        self, table: Table, step: int, command: Command, *, rerolling: bool = False, **how: Any
    ) -> None:
        """A step that is `rerolling` gets no held die but what an earlier reroll of it gave."""
        self._fixed = options.SEED.of(table.state)
        super().__init__(command, self._fixed or table.seed, table.draws, **how)
        self._all_drawn &= bool(self._fixed)
        self.held, self.fresh = table.held, list(table.fresh)
        self._state, self._step, self._rerolling = table.state, step, rerolling

    def engine_face(self, roll: Roll, place: int) -> int:
        if self._fixed:
            return self.draw(roll.sides)
        # Only a d100 decides which other dice a line needs.
        self.has_rolled |= roll.sides == 100 and not self._correcting
        wanted = face_of(self._state, self._step, self.filled_in, roll, place)
        for index, each in enumerate(self.held):
            if (each.purpose, each.place) == (wanted.purpose, place) and (
                not self._rerolling or each.entry == self._step
            ):
                self.held = self.held[:index] + self.held[index + 1 :]
                return each.face
        self.fresh.append(
            face_of(self._state, self._step, self.filled_in, roll, place, self.draw(roll.sides))
        )
        return self.fresh[-1].face
