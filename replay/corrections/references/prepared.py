"""Carrying a prepared kind's corrected name, or its encounter's, over into the steps that name it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.base import Command
from events.entry import Step


def following_prepared(later: Iterable[Step], former: Command, command: Command) -> Iterator[Step]:
    """It holds until a later step prepares another under the old names."""
    old, new = former.prepares(), command.prepares()
    for step in later:
        if step.events and step.command.prepares() == old:
            old = None
        yield replace(step, command=step.command.following(old, new)) if old and new else step
