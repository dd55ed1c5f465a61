"""Locking the file, and making sure that a request was meant for the fight as it then is."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from events.base import Command
from events.challenges import Challenge
from events.dice import Face
from events.entry import Entry
from events.errors import Stale
from events.history import Show
from fightlog import diagnostics
from fightlog.commands.line import Line
from fightlog.commands.request import Request
from fightlog.queries import answers, waiting
from replay.timeline.timeline import Timeline


@contextmanager
def transaction(timeline: Timeline, *, dry_run: bool) -> Iterator[None]:
    """A rollback is logged, because entries inside it will have been logged as appended."""
    kept = False
    try:
        with timeline.seeds.sampled(dry_run), timeline.store.writing(keep=not dry_run):
            yield
        kept = not dry_run
    finally:
        if not kept:
            diagnostics.log("rolled_back", file=timeline.store.name, dry_run=dry_run)


@contextmanager
def changing(timeline: Timeline) -> Iterator[waiting.Record]:
    """The seats and what waits, in one transaction with any entries that the block writes."""
    with timeline.store.writing():
        record = waiting.read(timeline)
        before, seated = msgspec.json.encode(record), {each.digest for each in record.seats}
        yield record
        if keeper := timeline.store.keeper:
            for digest in seated - {each.digest for each in record.seats}:
                keeper.revoke(digest)
        if (after := msgspec.json.encode(record)) != before:
            timeline.store.keep_seating(b"" if record == waiting.Record() else after)


def only_asks(timeline: Timeline, request: Request) -> bool:
    return not request.resumes and all(answers.is_query(timeline.rulebook, line) for line in request.lines)


def require_current(timeline: Timeline, record: waiting.Record, request: Request) -> None:
    """A second copy of a line that waits is not stale, though the first may have written entries."""
    if request.seen is None or only_asks(timeline, request):
        return
    if record.waiting_for(request.id) and not request.resumes:
        return
    if player := request.sender.player:
        player.require_seen(request.seen)
    elif isinstance(request.seen, int):
        require_seen(timeline, request.seen, past_challenges=request.sender.is_at_the_table)


def require_seen(timeline: Timeline, seen: int | None, *, past_challenges: bool = False) -> None:
    """Refuse what was meant for an earlier board. Dice that were only shown change nothing."""

    def is_idle(entry: Entry) -> bool:
        return entry.only_shows_dice or (
            past_challenges and bool(entry.seat) and isinstance(entry.command, Challenge)
        )

    head = timeline.head().number
    if seen is None or (0 <= seen <= head and all(map(is_idle, timeline.log.entries(seen + 1, head)))):
        return
    diagnostics.log("refused", file=timeline.store.name, entry=head + 1, stage="stale", seen=seen)
    raise Stale(f"The fight has moved on to entry {head}, so nothing was done. Look, and try again.")


def show_dice(timeline: Timeline, command: Command, faces: tuple[Face, ...]) -> None:
    """Put the engine's dice for an unfinished command into the log, before anyone sees them."""
    with timeline.store.writing():
        line = Line(timeline, Request(()))
        line.append(line.decide(Show(command, faces)))
