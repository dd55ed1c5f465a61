"""Deciding steps again, with the dice already rolled.

Say that entry 5 was an attack, and the defender turns out to have had a shield up. The log can't be
changed, and a new outcome for entry 5 alone would not do: the blow left him wounded, which made him fail
entry 7, which left him stunned for entry 9. So we go back to the state just before entry 5, and decide
each step's command again, in order, against the state that the step before it now leaves.

    as it stood      4 ── 5 attack ────────── 6 stun ── 7 resist ─── 8 next ── 9 attack
                     │      │ dice 97,31                  │ die 60               │ die 82
                     │      ▼                             ▼                      ▼
    decided again    └─── 5 attack, shield ── 6 stun ── 7 resist ─── 8 next ── 9 attack
                            differs           the same    differs    the same    differs

    entry 10, `fix 5 shield`, stores steps 5, 7 and 9 as they now are

Each step is handed the dice that it had, so nobody gets a second chance at a roll. A die that it no longer
needs is kept as a spare, and one that it now lacks is rolled by the engine.

A later command was typed for a fight that has since changed, so the rules may refuse it. If they refuse only
a part, such as a shield that is no longer free, the step goes ahead without that part and is flagged. If
they refuse it all, the step is set aside as a conflict: it has no events, but keeps its command and dice,
and is tried again by any later correction. Only the step that the GM has just typed must be legal.

Passing the turn is special. If someone who had died is now alive, one pass no longer reaches the same
combatant, and every later step would be out of turn. So a pass remembers the turn that it reached, and is
repeated, or skipped, to reach that turn again. Rounds that were played keep their order.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict, replace

from core.basics import options
from core.basics.corrections import ORDER_KEPT, WITHOUT_THAT_PART
from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.dice import Dice, spelled_out
from core.engine.messages import RuleRefusal
from core.engine.state import State
from events.base import Command, Event, Ordering, TurnPass
from events.dice import Roll
from events.entry import Flag, Step
from events.errors import Refusal
from events.facts import Cause
from replay.corrections.rounds import PlayedRounds


def seed_of(state: State, secret: str) -> str:
    return options.SEED.of(state) or secret


class OrderUpset(Refusal):
    def __init__(self, round_number: int) -> None:
        super().__init__(
            f"That would change the order of round {round_number}, which has been played.\n"
            "`order NAME…` changes it from the next round."
        )


@dataclass
class _Attempt:
    """One step's new outcome, which counts only if all of the step turns out legal."""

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
    """Give it each step in order. It carries the state and the count of the engine's draws along."""

    rulebook: Rulebook
    state: State
    draws: int
    secret: str
    rounds: PlayedRounds
    corrected: int = 0  # the step whose command the GM has just given, which must be legal
    former: Command | None = None  # what that step's command was
    reorders: bool = False  # the correction is itself about the order, so it is refused if it upsets one
    ask: bool = False

    def again(self, step: Step) -> Step:
        if step.dropped:
            return self.set_aside(step)
        attempt = _Attempt(self.state, self.draws, step.command)
        try:
            if isinstance(step.command, TurnPass):
                self._pass_turns(attempt, step, step.command)
            else:
                self._carry_out(attempt, step)
        except Refusal as refusal:
            if step.number == self.corrected or isinstance(refusal, OrderUpset):
                raise
            if isinstance(refusal, RuleRefusal):
                return self.set_aside(step, *refusal.reason)
            return self.set_aside(step, str(refusal))
        self.state, self.draws = attempt.state, attempt.draws
        played = None if attempt.as_typed else tuple(attempt.played)
        spare = _spare(step, attempt.dice)
        dice, events, flags = tuple(attempt.dice), tuple(attempt.events), tuple(attempt.flags)
        return Step(step.number, self.rulebook.version, attempt.command, dice, events, spare, played, flags)

    def set_aside(self, step: Step, conflict: str = "", cause: Cause | None = None) -> Step:
        """The step with no events, as a conflict or because it was dropped."""
        idle = Step(step.number, self.rulebook.version, step.command, spare=_spare(step, []))
        return replace(idle, conflict=conflict, cause=cause, dropped=step.dropped)

    def _decide(
        self,
        attempt: _Attempt,
        step: Step,
        command: Command,
        borrowed: Iterable[Roll] = (),
        *,
        strict: bool = True,
    ) -> Decision:
        """Typed dice must fit exactly only in the step that the GM has just given, and only if `strict`."""
        strict = strict and step.number == self.corrected
        dice = Dice(
            command,
            seed_of(attempt.state, self.secret),
            attempt.draws,
            recorded=(*step.dice, *step.spare, *borrowed),
            ask=strict and self.ask,
            correcting=True,
            lenient=not (strict and attempt.as_typed),
        )
        return self.rulebook.decide(attempt.state, command, dice)

    def _carry_out(self, attempt: _Attempt, step: Step) -> None:
        command = step.command
        while True:
            try:
                decision = self._decide(attempt, step, command)
                break
            except RuleRefusal as refusal:
                adjusted = replace(command, **refusal.retry_fields)
                if adjusted == command or self._just_typed(step, refusal.retry_fields):
                    raise
                command, attempt.as_typed = adjusted, False
                attempt.flags.append(Flag("defence", *WITHOUT_THAT_PART.say(why=refusal)))
        if isinstance(command, Ordering) and (order := self._order_to_keep(attempt, decision)):
            present = [name for name in order if name in attempt.state.combatants]
            decision = self._decide(attempt, step, command.in_order(present))
        if step.number == self.corrected:
            attempt.command = replace(step.command, **_differences(command, decision.command))
        attempt.take(decision)

    def _just_typed(self, step: Step, fields: Iterable[str]) -> bool:
        """Whether the correction itself gave one of these fields, which must then be refused outright."""
        if step.number != self.corrected:
            return False
        before = asdict(self.former) if self.former else {}
        return any(before.get(name) != asdict(step.command)[name] for name in fields)

    def _pass_turns(self, attempt: _Attempt, step: Step, turn_pass: TurnPass) -> None:
        if not turn_pass.round:  # newly typed, so it has no turn to reach again
            attempt.command = self._pass_once(attempt, step, turn_pass)
            return
        while not self.rounds.has_reached(attempt.state, turn_pass):
            self._pass_once(attempt, step, turn_pass)
        attempt.as_typed &= len(attempt.played) == 1

    def _pass_once(self, attempt: _Attempt, step: Step, turn_pass: TurnPass) -> Command:
        typed, borrowed = self.rounds.initiative(attempt.state, self.corrected)
        its_own_round = turn_pass.round in (0, attempt.state.round + 1)
        command = replace(
            turn_pass.in_order(turn_pass.order if its_own_round else ()), rolls=typed | turn_pass.rolls
        )
        # Only the pass that begins the round needs its initiative dice, so the others may leave them unused.
        decision = self._decide(attempt, step, command, borrowed, strict=its_own_round and not typed)
        if order := self._order_to_keep(attempt, decision):
            decision = self._decide(attempt, step, turn_pass.in_order(order))
        attempt.take(decision)
        return replace(turn_pass, round=decision.state.round, reached=decision.state.active)

    def _order_to_keep(self, attempt: _Attempt, decision: Decision) -> tuple[str, ...]:
        if order := self.rounds.upset_by(attempt.state, decision.state):
            if self.reorders:
                raise OrderUpset(decision.state.round)
            attempt.flags.append(Flag("order", *ORDER_KEPT.say(round=decision.state.round)))
            attempt.as_typed = False
        return order


def _differences(given: Command, decided: Command) -> dict[str, Any]:
    """What the decision filled in, such as the actor."""
    before = asdict(given)
    return {name: value for name, value in asdict(decided).items() if value != before[name]}


def _spare(step: Step, used: list[Roll]) -> tuple[Roll, ...]:
    """The engine's dice that are not needed now. Typed ones are safe on the command."""
    earlier = dict.fromkeys((*step.dice, *step.spare))
    return tuple(roll for roll in earlier if len(roll.faces) > roll.typed and roll not in used)
