"""The choices in which tactics differ: whom to attack, how much to parry, and whether to defend."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.basics.figures import ARMOUR_PER_TIER, armour_tier
from core.engine.dice import Dice
from core.engine.state import Combatant
from core.forecast.situation import stands
from core.machines.stun import STUN_EFFECTS


class Tactics(NamedTuple):
    target: Callable[[Sequence[Combatant], Dice], Combatant]  # of the foes who stand
    # The share of its OB that it gives up before attacking, given all of its side.
    parry: Callable[[Combatant, Sequence[Combatant]], float]
    defends: bool  # it meets a blow with its pool and shield, and parries whenever it can't attack


def _anyone(foes: Sequence[Combatant], dice: Dice) -> Combatant:
    return foes[dice.draw(len(foes)) - 1]


def _the_easier_of_two(foes: Sequence[Combatant], dice: Dice) -> Combatant:
    """Two at random stand for those within reach. With a free choice, a whole mob would fall on one hero."""
    count = len(foes)
    first, second = foes[dice.draw(count) - 1], foes[dice.draw(count) - 1]
    return first if first is second or _hardness(first) <= _hardness(second) else second


def _hardness(foe: Combatant) -> int:
    """A guess at the total that would drop it."""
    protection = foe.figures.db + foe.pool + ARMOUR_PER_TIER * armour_tier(foe)
    return foe.hp + protection - STUN_EFFECTS[foe.stun].melee_bonus


def _never(who: Combatant, side: Sequence[Combatant]) -> float:
    return 0


def _when_badly_hurt(who: Combatant, side: Sequence[Combatant]) -> float:
    """Alone, a parry only puts the end off. With friends, it buys them time."""
    return 0.5 if who.health in ("wounded", "grave") and sum(map(stands, side)) > 1 else 0


TACTICS = {
    "simple": Tactics(_anyone, _never, defends=False),
    "careful": Tactics(_the_easier_of_two, _when_badly_hurt, defends=True),
}
