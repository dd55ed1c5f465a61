"""Several lines as one action of the GM's: all or nothing, with one reply and one `undo`."""

from collections.abc import Mapping, Sequence

from core.engine.dice import Ask
from events.errors import Refusal
from fightlog.results import Defence, Reply
from fightlog.service import changes
from fightlog.service.commands import do, earlier_reply, require_seen, transaction, with_fresh
from fightlog.service.groups.line import require_room
from fightlog.service.telling import teller
from replay.timeline.timeline import Timeline


def do_together(
    timeline: Timeline,
    lines: Sequence[str],
    *,
    dry_run: bool = False,
    seen: int | None = None,
    request: str = "",
    ask: Ask = False,
    defences: Mapping[str, Defence] | None = None,
) -> Reply:
    """At the table. Only the last line is asked for dice, and given the defences."""
    *first, last = lines
    if not first:
        return do(
            timeline,
            last,
            dry_run=dry_run,
            seen=seen,
            request=request,
            ask=ask,
            at_the_table=True,
            defences=defences,
        )
    require_room(len(lines))
    with transaction(timeline, dry_run=dry_run):
        start = timeline.head()
        before = start.number
        if request and (reply := earlier_reply(timeline, before, request, seen)):
            return reply
        require_seen(timeline, before, seen)
        replies: list[Reply] = []
        try:
            for line in first:
                own = "" if replies else request
                replies.append(do(timeline, line, request=own, tied=bool(replies), at_the_table=True))
            replies.append(do(timeline, last, ask=ask, tied=True, at_the_table=True, defences=defences))
        except Refusal as refusal:
            refusal.fresh = (*(face for reply in replies for face in reply.fresh), *refusal.fresh)
            raise
        entries = list(timeline.log.entries(before + 1, timeline.head().number))
        kinds = {bool(entry.revisions) if entry.is_history else None for entry in entries}
        if not all(reply.written for reply in replies) or kinds not in ({None}, {True}):
            raise Refusal("Lines go together only if all are steps of the fight, or all are corrections.")
        changed = changes.of_entries(timeline, entries) if entries[0].is_history else None
        for_players = teller(timeline, start, entries, timeline.head().state)
        told = [line for reply in replies for line in reply.text.splitlines()]
        whole = Reply(
            entries[-1].number,
            replies[-1].command,
            [*(reply.command for reply in replies), *changed.lines()] if changed else told,
            not dry_run,
            tuple(event for reply in replies for event in reply.events),
            tuple(roll for reply in replies for roll in reply.dice),
            changed,
            tuple(entry.number for entry in entries),
            fresh := tuple(face for reply in replies for face in reply.fresh),
        )
        return (with_fresh(timeline, whole, fresh) if changed else whole).told_by(for_players)
