"""The health machine.

Health moves one level at a time, so that a blow from healthy to grave passes through each state
between. Only a Fate point leads out of `dead`.
"""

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
# Each level begins at or under so many quarters of the most hit points.
QUARTERS_LEFT: dict[Health, int] = {"down": 0, "grave": 1, "wounded": 2, "hurt": 3}
HEALTH_PENALTY: dict[Health, int] = {
    "healthy": 0,
    "hurt": -10,
    "wounded": -20,
    "grave": -30,
    "down": -30,
    "dead": -30,
}


def level_for(hp: int, max_hp: int, *, hits_kill: bool) -> Health:
    """The level that these hit points call for. They are compared in quarters, so that nothing is rounded."""
    if hits_kill and hp < -max_hp:
        return "dead"
    for level, quarters in QUARTERS_LEFT.items():
        if 4 * hp <= quarters * max_hp:
            return level
    return "healthy"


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
