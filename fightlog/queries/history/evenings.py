"""An evening's play: what came after an entry, or after the last long break."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from events.entry import Entry
from events.errors import Refusal
from events.storage.store import batches
from fightlog.language.naming.selections import entry_named
from fightlog.queries.board import current_scene
from fightlog.queries.numbering import players_log
from replay.timeline.timeline import Timeline

BREAK = timedelta(hours=6)


class Evening(NamedTuple):
    since: str = ""  # an entry or a passage; or else it is tonight

    def follows(self, timeline: Timeline, at: int, *, players: bool = False) -> int:
        """The last entry before it. For the players, a break is one between two passages."""
        if not self.since and players:
            told = sorted((each.entry for each in players_log(timeline).after(at)), reverse=True)
            return _before_the_break(map(timeline.log.entry, told))
        if not self.since:
            return _before_the_break(_backwards(timeline, at))
        if (entry := timeline.require(entry_named(self.since, current_scene(timeline)))) == at:
            raise Refusal(f"Nothing has happened since entry {at}, which is the latest.")
        return entry


# A fight's number, its name, `last` or `2-3`; None or `all` is the whole file.
Which = int | str | Evening | None


def _backwards(timeline: Timeline, at: int) -> Iterator[Entry]:
    for first, last in reversed(list(batches(1, at))):
        yield from reversed(list(timeline.log.entries(first, last)))


def _before_the_break(latest_first: Iterable[Entry]) -> int:
    for later, earlier in pairwise(latest_first):
        if datetime.fromisoformat(later.time) - datetime.fromisoformat(earlier.time) >= BREAK:
            return earlier.number
    return 0
