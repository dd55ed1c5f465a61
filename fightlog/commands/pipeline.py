"""The one way to write.

A line may come from a script, a program, the prompt, a page or a player's seat. Each sends a `Request`, and
all that differs between them is data in its `Sender`. The request then goes through these stages, with the
file locked, so that no other writer gets in between:

    seen before? → stale? → allowed? → read → ask → expand → decide → append → reply

It ends in one of three ways, unless it is refused, and then nothing was written.

- A `Reply`: it is done.
- A `Question`: it lacks a defence, a die or a confirmation. Nothing of the line is kept, except any dice that
  the question gives away. The sender sends the same request again with the answer, and it starts from the
  top. So there is no conversation to keep, and any stage can ask by raising `Asked`.
- `Waiting`: it is someone else's turn to answer, a player's or the GM's. The request is kept in the file,
  outside the log, where every front end sees it. Whoever answers sends it on from there.

A line of many entries, such as a mob's turn, can also stop in the middle, for someone to resist a stun. Its
entries so far stay written, as the table must see the blow. To go on, it starts from the top like any other,
at the board that it first met, and `Line` follows the entries that are there before it writes more.

Around all of this, `Says` sees to it that no player loses a choice or a roll without a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial

from events.base import Command
from events.entry import Entry
from events.errors import Refusal
from events.setup.settings import remark
from fightlog import diagnostics
from fightlog.commands import questions, waiting
from fightlog.commands.challenges import keeping_challenges
from fightlog.commands.choices.defences import with_defences
from fightlog.commands.choices.losses import Says
from fightlog.commands.groups.expansion import expand
from fightlog.commands.groups.routing import as_one, as_several
from fightlog.commands.line import Line, Stopped, is_unbroken, logging_refusal, require_room
from fightlog.commands.reading import read
from fightlog.commands.repeats import Repeats
from fightlog.commands.replies import joined, reply_to, unwritten
from fightlog.commands.request import SCREEN, Asked, Request, Sender
from fightlog.commands.transactions import changing, only_asks, require_current, show_dice, transaction
from fightlog.language.reader import Query
from fightlog.queries import answers
from fightlog.queries.holders import Holders
from fightlog.queries.waiting import Pending, Record
from fightlog.results import Outcome, Reply
from replay.timeline.timeline import Timeline


class Pipeline:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.holders = Holders(timeline)
        self.repeats = Repeats(timeline)

    def execute(self, request: Request) -> Outcome:
        timeline = self.timeline
        with self._locked(request) as record:
            # Seen before?
            if earlier := self.repeats.earlier_outcome(record, request):
                return earlier
            # Stale?
            require_current(timeline, record, request)
            # Allowed?
            if cancelled := waiting.cancelled_by_undo(timeline, record, request):
                return cancelled
            pending, is_allowed = waiting.admit(record, request)
            if pending and not is_allowed:
                return waiting.outcome(timeline, pending)
            try:
                return self._attempt(record, request, pending)
            except Refusal as refusal:
                if not (pending and request.sender.player):
                    raise
                return waiting.refused(timeline, pending, refusal)  # the reason may be a secret

    def _carry_out(self, line: Line, text: str | Command, record: Record) -> Reply:
        """The stages for each of a request's lines."""
        timeline, request = self.timeline, line.request
        # Read
        if not isinstance(command := read(timeline, line.head, text), Command):
            return self._answer(line, command)
        # Ask
        line.seated = cache(partial(self.holders.seated, record))
        command = with_defences(line, text, command)
        command = questions.with_answers(command, request.answers)
        with (
            diagnostics.context(entry=line.head.number + 1, verb=command.verb()),
            questions.asking_for_dice(line),
            logging_refusal("deciding"),
        ):
            # Expand, which decides and appends each entry in turn
            at_the_table = request.sender.is_at_the_table
            if several := as_several(timeline, line.state, command, at_the_table=at_the_table):
                with transaction(timeline, dry_run=request.dry_run):
                    with suppress(Stopped):
                        expand(line, several, line.defences)
                    return reply_to(line, several)
            # Decide, append, reply
            proposal = questions.decided(line, as_one(timeline, line.head.number, command))
            line.append(proposal, is_kept=not request.dry_run)
            return keeping_challenges(line, reply_to(line, command, proposal))

    def _attempt(self, record: Record, sent: Request, pending: Pending | None) -> Outcome:
        """Carry the request out as far as it goes, and keep the record of what waits in step."""
        timeline, request = self.timeline, waiting.resumed(pending, sent) if pending else sent
        try:
            trial = partial(self._all_or_nothing, Record())
            if "wait" in request.sender.questions and not (request.dry_run or (pending and not pending.seat)):
                Says(timeline, self.holders, record).ask_first(request, trial)
            questions.confirm(timeline, request, trial)
            reply, line = self._all_or_nothing(record, request, pending)
        except Asked as asked:
            if asked.fresh and not request.dry_run:
                show_dice(timeline, asked.command or remark(request.texts()[0]), asked.fresh)
            question = asked.question
        else:
            if not line.stopped_for:
                waiting.finish(record, pending, line)
                stopped = waiting.stopped_until(record, reply)
                return self._go_on(record, sent.sender, reply, stopped) if stopped else reply
            question = questions.whether_to_resist(line, reply)
        pending = waiting.keep(timeline.head(), record, request, pending, question)
        return waiting.asked(timeline, request, pending, question, self.holders.seated(record))

    def _all_or_nothing(
        self, record: Record, request: Request, pending: Pending | None = None
    ) -> tuple[Reply, Line]:
        """Gives the last line too."""
        timeline = self.timeline
        if not (pending or request.lines[1:]):
            line = Line(timeline, request, awaited=self._awaited(record))
            return self._carry_out(line, next(iter(request.lines), ""), record), line
        require_room(len(request.lines))
        with transaction(timeline, dry_run=request.dry_run):
            for check in waiting.before_a_seats_pass(timeline, pending):
                with suppress(Refusal):  # a module may forbid it
                    self.execute(Request([check]))
            written = self.repeats.entries_of(request.id) if pending and pending.resisting else ()
            reply, line = self._in_turn(record, request._replace(dry_run=False), written)
        return unwritten(reply) if request.dry_run else reply, line

    def _in_turn(self, record: Record, request: Request, written: Sequence[Entry]) -> tuple[Reply, Line]:
        count, replies = len(request.lines), list[Reply]()
        line = first = Line(self.timeline, request, written, self._awaited(record), is_last=count == 1)
        try:
            for place, text in enumerate(request.lines, 1):
                line = line.next(is_last=place == count) if replies else line
                replies.append(self._carry_out(line, text, record))
        except (Refusal, Asked) as stop:  # which gives away the dice of the lines before it
            stop.fresh = (*(face for reply in replies for face in reply.fresh), *stop.fresh)
            raise
        if count == 1 or written:  # the earlier lines were told when it stopped
            return replies[-1], line
        return joined(self.timeline, first.before, replies), line

    def _awaited(self, record: Record) -> str:
        """Whose resistance check would now be part of a line that has stopped, for `undo`."""
        stopped = (each for each in record.live() if each.resisting)
        return next((each.resisting for each in stopped if is_unbroken(self.timeline, each.since)), "")

    def _go_on(self, record: Record, sender: Sender, check: Reply, stopped: Pending) -> Outcome:
        """With the line that had stopped for this resistance check. Only the GM is told of it."""
        try:
            rest = self._attempt(record, Request((), sender if sender.questions else SCREEN), stopped)
        except Refusal as refusal:
            rest = waiting.refused(self.timeline, stopped, refusal)
        return waiting.after_a_check(check, rest) if sender.questions else check

    def _answer(self, line: Line, query: Query | None) -> Reply:
        if not query:
            return Reply(line.head.number, "", [])
        with diagnostics.context(entry=line.head.number, verb=query.verb), logging_refusal("answering"):
            text, shown = answers.answer(self.timeline, query)
            diagnostics.log("answered")
        return Reply(line.head.number, "", text.splitlines(), entries=shown)

    @contextmanager
    def _locked(self, request: Request) -> Iterator[Record]:
        """Gives what waits, for a sender who takes part in that. What writes nothing needs no lock."""
        timeline = self.timeline
        with diagnostics.context(file=timeline.store.name), timeline.seeds.sampled(request.dry_run):
            if request.dry_run or only_asks(timeline, request):
                yield Record()
            elif not (request.sender.is_at_the_table or request.resumes):
                with (
                    timeline.store.writing(),
                    self._telling(request) if timeline.store.seating() else nullcontext(),
                ):
                    yield Record()
            else:
                try:
                    with self._telling(request) as record:
                        yield record
                except Refusal as refusal:
                    if refusal.fresh:  # or the first lines could be tried until their dice suited the last
                        pending = record.waiting_for(request.id)
                        show_dice(
                            timeline,
                            remark((pending.lines if pending else request.texts())[0]),
                            refusal.fresh,
                        )
                    raise

    @contextmanager
    def _telling(self, request: Request) -> Iterator[Record]:
        """Gives what waits, and then tells each player of any say that they have lost."""
        with changing(self.timeline) as record:
            says = Says(self.timeline, self.holders, record)
            yield record
            says.tell(record, request.answers)


def done(outcome: Outcome) -> Reply:
    """A sender who can't be asked anything always gets a reply."""
    assert isinstance(outcome, Reply)
    return outcome


def do(timeline: Timeline, line: str | Command, *, dry_run: bool = False, tied: bool = False) -> Reply:
    """For Fightlog's own use, with no id and no questions."""
    return done(Pipeline(timeline).execute(Request([line], dry_run=dry_run, tied=tied)))


def apply(timeline: Timeline, commands: Iterable[Command], *, tied: bool = False) -> list[Reply]:
    """All or nothing, with a reply to each. If they are `tied`, one `undo` takes them all back."""
    with transaction(timeline, dry_run=False):
        return [do(timeline, each, tied=tied and place > 0) for place, each in enumerate(commands)]
