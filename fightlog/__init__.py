"""Fightlog: an event-sourced combat tracker. Only these names are public, and those of `fightlog.events`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from events.errors import FightlogError, FileProblem, Refusal
    from fightlog.fight import Fight
    from fightlog.results import Reply
    from projections.board.status import CombatantStatus, Status
    from projections.passages import Passage

__all__ = [
    "CombatantStatus",
    "Fight",
    "FightlogError",
    "FileProblem",
    "Passage",
    "Refusal",
    "Reply",
    "Status",
]

_MODULES = (
    "events.errors",
    "projections.board.status",
    "projections.passages",
    "fightlog.results",
    "fightlog.fight",
)


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that each command of the program loads only what it needs."""
    for module in map(import_module, _MODULES if name in __all__ else ()):
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'fightlog' has no attribute {name!r}")
