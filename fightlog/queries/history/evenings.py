"""An evening's play: what came after an entry, or after the last long break."""

from datetime import datetime, timedelta
from typing import NamedTuple

from events.errors import Refusal
from fightlog.language.naming.selections import entry_named
from fightlog.queries.board import current_scene
from replay.timeline.timeline import Timeline

BREAK = timedelta(hours=6)
_BATCH = 500


class Evening(NamedTuple):
    since: str = ""  # an entry or a passage; or else it is tonight

    def follows(self, timeline: Timeline, at: int) -> int:
        """The last entry before it."""
        if not self.since:
            return _last_break(timeline, at)
        if (entry := timeline.require(entry_named(self.since, current_scene(timeline)))) == at:
            raise Refusal(f"Nothing has happened since entry {at}, which is the latest.")
        return entry


# A fight's number, its name, `last` or `2-3`; None or `all` is the whole file.
Which = int | str | Evening | None


def _last_break(timeline: Timeline, at: int) -> int:
    later = None
    for last in range(at, 0, -_BATCH):
        for entry in reversed(list(timeline.log.entries(max(1, last - _BATCH + 1), last))):
            time = datetime.fromisoformat(entry.time)
            if later and later - time >= BREAK:
                return entry.number
            later = time
    return 0
