"""The d100s that the players saw rolled, and how likely such a run is."""

from collections.abc import Iterator, Sequence
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from core.basics.options import is_friend
from events.base import RollEvent
from events.combat.attacks import AttackResolved
from events.entry import Step
from events.text import counted
from projections.audit.outcomes import is_the_partys_roll
from projections.passages import Moment
from projections.players.sight import is_known, is_seen
from projections.players.turns import passes_the_turn
from projections.statistics import FAIR_FACE

_SIDES = 100
_MOST_COUNTED_EXACTLY = 100  # rolls; for more, the normal curve is as good


class SeenRoll(NamedTuple):
    is_typed: bool
    who: str = ""  # of the party; a foe's has neither this nor a face
    face: int = 0  # the first


class Run(Struct, frozen=True):
    who: str  # empty for the whole party
    typed: bool
    rolls: int
    mean: float
    chance: float  # that fair dice are at least so far from 50.5, either way

    def __str__(self) -> str:
        whose = f"{self.who or 'The party'}, {'typed' if self.typed else 'by the engine'}"
        if self.chance < 1e-6:
            often = "less than 1 time in a million"
        elif self.chance > 0.5:
            often = "more often than not"
        else:
            often = f"about 1 time in {_rounded(1 / self.chance)}"
        return (
            f"{whose}: {counted(self.rolls, 'roll')}, mean {self.mean:.1f}. Fair dice stray so far {often}."
        )


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}"


def seen_rolls(step: Step, moment: Moment) -> tuple[SeenRoll, ...]:
    """`moment` is the players' own of that step. A pass is left out, since theirs may stand for several."""
    if not step.dice or passes_the_turn(step):
        return ()
    state, found = moment.state, []
    for event in moment.step.events:
        # An area attack's roll is kept with its first target, who may be hidden.
        if not isinstance(event, RollEvent) or (isinstance(event, AttackResolved) and event.area):
            continue
        roll = next((each for each in step.dice if each.slot == event.sum.slot), None)
        if not roll or roll.sides != _SIDES:
            continue
        is_typed = bool(roll.typed) or roll.total is not None
        if is_known(state, event.name):
            found += (
                [SeenRoll(is_typed, event.name, roll.faces[0])]
                if roll.faces and is_the_partys_roll(state, event)
                else []
            )
        elif not (is_seen(state, event.name) and is_friend(state, state.combatants[event.name])):
            found.append(SeenRoll(is_typed))
    return tuple(found)


def runs(rolls: Sequence[SeenRoll]) -> Iterator[Run]:
    """The party's, typed and engine apart, and then each one's own if there are several."""
    for typed in (True, False):
        own = [each for each in rolls if each.who and each.is_typed == typed]
        names = sorted({each.who for each in own})
        for name in ("", *(names if names[1:] else ())) if own else ():
            faces = [each.face for each in own if name in ("", each.who)]
            yield Run(name, typed, len(faces), sum(faces) / len(faces), chance_of(len(faces), sum(faces)))


def chance_of(count: int, total: int) -> float:
    """That so many fair d100s add up to something at least this far from their mean."""
    distance = abs(total - count * FAIR_FACE)
    if count > _MOST_COUNTED_EXACTLY:
        spread = sqrt(count * (_SIDES**2 - 1) / 12)
        return min(1.0, 2 * NormalDist(0, spread).cdf(0.5 - distance))
    low = round(count * FAIR_FACE - distance)
    ways: int = sum(
        (-1) ** over * comb(count, over) * comb(low - over * _SIDES, count)
        for over in range((low - count) // _SIDES + 1)
    )
    outcomes: int = _SIDES**count
    return min(1.0, 2 * ways / outcomes)
