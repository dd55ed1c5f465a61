"""From a line to its command, against the fight as it then stands."""

from events.base import Command
from fightlog.commands.line import logging_refusal
from fightlog.language import reader
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.abilities import require_known
from fightlog.language.naming.newcomers import require_distinct
from fightlog.queries.board import FightScene
from replay.timeline.timeline import Position, Timeline


def read(
    timeline: Timeline, head: Position, line: str | Command, *, is_typed: bool = True
) -> Command | reader.Query | None:
    """None for a blank line or a comment. A command, which only Fightlog itself sends, is taken as it is.

    Only a line that `is_typed`, and has not been played before, is refused a name that looks like another.
    """
    if isinstance(line, Command):
        return line
    scene = FightScene(timeline, head.number, head.state)
    with logging_refusal("reading", file=timeline.store.name, entry=head.number + 1):
        if not isinstance(command := reader.read(line, scene), Command):
            return command
        if is_typed:
            require_distinct(command, scene)
            require_known(command, scene)
        require_few_dice(command)
    return command
