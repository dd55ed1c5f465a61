"""The work behind the methods of `Fight`. Nothing else imports this package."""

from importlib import import_module
from typing import TYPE_CHECKING

_FOLDERS = {
    **dict.fromkeys(("campaign", "comparison", "explanations", "log", "playback", "rounds"), ".looking_back"),
    **dict.fromkeys(("following", "players_log"), ".looking_back"),
    "seating": ".seats",
    **dict.fromkeys(("forecast", "forecaster", "reviewing", "showing"), ".forecasts"),
    **dict.fromkeys(("disputes", "equipment", "excerpts", "forms", "parried", "screen"), ".table"),
}
__all__ = [
    "board",
    "campaign",
    "commands",
    "comparison",
    "dialogue",
    "disputes",
    "equipment",
    "excerpts",
    "explanations",
    "files",
    "following",
    "forecast",
    "forecaster",
    "forms",
    "history",
    "log",
    "own_tables",
    "parried",
    "playback",
    "players",
    "players_log",
    "queries",
    "recovery",
    "reviewing",
    "rounds",
    "screen",
    "seating",
    "setup",
    "showing",
    "watch",
]

if TYPE_CHECKING:
    from fightlog.service import (
        board,
        commands,
        dialogue,
        files,
        history,
        own_tables,
        players,
        queries,
        recovery,
        setup,
        watch,
    )
    from fightlog.service.forecasts import forecast, forecaster, reviewing, showing
    from fightlog.service.looking_back import (
        campaign,
        comparison,
        explanations,
        following,
        log,
        playback,
        players_log,
        rounds,
    )
    from fightlog.service.seats import seating
    from fightlog.service.table import disputes, equipment, excerpts, forms, parried, screen
else:

    def __getattr__(name: str) -> object:
        """Import a module on first use, since imports take most of a short command's time."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{_FOLDERS.get(name, '')}.{name}", __name__)
