"""The health machine.

Health moves one level at a time, so that a blow from healthy to grave passes through each state
between. Only a Fate point leads out of `dead`.
"""

from collections.abc import Iterable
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


def level_for(hp: int, max_hp: int, thresholds: Iterable[tuple[Health, int]]) -> Health:
    """The worst level that these hit points have reached.

    Each of the `thresholds`, the mildest first, is a percentage of the most hit points.
    """
    reached: Health = "healthy"
    for level, percentage in thresholds:
        if 100 * hp > percentage * max_hp:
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
