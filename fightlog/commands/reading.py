"""From a line to its command, against the fight as it then stands."""

from core.rules.setup.earlier import as_it_was_meant
from events.base import Command
from fightlog.commands.line import logging_refusal
from fightlog.commands.request import PROGRAM, Sender
from fightlog.language import reader
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.newcomers import require_distinct
from fightlog.queries.board import FightScene
from replay.timeline.timeline import Position, Timeline


def read(
    timeline: Timeline, head: Position, line: str | Command, sender: Sender = PROGRAM
) -> Command | reader.Query | None:
    """None for a blank line or a comment. A command, which only Fightlog itself sends, is taken as it is."""
    if isinstance(line, Command):
        return line
    scene = FightScene(timeline, head.number, head.state)
    with logging_refusal("reading", file=timeline.store.name, entry=head.number + 1):
        if not isinstance(command := reader.read(line, scene), Command):
            return command
        if not sender.is_an_export:
            require_distinct(command, scene)
        require_few_dice(command)
    return as_it_was_meant(head.state, command) if sender.is_released else command
