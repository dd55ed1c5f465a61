"""Fightlog: an event-sourced combat tracker. Only these names are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from events.errors import FightlogError, FileProblem, Refusal
    from fightlog.fight import Fight
    from fightlog.service.reply import Reply
    from projections.board.status import CombatantStatus, Status

__all__ = ["CombatantStatus", "Fight", "FightlogError", "FileProblem", "Refusal", "Reply", "Status"]

_HOMES = ("events.errors", "projections.board.status", "fightlog.fight")


def __getattr__(name: str) -> object:
    """They are loaded on first use, so that the program chooses what it loads and when."""
    for home in map(import_module, _HOMES if name in __all__ else ()):
        if hasattr(home, name):
            return getattr(home, name)
    raise AttributeError(f"module 'fightlog' has no attribute {name!r}")
