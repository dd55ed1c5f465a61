"""The dice that are rolled as turns pass, such as initiative.

A correction can change which step begins a round or a turn. So these dice belong to their round, and go to
whichever step now needs them. Those that none needs stay spare with the step that had them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.dice import Roll
from events.entry import Step
from replay.corrections.dice import is_used, unused
from replay.corrections.rounds.fights import Round


def with_rounds(step: Step) -> Step:
    """The step with the round on each die in use that is for one. A spare die has it already."""
    if not (step.dice and (usual := step.usual_round)):
        return step
    return replace(step, dice=tuple(replace(roll, round=roll.round or usual) for roll in step.dice))


def without_usual_round(step: Step) -> Step:
    if not (step.dice and (usual := step.usual_round)):
        return step
    return replace(step, dice=tuple(replace(r, round=0) if r.round == usual else r for r in step.dice))


class _Held(NamedTuple):
    is_spare: bool
    step: int
    roll: Roll


class RoundDice:
    def __init__(self, steps: Sequence[Step], fights: Mapping[int, int]) -> None:
        self._fights = fights
        self._rolls: dict[Round, list[_Held]] = defaultdict(list)
        for step in steps:
            self.hold(step, step.dice, spare=step.dropped or not step.usual_round)
            self.hold(step, step.spare)

    def hold(self, step: Step, rolls: Iterable[Roll], *, spare: bool = True) -> None:
        for roll in rolls:
            if roll.round:
                self._rolls[self._fights[step.number], roll.round].append(_Held(spare, step.number, roll))

    def offered(self, step: Step, now: int, into: int) -> list[Roll]:
        """To a pass: the saves of the round that it is made in, and the other dice of the one it reaches.

        Those in use come before the spare ones, and a step's own before another's.
        """
        fight = self._fights[step.number]
        held = [each for each in self._rolls[fight, now] if each.roll.is_a_save]
        held += (each for each in self._rolls[fight, into] if not each.roll.is_a_save)
        return [
            roll if holder == step.number or not roll.die else replace(roll, slot=roll.die.slot)
            for _, holder, roll in sorted(held, key=lambda each: (each.is_spare, each.step != step.number))
            if holder == step.number or roll.die
        ]

    def take(self, step: Step, rolls: Iterable[Roll]) -> None:
        for roll in rolls:
            held = self._rolls[self._fights[step.number], roll.round]
            used = [each for each in held if is_used(each.roll, roll)]
            own = [each for each in used if each.step == step.number]
            taken = own or [each for each in used if each.roll.die]
            held[:] = [each for each in held if each not in taken]

    def kept_aside_by(self, steps: Sequence[Step]) -> list[Step]:
        """The steps as decided again, each with the dice that it held and no step has taken."""
        left: dict[int, list[Roll]] = defaultdict(list)
        for held in self._rolls.values():
            for _, holder, roll in held:
                left[holder].append(roll)
        return [
            replace(step, spare=step.spare + unused(left[step.number], ())) if step.number in left else step
            for step in steps
        ]
