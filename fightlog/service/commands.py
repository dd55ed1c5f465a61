"""Carrying out a line: reading it, deciding it, writing its entry and replying."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from msgspec.structs import replace

from core.engine.dice import Ask, MissingDie
from core.engine.messages import RuleRefusal
from core.rules.setup.earlier import as_it_was_meant
from events.base import Command
from events.dice import Face
from events.entry import Entry
from events.errors import Refusal, Stale
from events.history import Corrected, Show
from fightlog import diagnostics
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.newcomers import require_distinct
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from fightlog.results import Defence, Reply
from fightlog.service import changes, queries, scripts
from fightlog.service.board import FightScene
from fightlog.service.groups.routing import as_one, as_several
from fightlog.service.hints import dice_passed_over, hints
from fightlog.service.history import describe, describe_with_changes
from fightlog.service.telling import StepsTold, teller
from projections.changes.faces import sample_note
from projections.changes.report import NEW_DICE
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Position, Progress, Timeline

# How many entries back to look for a request that was sent twice.
_REPEAT_WINDOW = 20


def do(
    timeline: Timeline,
    line: str,
    *,
    dry_run: bool = False,
    seen: int | None = None,
    request: str = "",
    ask: Ask = False,
    tied: bool = False,
    scripted: bool = False,
    released: bool = False,
    at_the_table: bool = False,
    defences: Mapping[str, Defence] | None = None,
) -> Reply:
    """`at_the_table` is for the prompt and the pages, where `next` passes over the fallen.

    If it is `tied`, one `undo` takes it back together with the entry before it. A `released` line is from
    a script that was exported by a release of format 1 or 2.
    """
    is_query = queries.is_query(timeline.rulebook, line)
    # The line is read and decided inside the transaction, so that no other writer gets in between.
    with timeline.seeds.sampled(dry_run), nullcontext() if dry_run or is_query else timeline.store.writing():
        head = timeline.head()
        with diagnostics.context(file=timeline.store.name):
            if request and (reply := earlier_reply(timeline, head.number, request, seen)):
                return reply
            if not is_query:
                require_seen(timeline, head.number, seen)
            parsed = read_line(timeline, head, line)
            if isinstance(parsed, Command):
                if not scripted:  # the script of an older fight may have look-alike names
                    require_distinct(parsed, FightScene(timeline, head.number, head.state))
                require_few_dice(parsed)
                if released:
                    parsed = as_it_was_meant(head.state, parsed)
                if several := as_several(head.state, parsed, at_the_table=at_the_table):
                    return _enter_several(
                        timeline, several, defences or {}, dry_run=dry_run, request=request, tied=tied
                    )
                command = as_one(timeline, head.number, parsed)
                return _enter(timeline, head, command, dry_run=dry_run, ask=ask, request=request, tied=tied)
            if parsed is None:
                return Reply(head.number, "", [])
            with diagnostics.context(entry=head.number, verb=parsed.verb), _logging_refusal("answering"):
                text, shown = queries.answer(timeline, parsed)
                diagnostics.log("answered")
            return Reply(head.number, "", text.splitlines(), entries=shown)


def run(timeline: Timeline, script: str, *, dry_run: bool, progress: Progress | None) -> list[Reply]:
    lines, rules, defaults, released = scripts.read_script(script)
    replies: list[Reply] = []
    previous = None
    with transaction(timeline, dry_run=dry_run):
        if defaults:
            lines[0] = scripts.take_defaults(timeline, defaults)  # in place of the header
        for number, line in enumerate(lines, 1):
            try:
                with diagnostics.context(line=number):
                    replies.append(_do_scripted(timeline, line, rules, released=released))
            except Refusal as refusal:
                whole = Refusal(f"Nothing was written. Refused at line {number}: {refusal}")
                whole.code = refusal.code
                raise whole from None
            if told := replies[-1].teller:
                previous = told.after(previous) if isinstance(told, StepsTold) else told
                replies[-1].told_by(previous)
            if progress:
                progress(number, len(lines))
    return [_unwritten(reply) if dry_run else reply for reply in replies if reply.lines]


def _do_scripted(timeline: Timeline, line: str, rules: int, *, released: bool) -> Reply:
    """An export's line goes ahead where a ruling has tightened since the `rules` that it was played under."""
    try:
        return do(timeline, line, scripted=True, released=released)
    except RuleRefusal as refusal:
        if not 0 < rules < refusal.since:
            raise
    return do(timeline, f"{line} force", scripted=True)


def apply(
    timeline: Timeline, commands: Iterable[Command], *, dry_run: bool, tied: bool = False
) -> list[Reply]:
    """If they are `tied`, one `undo` takes them all back."""
    with diagnostics.context(file=timeline.store.name), transaction(timeline, dry_run=dry_run):
        replies = [
            _enter(timeline, timeline.head(), each, tied=tied and n > 0) for n, each in enumerate(commands)
        ]
    return list(map(_unwritten, replies)) if dry_run else replies


def _unwritten(reply: Reply) -> Reply:
    return replace(reply, written=False).told_by(reply.teller)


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


def read_line(timeline: Timeline, head: Position, line: str) -> Command | Query | None:
    """None for a blank line or a comment."""
    with _logging_refusal("reading", file=timeline.store.name, entry=head.number + 1):
        return read(line, FightScene(timeline, head.number, head.state))


def is_current(timeline: Timeline, head: int, seen: int | None) -> bool:
    """Whether the fight after entry `head` is as it was seen. Dice that were only shown change nothing."""
    return seen in (None, head) or _past_shown_dice(timeline, head, seen or 0) == head


def _past_shown_dice(timeline: Timeline, head: int, seen: int) -> int:
    while 0 <= seen < head and timeline.log.link(seen + 1).only_shows_dice:
        seen += 1
    return seen


def show_dice(timeline: Timeline, seen: int, command: Command, faces: tuple[Face, ...]) -> None:
    """Put the engine's dice for an unfinished command into the log, before anyone sees them."""
    with timeline.store.writing(), diagnostics.context(file=timeline.store.name):
        head = timeline.head()
        require_seen(timeline, head.number, seen)
        proposal = propose(timeline, head, Show(command, faces))
        timeline.append(head, proposal.entry, proposal.state)
        diagnostics.log("appended", entry=proposal.entry.number, verb=Show.verb())


def require_seen(timeline: Timeline, head: int, seen: int | None) -> None:
    """Refuse a command that was meant for an earlier board than the one after entry `head`."""
    if not is_current(timeline, head, seen):
        diagnostics.log("refused", file=timeline.store.name, entry=head + 1, stage="stale", seen=seen)
        raise Stale(f"The fight has moved on to entry {head}, so nothing was done. Look, and try again.")


@contextmanager
def _logging_refusal(stage: str, **values: object) -> Iterator[None]:
    """The refusal's text is left out, because it may quote a seed that was typed."""
    try:
        yield
    except MissingDie:
        diagnostics.log("die_wanted", **values)
        raise
    except Refusal:
        diagnostics.log("refused", stage=stage, **values)
        raise


def _enter(
    timeline: Timeline,
    head: Position,
    command: Command,
    *,
    dry_run: bool = False,
    ask: Ask = False,
    request: str = "",
    tied: bool = False,
) -> Reply:
    """Decide a command and append its entry. Unless it is a dry run, call this inside a transaction."""
    with diagnostics.context(entry=head.number + 1, verb=command.verb()):
        with _logging_refusal("deciding"):
            proposal = propose(timeline, head, command, ask=ask)
        reply = with_fresh(timeline, _reply(timeline, head, proposal, written=not dry_run), proposal.fresh)
        entry = replace(proposal.entry, request=request, tied=tied)
        if dry_run:
            diagnostics.log("previewed")
            return reply.told_by(teller(timeline, head, [entry], proposal.state))
        after = timeline.append(head, entry, proposal.state)
        diagnostics.log("appended", events=len(entry.events), since_snapshot=after.cost)
        if entry.is_history and isinstance(event := entry.events[0], Corrected):
            diagnostics.log(
                "corrected", target=event.entry, revised=len(entry.revisions), conflicts=len(after.conflicts)
            )
        return reply.told_by(teller(timeline, head, [entry], after.state))


def _enter_several(
    timeline: Timeline,
    command: Command,
    defences: Mapping[str, Defence],
    *,
    dry_run: bool,
    request: str,
    tied: bool,
) -> Reply:
    from fightlog.service.groups.expansion import expand
    from fightlog.service.groups.line import Line
    from fightlog.service.groups.replies import reply_to

    with transaction(timeline, dry_run=dry_run):
        line = Line(timeline, request, tied=tied)
        before = line.head
        with (
            diagnostics.context(entry=line.head.number + 1, verb=command.verb()),
            _logging_refusal("deciding"),
        ):
            expand(line, command, defences)
        reply = reply_to(timeline, command, line.entries, line.summary, written=not dry_run)
        reply = with_fresh(timeline, reply, line.fresh)
        return reply.told_by(teller(timeline, before, line.entries, line.state))


def with_fresh(timeline: Timeline, reply: Reply, fresh: Sequence[Face]) -> Reply:
    """The reply with the faces that the engine drew for it. A preview says that they are samples."""
    if not fresh:
        return reply
    if timeline.seeds.are_samples:
        note = sample_note(fresh)
        if changed := reply.changes:  # it has not rolled them yet
            flags = tuple(each for each in changed.flags if not each[1].startswith(NEW_DICE))
            lines = [line for line in reply.lines if not (line.startswith("!") and NEW_DICE in line)]
            reply = replace(reply, lines=lines, changes=replace(changed, flags=flags, sample=note))
        reply = replace(reply, lines=[*reply.lines, note])
    return replace(reply, fresh=tuple(fresh))


def _reply(timeline: Timeline, head: Position, proposal: Proposal, *, written: bool) -> Reply:
    rulebook, entry = timeline.rulebook, proposal.entry
    command = write(entry.command)
    changed = changes.of_proposal(timeline, head, proposal) if entry.is_history else None
    lines = (
        describe_with_changes(timeline, entry, command, changed, written=written)
        if changed
        else describe(rulebook, entry, command, proposal.state)
        + hints(entry.events, proposal.state)
        + dice_passed_over([entry])
    )
    return Reply(entry.number, command, lines, written, entry.events, entry.dice, changed)


def earlier_reply(timeline: Timeline, head: int, request: str, seen: int | None) -> Reply | None:
    """If this request was carried out already, as on a double click, the reply that it got."""
    if seen is None:
        first, last = max(1, head - _REPEAT_WINDOW), head
    else:  # it can only have become the entry after the one seen
        first = max(1, _past_shown_dice(timeline, head, seen) + 1)
        last = min(head, first)
    earlier: Entry | None = next((e for e in timeline.log.entries(first, last) if e.request == request), None)
    if earlier is None:
        return None
    diagnostics.log("repeated", entry=earlier.number)
    reply = _reply_again(timeline, earlier, head)
    numbers = reply.entries or (reply.number,)
    before, entries = timeline.at(numbers[0] - 1), list(timeline.log.entries(numbers[0], numbers[-1]))
    return reply.told_by(teller(timeline, before, entries, timeline.at(numbers[-1]).state))


def _reply_again(timeline: Timeline, earlier: Entry, head: int) -> Reply:
    if earlier.tied or (earlier.number < head and timeline.log.entry(earlier.number + 1).tied):
        from fightlog.service.groups.replies import reply_again

        return reply_again(timeline, earlier.number, head)
    command = write(earlier.command)
    return Reply(
        earlier.number,
        command,
        describe(timeline.rulebook, earlier, command, timeline.at(earlier.number).state),
        True,
        earlier.events,
        earlier.dice,
    )
