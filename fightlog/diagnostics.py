"""Diagnostics under `--verbose`, one logfmt line for each thing that happens.

People paste these lines into bug reports, so they must never hold a seed or the GM's token. Pass only
numbers, verbs, route patterns and file names. Never pass a typed line, a URL or the text of a refusal,
which may quote what was typed.
"""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from structlog.typing import FilteringBoundLogger

_logger: "FilteringBoundLogger | None" = None


def enable() -> None:
    import structlog  # slow to import, so only when asked for

    global _logger
    _logger = structlog.wrap_logger(
        structlog.WriteLogger(sys.stderr),
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.LogfmtRenderer(
                key_order=["timestamp", "event", "request", "file", "entry"],
                drop_missing=True,
                bool_as_flag=False,
            ),
        ],
    )


def log(event: str, **values: object) -> None:
    if _logger:
        _logger.debug(event, **values)


def context(**values: object) -> AbstractContextManager[None]:
    """Add these values to every line logged inside the block, in this thread or task."""
    if not _logger:
        return nullcontext()
    from structlog.contextvars import bound_contextvars

    return bound_contextvars(**values)
