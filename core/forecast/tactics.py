"""The choices in which tactics differ: whom to attack, how much to parry, and whether to defend or cast.

The careful ones were chosen by playing mirror matches against the simple ones.
"""

from collections.abc import Callable

from msgspec import Struct

from core.basics.figures import standing_penalty
from core.engine.dice import Dice
from core.engine.state import Combatant, State
from core.forecast.sides import Side
from core.machines.stun import STUN_EFFECTS

_HELPLESS = 30  # how much less of a danger a stunned foe is taken to be, in OB
# How much better than one's own attack a foe's must be, for a parry to pay.
_OUTMATCHED_ALONE, _OUTMATCHED = 20, 40


class Tactics(Struct, frozen=True):
    target: Callable[[State, list[Combatant], Side, Dice], Combatant]  # among these of that side
    parry: Callable[[State, Combatant, Side, Combatant, Side], int]  # the OB to give up against that foe
    defends: bool  # it meets a blow with its pool and shield, and parries whenever it makes no attack
    uses_abilities: bool
    uses_the_ground: bool  # it charges, flanks, holds a door and falls back to shoot


def _anyone(state: State, foes: list[Combatant], side: Side, dice: Dice) -> Combatant:
    return foes[dice.draw(len(foes)) - 1]


def _the_most_dangerous(state: State, foes: list[Combatant], side: Side, dice: Dice) -> Combatant:
    """Wounds blunt a foe, so this does better than finishing off the weak. Chance settles a tie."""
    first = dice.draw(len(foes)) - 1
    if len(foes) == 1:
        return foes[0]
    chosen, most = foes[first], None
    for foe in foes[first:] + foes[:first]:
        danger = side.ob[foe.name] + standing_penalty(state, foe) - foe.pool
        if foe.stun != "none" and not STUN_EFFECTS[foe.stun].may_act:
            danger -= _HELPLESS
        if most is None or danger > most:
            chosen, most = foe, danger
    return chosen


def _never(state: State, who: Combatant, own: Side, foe: Combatant, other: Side) -> int:
    return 0


def _when_outmatched(state: State, who: Combatant, own: Side, foe: Combatant, other: Side) -> int:
    """A parry takes as much off its own attack as off the foe's, so it pays only for whoever hits less."""
    if len(own.standing) > len(other.standing) or foe.stun != "none":
        return 0
    wounds = standing_penalty(state, foe) - standing_penalty(state, who)
    theirs = other.ob[foe.name] - own.db[who.name] + wounds
    ours = own.ob[who.name] - other.db[foe.name] - wounds
    return theirs if theirs - ours >= (_OUTMATCHED if own.standing[1:] else _OUTMATCHED_ALONE) else 0


TACTICS = {
    "simple": Tactics(_anyone, _never, defends=False, uses_abilities=False, uses_the_ground=False),
    "careful": Tactics(
        _the_most_dangerous, _when_outmatched, defends=True, uses_abilities=True, uses_the_ground=True
    ),
}
