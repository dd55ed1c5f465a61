"""The work behind the methods of `Fight`. Nothing else imports this package."""

from importlib import import_module
from typing import TYPE_CHECKING

_LOOKING_BACK = ("campaign", "comparison", "explanations", "log", "rounds")
__all__ = [
    "board",
    "campaign",
    "commands",
    "comparison",
    "dialogue",
    "explanations",
    "files",
    "history",
    "log",
    "players",
    "queries",
    "rounds",
    "setup",
]

if TYPE_CHECKING:
    from fightlog.service import board, commands, dialogue, files, history, players, queries, setup
    from fightlog.service.looking_back import campaign, comparison, explanations, log, rounds
else:

    def __getattr__(name: str) -> object:
        """Import a module on first use, since imports take most of a short command's time."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f".looking_back.{name}" if name in _LOOKING_BACK else f".{name}", __name__)
