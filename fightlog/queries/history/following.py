"""Following a fight: each call gives what has happened since the last."""

import time
from collections.abc import Callable, Iterator

from events.errors import FileProblem
from fightlog.queries.history.log import every_entry
from fightlog.queries.players_log import PlayersLog
from projections.passages import Passage
from replay.timeline.timeline import Timeline

_POLL_SECONDS = 0.2
TAKEN_BACK = "Taken back."

News = Callable[[], list[Passage]]


def of_entries(timeline: Timeline, since: int | None) -> News:
    """Each entry as it was written, undos and corrections among them."""
    last = timeline.head().number if since is None else timeline.require(since)
    digest = timeline.store.hash_of(last)

    def news() -> list[Passage]:
        nonlocal last, digest
        head = timeline.head()
        if head.number < last or timeline.store.hash_of(last) != digest:
            raise FileProblem("The fight's file has been replaced by another. Read its log again.")
        found = list(every_entry(timeline, head.number, last + 1, head.number)) if head.number > last else []
        last, digest = head.number, head.hash
        return found

    return news


def of_passages(log: PlayersLog, since: int | None) -> News:
    """The players' passages. After an undo or a correction, they go on from the first that differs."""
    sent = [each.passage for each in log.latest()[:since]]

    def news() -> list[Passage]:
        nonlocal sent
        was, sent = sent, [each.passage for each in log.latest()]
        pairs = enumerate(zip(was, sent, strict=False))
        same = next((place for place, (old, new) in pairs if old != new), min(len(was), len(sent)))
        return sent[same:] or ([Passage(same + 1, [], [TAKEN_BACK])] if len(was) > same else [])

    return news


def as_it_happens(news: News, timeout: float | None) -> Iterator[Passage]:
    quiet_since = time.monotonic()
    while True:
        if found := news():
            yield from found
            quiet_since = time.monotonic()
        elif timeout is not None and time.monotonic() - quiet_since >= timeout:
            return
        else:
            time.sleep(_POLL_SECONDS)
