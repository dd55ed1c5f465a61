"""The health machine.

Health moves one level at a time, so that a blow from healthy to grave passes through each state
between. Only a Fate point leads out of `dead`.
"""

from collections.abc import Callable
from functools import cache
from typing import get_args

from core.machines.machine import IllegalTransition, Machine
from events.conditions.health import Health

MACHINE: Machine[Health] = Machine(
    (
        ("worsen", ("healthy",), "hurt"),
        ("worsen", ("hurt",), "wounded"),
        ("worsen", ("wounded",), "grave"),
        ("worsen", ("grave",), "down"),
        ("improve", ("down",), "grave"),
        ("improve", ("grave",), "wounded"),
        ("improve", ("wounded",), "hurt"),
        ("improve", ("hurt",), "healthy"),
        ("die", ("healthy", "hurt", "wounded", "grave", "down"), "dead"),
        ("spend fate", ("dead",), "down"),
    )
)

LEVELS: tuple[Health, ...] = get_args(Health)  # best first


def level_for(hp: int, max_hp: int, begins_at: Callable[[Health], int]) -> Health:
    """The worst of the living levels that these hit points have reached.

    Each begins at a percentage of the most hit points. Both are scaled, so nothing is rounded.
    """
    reached = LEVELS[0]
    for level in LEVELS[1:-1]:
        if 100 * hp > begins_at(level) * max_hp:
            break
        reached = level
    return reached


def _trigger_towards(level: Health, goal: Health) -> str:
    if goal == "dead":
        return "die"
    return "worsen" if LEVELS.index(goal) > LEVELS.index(level) else "improve"


@cache
def move(level: Health, goal: Health, by_fate: bool = False) -> Health:
    """Fire the triggers that lead from one level to another."""
    if level == goal:
        raise IllegalTransition(f"There is no way from {level} to itself.")
    if by_fate:
        level = MACHINE.after(level, "spend fate")
    while level != goal:
        level = MACHINE.after(level, _trigger_towards(level, goal))
    return level
