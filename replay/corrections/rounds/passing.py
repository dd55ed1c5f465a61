"""Starting fights and passing turns again, so that every step stays in the turn that it was played in.

If someone who had died is now alive, one pass no longer reaches the same combatant, and every later step
would be out of turn. So a pass remembers the turn that it reached, and is repeated, or skipped, to reach that
turn again. If that turn is gone, it goes on to the next, but never into a round after the fight's last.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.decision import Decision
from core.engine.dice import typed_dice
from core.engine.state import State
from core.rules.corrections import ORDER_KEPT
from events.base import Command, Ordering, Turn, TurnPass
from events.combat.order import followed_by, places
from events.dice import ENGINE_ROLLS, Roll
from events.entry import Flag, Step, StepPair
from events.errors import Refusal
from replay.corrections.attempt import Attempt
from replay.corrections.rounds.dice import RoundDice, without_usual_round
from replay.corrections.rounds.fights import fights_of, last_rounds
from replay.corrections.rounds.orders import PlayedOrders
from replay.corrections.rounds.turns import PassesInARow, has_reached, with_turns


class OrderUpset(Refusal):
    def __init__(self, round_number: int) -> None:
        super().__init__(
            f"That would change the order of round {round_number}, which has been played.\n"
            "`order NAME…` changes it from the next round."
        )


class Rounds:
    def __init__(
        self, rulebook: Rulebook, state: State, pairs: Sequence[StepPair], *, reorders: bool
    ) -> None:
        self.steps = list(with_turns(state, pairs))  # ready to be decided
        # The passes that have once missed their turn, which go on remembering who came after it.
        self._displaced = {step.number for _, step in pairs if step.memory.successors is not None}
        self._fights = fights = fights_of(state, pairs)
        self._orders = PlayedOrders(pairs, fights)
        self._dice = RoundDice(self.steps, fights)
        self._last_rounds = last_rounds(self.steps)
        self._reorders = reorders
        self._plain_pass = next(verb for verb in rulebook.verbs if issubclass(verb, TurnPass))()
        self._in_a_row = PassesInARow(pairs, type(self._plain_pass))

    def start(self, attempt: Attempt, command: Ordering) -> None:
        attempt.take(self._in_played_order(attempt, command, self._decide(attempt, command, 1), 1), 1)

    def pass_turns(self, attempt: Attempt, turn_pass: TurnPass) -> None:
        if not turn_pass.round:  # newly typed, so it has no turn to reach again
            turn_pass = turn_pass.made_in(attempt.table.state.active)
            self._pass_once(attempt, turn_pass)
            attempt.command = turn_pass.reaching(attempt.table.state.turn)
            return
        if attempt.typing:
            attempt.command = turn_pass = turn_pass.made_in(attempt.table.state.active)
            self._refuse_to_move_a_played_turn(attempt, turn_pass, attempt.typing.former)
        is_due = turn_pass.is_due(attempt.table.state.turn)
        while is_due or not self._is_far_enough(attempt, turn_pass):
            is_due = False
            round_before = attempt.table.state.round
            if not self._pass_once(attempt, turn_pass.passing_on() if attempt.played else turn_pass):
                break
            state = attempt.table.state
            has_begun_its_round = round_before < state.round == turn_pass.round
            if has_begun_its_round and self._orders.is_rearranged(attempt.step, state):
                attempt.command = turn_pass = turn_pass.reaching(state.turn)
        attempt.as_typed &= len(attempt.played) == 1
        state = attempt.table.state
        if state.turn == turn_pass.turn and attempt.step.number not in self._displaced:
            attempt.memory = replace(attempt.memory, successors=None)

    def _is_far_enough(self, attempt: Attempt, turn_pass: TurnPass) -> bool:
        state = attempt.table.state
        is_there = has_reached(state, turn_pass.turn, attempt.memory.successors)
        return is_there or self._in_a_row.is_yet_to_reach(attempt.step, state)

    def _refuse_to_move_a_played_turn(
        self, attempt: Attempt, turn_pass: TurnPass, former: Command | None
    ) -> None:
        """A pass that puts its own turn off settles the order, once a later one has come back to it."""
        state = attempt.table.state
        now, fight = state.turn, self._fights[attempt.step.number]
        if not (isinstance(former, TurnPass) and former.is_due(now) and turn_pass.is_due(now)):
            return
        later = (step for step in self.steps[1:] if self._fights[step.number] == fight and not step.dropped)
        is_played = any(isinstance(step.command, TurnPass) and step.command.turn == now for step in later)
        if is_played and former.in_order(()) != turn_pass.in_order(()):
            raise OrderUpset(now.round)

    def catch_up(self, attempt: Attempt, turn: Turn) -> None:
        """Pass on to the turn that a step was typed in."""
        typing, attempt.typing = attempt.typing, None  # what the GM has typed is not for these passes
        turn_pass = self._plain_pass.reaching(turn)
        while attempt.table.state.round and not has_reached(attempt.table.state, turn):
            if not self._pass_once(attempt, turn_pass):
                break
            attempt.as_typed, attempt.memory = False, replace(attempt.memory, typed_in=turn)
        attempt.typing = typing

    def _pass_once(self, attempt: Attempt, turn_pass: TurnPass) -> bool:
        """False if it would add a round to a fight that has ended."""
        now = attempt.table.state.round
        # Which round's dice it needs is known only once it has been tried.
        guess = now + (turn_pass.round != now)
        command, decision = self._try_pass(attempt, turn_pass, guess, strict=False)
        reached = decision.state.round
        last_round = max(turn_pass.round, self._last_rounds.get(attempt.step.number, reached))
        if turn_pass.round and reached > last_round:
            return False
        if reached != guess or attempt.typing:
            # One of several passes may leave the typed dice to another.
            strict = not turn_pass.round or now < reached == turn_pass.round
            command, decision = self._try_pass(attempt, turn_pass, reached, strict=strict)
        if reached > now:
            decision = self._in_played_order(attempt, command, decision, reached)
        attempt.take(decision, reached)
        return True

    def _try_pass(
        self, attempt: Attempt, turn_pass: TurnPass, into: int, *, strict: bool
    ) -> tuple[TurnPass, Decision]:
        """What was typed on a pass is for the round that it reached, and no earlier one."""
        order = turn_pass.order if turn_pass.round in (0, into) else ()
        command = replace(turn_pass.in_order(order), rolls=turn_pass.rolls if into >= turn_pass.round else {})
        return command, self._decide(attempt, command, into, strict=strict)

    def _decide(
        self, attempt: Attempt, command: Command, round_number: int, *, strict: bool = True
    ) -> Decision:
        offered = self._dice.offered(attempt.step, attempt.table.state.round, round_number)
        offered += attempt.rolled_in_vain
        borrowed = _typed_elsewhere(command, offered)
        command = replace(command, rolls=borrowed | command.rolls) if borrowed else command
        return attempt.decide(command, offered + attempt.own_dice(), strict=strict, borrowed=borrowed)

    def _in_played_order(
        self, attempt: Attempt, command: Ordering, decision: Decision, number: int
    ) -> Decision:
        if not (order := self._orders.upset_by(attempt.step, decision.state)):
            return decision
        if self._reorders and (attempt.typing or not self._orders.was_kept(attempt.step, decision.state)):
            raise OrderUpset(number)
        attempt.flags.append(Flag("order", *ORDER_KEPT.say(round=number)))
        attempt.as_typed = False
        attempt.rolled_in_vain += [replace(roll, round=roll.round or number) for roll in decision.dice.used]
        attempt.table = attempt.table.with_dice_used(decision)
        listed = followed_by(decision.state.order, attempt.table.state.next_order)
        present = [name for name, nth in places(followed_by(order, listed)) if nth < listed.count(name)]
        return self._decide(attempt, replace(command.in_order(present), rolls=command.rolls), number)

    def settle(self, attempt: Attempt) -> Step:
        """The outcome of an attempt that was legal. Its dice are no longer on offer."""
        self._dice.take(attempt.step, attempt.rolled_in_vain)
        self._dice.hold(attempt.step, attempt.rolled_in_vain)
        self._dice.take(attempt.step, attempt.dice)
        return without_usual_round(attempt.outcome())

    def finished(self, steps: Sequence[Step]) -> list[Step]:
        """Every step as decided again, with the dice and orders that it is to keep for later."""
        return self._orders.remembered_by(self._dice.kept_aside_by(steps))


def _typed_elsewhere(command: Command, offered: Sequence[Roll]) -> dict[str, tuple[int, ...]]:
    """The faces that were typed for this round on another pass."""
    own = {slot.casefold() for slot in typed_dice(command)}
    first = {roll.die.slot: roll for roll in reversed(offered) if roll.die}
    return {
        slot: roll.faces[: roll.typed]
        for slot, roll in first.items()
        if roll.typed and ENGINE_ROLLS not in roll.faces
        if own.isdisjoint((roll.slot.casefold(), slot.casefold()))
    }
