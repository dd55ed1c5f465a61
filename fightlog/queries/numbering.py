"""The entries that `p120` and `last` stand for."""

import weakref

from events.challenges import Challenge, Ruling
from events.errors import Refusal
from events.history import Insert
from fightlog.queries.players_log import PlayersLog
from replay.timeline.timeline import Timeline
from replay.timeline.undo import lines_back

_LOGS = weakref.WeakKeyDictionary[Timeline, PlayersLog]()


def players_log(timeline: Timeline) -> PlayersLog:
    """One for each open file, since the first look at it reads all of the log."""
    if timeline not in _LOGS:
        _LOGS[timeline] = PlayersLog(weakref.proxy(timeline))
    return _LOGS[timeline]


def last_line(timeline: Timeline, at: int) -> list[int]:
    """The steps of the latest line of play that is still in the fight. Inserted play is play too."""
    for line in lines_back(timeline.log, at):
        entries = [
            each
            for each in map(timeline.log.entry, line)
            if not each.is_history or isinstance(each.command, Insert)
        ]
        played = {each.number for each in entries if not isinstance(each.command, Challenge | Ruling)}
        steps = timeline.in_force(at, including=min(played)).steps() if played else ()
        if found := [step.number for step in steps if step.number in played and not step.dropped]:
            return found
    raise Refusal("Nothing has been played yet, so there is no last line.")
