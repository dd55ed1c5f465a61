"""Deciding steps again, with the dice already rolled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from core.basics.options import option
from core.engine.decision import Decision, PartRefused
from core.engine.dice import Dice, spelled_out
from core.engine.state import State
from core.rulebook import RULES_VERSION, decide
from events.base import Command, Event
from events.combat.turns import Next, Start
from events.dice import Roll
from events.entry import Flag, Step
from events.errors import Refusal
from replay.corrections.rounds import PlayedRounds


def seed_of(state: State, secret: str) -> str:
    return option(state, "seed") or secret


class OrderUpset(Refusal):
    def __init__(self, round_number: int) -> None:
        super().__init__(
            f"That would change the order of round {round_number}, which has been played.\n"
            "`order NAME…` changes it from the next round."
        )


@dataclass
class _Attempt:
    """One step's new outcome, which counts only if the whole step turns out legal."""

    state: State
    draws: int
    command: Command
    events: list[Event] = field(default_factory=list)
    dice: list[Roll] = field(default_factory=list)
    played: list[Command] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    as_typed: bool = True

    def take(self, decision: Decision) -> None:
        self.state, self.draws = decision.state, decision.dice.draws
        self.events += decision.events
        self.dice += decision.dice.used
        self.played.append(spelled_out(decision.command, decision.dice.used))


@dataclass
class Redecision:
    """Runs through the steps in order, carrying the state and the count of draws."""

    state: State
    draws: int
    secret: str
    rounds: PlayedRounds
    corrected: int = 0  # the step whose command the GM has just given, which must be legal
    former: Command | None = None  # what that step's command was
    reorders: bool = False  # the correction is itself about the order, so a played one can't be kept
    ask: bool = False

    def again(self, step: Step) -> Step:
        if step.dropped:
            return set_aside(step, "")
        attempt = _Attempt(self.state, self.draws, step.command)
        try:
            if isinstance(step.command, Next):
                self._pass_turns(attempt, step, step.command)
            else:
                self._carry_out(attempt, step)
        except Refusal as refusal:
            if step.number == self.corrected or isinstance(refusal, OrderUpset):
                raise
            return set_aside(step, _cause(refusal))
        self.state, self.draws = attempt.state, attempt.draws
        played = None if attempt.as_typed else tuple(attempt.played)
        spare = _spare(step, attempt.dice)
        dice, events, flags = tuple(attempt.dice), tuple(attempt.events), tuple(attempt.flags)
        return Step(step.number, RULES_VERSION, attempt.command, dice, events, spare, played, flags)

    def _decide(self, attempt: _Attempt, step: Step, command: Command, lent: Iterable[Roll] = ()) -> Decision:
        strict = step.number == self.corrected
        dice = Dice(
            command,
            seed_of(attempt.state, self.secret),
            attempt.draws,
            recorded=(*step.dice, *step.spare, *lent),
            ask=strict and self.ask,
            correcting=True,
            lenient=not (strict and attempt.as_typed),
        )
        return decide(attempt.state, command, dice)

    def _carry_out(self, attempt: _Attempt, step: Step) -> None:
        command = step.command
        while True:
            try:
                decision = self._decide(attempt, step, command)
                break
            except PartRefused as refusal:
                adjusted = replace(command, **refusal.changes)
                if adjusted == command or self._just_given(step, refusal.changes):
                    raise
                command, attempt.as_typed = adjusted, False
                attempt.flags.append(Flag("defence", f"{refusal.cause} It goes ahead without that."))
        if isinstance(command, Start) and (order := self._order_to_keep(attempt, decision)):
            names = tuple(name for name in order if name in attempt.state.combatants)
            decision = self._decide(attempt, step, Start(names))
        if step.number == self.corrected:
            attempt.command = _remembering(step.command, command, decision.command)
        attempt.take(decision)

    def _just_given(self, step: Step, fields: Iterable[str]) -> bool:
        """What the GM has just typed is refused, where what merely stood there would be adjusted."""
        if step.number != self.corrected:
            return False
        return any(getattr(self.former, name, None) != getattr(step.command, name) for name in fields)

    def _pass_turns(self, attempt: _Attempt, step: Step, point: Next) -> None:
        if not point.round:  # newly typed, so it has no point to reach yet
            attempt.command = self._pass_once(attempt, step, point)
            return
        while not self.rounds.has_reached(attempt.state, point):
            self._pass_once(attempt, step, point)
        attempt.as_typed &= len(attempt.played) == 1

    def _pass_once(self, attempt: _Attempt, step: Step, point: Next) -> Command:
        typed, lent = self.rounds.initiative(attempt.state, self.corrected)
        its_own_round = point.round in (0, attempt.state.round + 1)
        command = Next(point.order if its_own_round else (), rolls=typed | point.rolls)
        lenient = replace(step, number=0) if typed or not its_own_round else step
        decision = self._decide(attempt, lenient, command, lent)
        if order := self._order_to_keep(attempt, decision):
            decision = self._decide(attempt, step, Next(order))
        attempt.take(decision)
        return replace(point, round=decision.state.round, reached=decision.state.active)

    def _order_to_keep(self, attempt: _Attempt, decision: Decision) -> tuple[str, ...]:
        if order := self.rounds.upset_by(attempt.state, decision.state):
            if self.reorders:
                raise OrderUpset(decision.state.round)
            text = f"Round {decision.state.round} keeps the order that it was played in."
            attempt.flags.append(Flag("order", text))
            attempt.as_typed = False
        return order


def _remembering(typed: Command, adjusted: Command, decided: Command) -> Command:
    """The typed command with what the decision filled in, such as its actor."""
    names = (name for name in typed.__struct_fields__ if getattr(adjusted, name) != getattr(decided, name))
    return replace(typed, **{name: getattr(decided, name) for name in names})


def _cause(refusal: Refusal) -> str:
    """A refusal's first sentence. Its advice is for someone typing the command now."""
    return str(refusal).partition("\n")[0].partition(". ")[0].rstrip(".") + "."


def _spare(step: Step, used: list[Roll]) -> tuple[Roll, ...]:
    """The engine's dice that are not needed now. Typed ones are safe on the command."""
    earlier = dict.fromkeys((*step.dice, *step.spare))
    return tuple(roll for roll in earlier if len(roll.faces) > roll.typed and roll not in used)


def set_aside(step: Step, conflict: str) -> Step:
    spare = _spare(step, [])
    return Step(
        step.number, RULES_VERSION, step.command, spare=spare, conflict=conflict, dropped=step.dropped
    )
