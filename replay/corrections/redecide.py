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

Each step is handed the dice that it had, so nobody gets a second chance at a roll. A face that it no longer
needs is kept as a spare, and one that it now lacks is rolled by the engine.

A later command was typed for a fight that has since changed, so the rules may refuse it. If they refuse only
a part, such as a shield that is no longer free, the step goes ahead without that part and is flagged. If
they refuse it all, the step is set aside as a conflict: it has no events, but keeps its command and dice,
and is tried again by any later correction. Only the step that the GM has just typed must be legal.

Nothing is thrown away on the way, so that the reverse of a correction finds all that it needs. What the
command and dice can't hold goes into the step's `Memory`. `references/` follows the names and injuries that
a command refers to, and `rounds/` keeps every step in the turn that it was played in.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from core.engine.book import Rulebook
from core.engine.messages import RuleRefusal
from core.rules.corrections import AN_INJURY_GONE, INJURY_GONE, WITHOUT_THAT_PART
from events.base import Command, Ordering, Turn, TurnPass
from events.entry import Flag, Step, StepPair
from events.errors import Refusal
from events.facts import Cause
from replay.corrections.attempt import Attempt, Typing
from replay.corrections.references.namesakes import Namesakes
from replay.corrections.references.renaming import with_renamings_of
from replay.corrections.references.renumbering import Followed, Renumbering
from replay.corrections.rounds.passing import OrderUpset, Rounds
from replay.corrections.rounds.turns import opening_turn, played_on_from
from replay.dice.table import Table


class Redecision:
    """It carries the state and the count of the engine's draws along, from one step to the next."""

    def __init__(
        self,
        rulebook: Rulebook,
        table: Table,
        pairs: Sequence[StepPair],
        earlier: Callable[[], Iterable[Step]] | None,
        rules_of: Callable[[int], int],
        typing: Typing | None = None,
        *,
        until: Callable[[Step], bool] | None = None,
    ) -> None:
        """Each pair is a step as it stood, and as it is to be decided. `earlier` gives the steps before.

        `rules_of` gives the version of the rules that a step was first played under. No step is decided
        after the one that `until` is true of.
        """
        self._rules_of = rules_of
        self.table = table
        self._rulebook = rulebook
        self._typing = typing
        self._injuries = Renumbering(table.state, earlier)
        self._namesakes, self._first = Namesakes(), pairs[0][1].number
        self._rounds = Rounds(rulebook, table.state, pairs, reorders=bool(typing and typing.reorders))
        self._openings = played_on_from(pairs[1:])
        self._owed_turn: Turn | None = None  # that a step set aside was to reach, which the next one must
        decided = []
        for (was, _), step in zip(pairs, self._rounds.steps, strict=True):
            decided.append(self._again(was, step))
            if until and until(decided[-1]):
                break
        self.steps = self._rounds.finished(decided)

    def _again(self, was: Step | None, step: Step) -> Step:
        if was and step.number != self._first:
            self._namesakes.check(was, self.table.state.combatants)
        followed = self._injuries.followed(step, self.table.state.combatants)
        now = self._decided(followed)
        if was and now.number in self._openings:
            self._owed_turn = opening_turn(was, self.table.state) or self._owed_turn
        self._namesakes.follow(was, self.table.state.combatants)
        self._injuries.follow(with_renamings_of(now, was), now)
        return now

    def _decided(self, followed: Followed) -> Step:
        step = followed.step
        turn, self._owed_turn = step.memory.typed_in or self._owed_turn, None
        typing = self._typing if self._typing and self._typing.step == step.number else None
        if typing and not (step.dropped or followed.playable):
            raise INJURY_GONE("Name another with `injury=`.")
        # A turn is of one fight, so it is not owed past the next one's start, even if that is set aside.
        owed = None if step.command.fight_role == "starts" else turn
        if step.dropped or not followed.playable:
            self._owed_turn = owed
            return self._set_aside(step) if step.dropped else self._set_aside(step, *INJURY_GONE.say())
        attempt = Attempt(self._rulebook, self.table, step, typing)
        try:
            if isinstance(step.command, TurnPass):
                self._rounds.pass_turns(attempt, step.command)
            else:
                if turn:
                    self._rounds.catch_up(attempt, turn)
                self._carry_out(attempt, followed.playable, followed.short_of)
        except Refusal as refusal:
            if typing or isinstance(refusal, OrderUpset):
                raise
            # What follows a pass was typed in a later turn.
            self._owed_turn = None if isinstance(step.command, TurnPass) else owed
            reason = refusal.reason if isinstance(refusal, RuleRefusal) else (str(refusal),)
            return self._set_aside(step, *reason)
        self.table = attempt.table
        return self._rounds.settle(attempt)

    def _set_aside(self, step: Step, conflict: str = "", cause: Cause | None = None) -> Step:
        """The step with no events, as a conflict or because it was dropped."""
        idle = Attempt(self._rulebook, self.table, step).outcome()
        return replace(idle, conflict=conflict, cause=cause, dropped=step.dropped)

    def _carry_out(self, attempt: Attempt, command: Command, short_of: Iterable[str]) -> None:
        attempt.as_typed &= command == attempt.step.command
        attempt.played_under = self._rules_of(attempt.step.number)
        for key in short_of:
            attempt.flags.append(Flag("defence", *WITHOUT_THAT_PART.say(why=AN_INJURY_GONE(key=key))))
        while True:
            try:
                return self._decide(attempt, command)
            except RuleRefusal as refusal:
                adjusted = replace(command, **refusal.retry_fields)
                if adjusted == command or attempt.has_just_typed(refusal.retry_fields):
                    raise
                command, attempt.as_typed = adjusted, False
                attempt.flags.append(Flag("defence", *WITHOUT_THAT_PART.say(why=refusal)))

    def _decide(self, attempt: Attempt, command: Command) -> None:
        if isinstance(command, Ordering) and command.fight_role == "starts":
            self._rounds.start(attempt, command)
            return
        decision = attempt.decide(command, attempt.own_dice())
        if attempt.typing:
            attempt.command = replace(attempt.command, **_differences(command, decision.command))
        attempt.take(decision)


def _differences(given: Command, decided: Command) -> dict[str, Any]:
    """What the decision filled in, such as the actor."""
    before = asdict(given)
    return {name: value for name, value in asdict(decided).items() if value != before[name]}
