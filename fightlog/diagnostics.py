"""Diagnostics under `--verbose`. They are never the record of the fight."""

import sys
from typing import Any

_logger: Any = None


def enable() -> None:
    import structlog  # slow to import, so only when asked for

    global _logger
    _logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        processors=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.LogfmtRenderer(key_order=["timestamp", "event"]),
        ],
    )


def note(event: str, **facts: object) -> None:
    if _logger:
        _logger.debug(event, **facts)
