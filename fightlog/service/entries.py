"""Taking one line: reading it, deciding it, writing it and answering."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.base import Command
from events.entry import Entry
from events.errors import Stale
from events.history import Corrected
from fightlog import diagnostics
from fightlog.language.writer import write
from fightlog.service.reply import Reply, headline, of_history
from projections.board import changes
from projections.board.changes import Changes
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Position, Timeline

# How far back to look for a request that was sent twice.
_RECENT = 20


def enter(
    timeline: Timeline,
    head: Position,
    command: Command,
    *,
    dry_run: bool,
    ask: bool = False,
    request: str = "",
) -> Reply:
    """Unless it is a dry run, call this inside the store's transaction."""
    proposal = propose(timeline, head, command, ask=ask)
    entry = replace(proposal.entry, request=request) if request else proposal.entry
    reply = _reply(head, proposal, written=not dry_run)
    if not dry_run:
        after = timeline.append(head, entry, proposal.state)
        diagnostics.note("appended", entry=entry.number, verb=command.verb(), since_snapshot=after.cost)
    return reply


def enter_all(timeline: Timeline, commands: Iterable[Command], *, dry_run: bool = False) -> list[Reply]:
    """All or nothing."""
    with timeline.store.writing(keep=not dry_run):
        return [enter(timeline, timeline.head(), command, dry_run=False) for command in commands]


def _reply(head: Position, proposal: Proposal, *, written: bool) -> Reply:
    entry = proposal.entry
    command = write(entry.command)
    shift = _changes(head, proposal) if entry.is_history else None
    lines = of_history(entry, command, shift) if shift else headline(entry, command)
    return Reply(entry.number, command, lines, written, entry.events, entry.dice, shift)


def _changes(head: Position, proposal: Proposal) -> Changes:
    event, revisions = proposal.entry.events[0], proposal.entry.revisions
    if isinstance(event, Corrected):
        return changes.of_correction(proposal.replaced, revisions, event.by_rules, head.state, proposal.state)
    return Changes(combatants=changes.between(head.state, proposal.state))


def done_before(timeline: Timeline, head: int, request: str, seen: int | None) -> Reply | None:
    """The reply that this request has had already, if it has."""
    first, last = (max(1, head - _RECENT), head) if seen is None else (max(1, seen + 1), min(head, seen + 1))
    earlier: Entry | None = next((e for e in timeline.log.entries(first, last) if e.request == request), None)
    if earlier is None:
        return None
    command = write(earlier.command)
    return Reply(earlier.number, command, headline(earlier, command), True, earlier.events, earlier.dice)


def require_seen(head: int, seen: int | None) -> None:
    if seen not in (None, head):
        raise Stale(f"The fight has moved on to entry {head}, so nothing was done. Look, and try again.")
