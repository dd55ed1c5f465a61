"""The entries of one line, as they are decided and appended. Nothing else in this package appends one."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from core.engine.dice import Ask, Dice, MissingDie, with_die, without_dice
from core.engine.messages import (
    NOT_A_FACE,
    ROLL_AND_TOTAL,
    TOO_FEW_FACES,
    TOO_MANY_FACES,
    UNUSED_DIE,
    RuleRefusal,
)
from core.engine.state import State
from events.base import Action, Command, TurnPass
from events.challenges import Challenge
from events.combat.attacks import Attack
from events.conditions.stun import OfferClosed, Resist, ResistanceChecked
from events.dice import Face
from events.entry import Entry
from events.errors import Refusal
from events.history import Corrected, Insert
from fightlog import diagnostics
from fightlog.commands.request import Request
from fightlog.commands.wording.checks import checks_for_players, faces_before, question_of
from fightlog.commands.wording.summary import Summary
from fightlog.language.limits import MOST_ENTRIES, require_at_most
from fightlog.results import Answers, Defence
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Timeline

_BAD_DICE = {
    message.code for message in (NOT_A_FACE, ROLL_AND_TOTAL, TOO_FEW_FACES, TOO_MANY_FACES, UNUSED_DIE)
}


class Stopped(Exception):
    """The line stops here, with what it has written, for someone to resist."""


class Line:
    def __init__(
        self,
        timeline: Timeline,
        request: Request,
        written: Sequence[Entry] = (),
        awaited: str = "",
        *,
        is_last: bool = True,
    ) -> None:
        """`written` are the request's entries from before it stopped. `awaited` is whom another waits for."""
        self.timeline, self._whole, self.request = timeline, request, request
        if not is_last:  # only the last line is asked about
            silent = request.sender._replace(questions=frozenset(), dice=False)
            self.request = request._replace(sender=silent, answers=Answers())
        self.head = self.before = timeline.at(written[0].number - 1) if written else timeline.head()
        self.state: State = self.head.state  # after the latest entry, even if that is not kept
        self.entries: list[Entry] = []  # those that are new
        self.count = 0  # with those from before it stopped
        self.fresh: list[Face] = []
        self.defences: Mapping[str, Defence] = {}  # by name, against each of a group's attacks
        self.summary = Summary(timeline.rulebook)
        self.refusals: list[RuleRefusal] = []
        self.stopped_for = ""
        self.seated: Callable[[], Collection[str]] = tuple  # the characters who have a phone
        self._can_wait = is_last and bool(request.id)
        self._written, self._awaited, self._tied = deque(written), awaited, request.tied
        self._dice, self._has_rolled = 0, False
        self._before_step = 0  # while it is being inserted

    def next(self, *, is_last: bool) -> "Line":
        """For the request's next line."""
        return Line(self.timeline, self._whole._replace(tied=True), self._written, is_last=is_last)

    def decide(self, command: Command, *, ask: Ask = False) -> Proposal:
        """Raises Refusal, and writes nothing."""
        placed = Insert(self._before_step, command) if self._before_step else command
        return propose(self.timeline, self.head, placed, ask=ask)

    def with_players_checks(self, command: Command, proposal: Proposal) -> Proposal:
        """Decided again with the rolls of any seated players whom it forces to check. Raises Asked for those.

        Nothing of the line is kept meanwhile, but for the dice that the question gives away.
        """
        given = self.request.answers.checks
        while self._can_wait and not self._written:
            if not (wanted := dict(checks_for_players(proposal, self.count, self.seated))):
                break
            if unanswered := tuple(check for check in wanted if check.key not in given):
                # The initiative of a `start` has no bearing on who must check.
                leading = faces_before(proposal, wanted.values()) if isinstance(command, Action) else ()
                shown = (*self.fresh, *leading)
                raise question_of(unanswered).showing(proposal.entry.command, shown)
            for check, roll in wanted.items():
                command = with_die(command, roll.slot, given[check.key])
            proposal = self.decide(command)
        return proposal

    @contextmanager
    def inserting(self, step: int) -> Iterator[None]:
        """Inside the block, all that it enters goes before that step, and `state` is the one there."""
        self._before_step = step
        try:
            self._look()
            yield
        finally:
            self._before_step, self.state = 0, self.head.state

    def _look(self) -> None:
        if self._before_step:
            self.state = self.timeline.cut(self.head.number, self._before_step)[0]

    def append(self, proposal: Proposal, *, is_kept: bool = True) -> Entry:
        """The one entry of a dry run is not kept, and so needs no lock."""
        self.count += 1
        if self._written:
            return self._follow(proposal)
        request, events = self.request, proposal.entry.events
        is_awaited = any(
            isinstance(each, ResistanceChecked) and each.name == self._awaited for each in events
        )
        # The GM's `undo` is meant for the line before a player's challenge.
        is_aside = bool(request.sender.seat) and isinstance(proposal.entry.command, Challenge)
        entry = replace(proposal.entry, tied=self._tied or is_awaited or is_aside, seat=request.sender.seat)
        if request.id:
            entry = replace(entry, request=request.id, line_hash=request.line_hash)
        self.entries.append(entry)
        self.fresh += proposal.fresh
        self.state, self._tied = proposal.state, True
        if not is_kept:
            diagnostics.log("previewed")
            return entry
        self.head = after = self.timeline.append(self.head, entry, proposal.state)
        self.state, verb = after.state, entry.command.verb()
        diagnostics.log(
            "appended", entry=entry.number, verb=verb, events=len(events), since_snapshot=after.cost
        )
        if entry.is_history and isinstance(event := events[0], Corrected):
            revised, conflicts = len(entry.revisions), len(after.conflicts)
            diagnostics.log("corrected", target=event.entry, revised=revised, conflicts=conflicts)
        return entry

    def _follow(self, proposal: Proposal) -> Entry:
        """Take the entry that is there, and move on to where the line wrote its next, or else to now."""
        entry, timeline = self._written.popleft(), self.timeline
        if entry.command.verb() != proposal.entry.command.verb():
            raise Refusal("The rest of that line can't be played any more. Dismiss it, and send it again.")
        self.head = timeline.at(self._written[0].number - 1) if self._written else timeline.head()
        self.before, self.state = self.head, self.head.state
        self._tied = not self._written and is_unbroken(timeline, entry.number)
        return entry

    def enter(self, command: Command) -> None:
        """Decide and append one of several entries, or else raise Refusal or Stopped."""
        require_room(self.count + 1)
        proposal, is_new = self._with_dice_that_fit(command), not self._written
        if is_new and (name := self._may_resist_first(proposal.entry)):
            self.stopped_for = name
            raise Stopped
        proposal = self.with_players_checks(command, proposal)
        if not isinstance(command, TurnPass):  # a preset's dice can't be counted beforehand
            step = proposal.entry.revisions[0] if self._before_step else proposal.entry
            self._dice += sum(len(roll.faces) for roll in step.dice)
            require_at_most(self._dice)
        self._has_rolled |= any(face.sides == 100 for face in proposal.fresh)
        entry = self.append(proposal)
        if is_new:
            self.summary.add(entry, self.state)
        else:
            self.summary.skip(entry)
        self._look()

    def _with_dice_that_fit(self, command: Command) -> Proposal:
        """If an earlier member's roll could get a line refused, it could be tried until it hit."""
        try:
            return self.decide(command)
        except RuleRefusal as refusal:
            if refusal.code not in _BAD_DICE or not self._has_rolled:
                raise
            if refusal.reason.text not in self.summary.notes:
                self.summary.notes.append(refusal.reason.text)
        return self.decide(without_dice(command))

    def _may_resist_first(self, entry: Entry) -> str:
        """Whom this line has stunned, and this entry would strike again or take the offer from."""
        request, command = self.request, entry.command
        can_stop = request.id and "resist" in request.sender.questions
        for name, opened in self.summary.offers.items() if can_stop else ():
            is_struck = isinstance(command, Attack) and command.target == name
            is_due = is_struck or OfferClosed(name) in entry.events
            if is_due and request.answers.unresisted.get(name) != opened and self._can_resist(name):
                return name
        return ""

    def _can_resist(self, name: str) -> bool:
        try:
            self.timeline.rulebook.decide(self.state, Resist(name), Dice(Resist(name), seed=""))
        except RuleRefusal:
            return False
        return True

    def pass_over(self, name: str, refusal: RuleRefusal) -> None:
        """Badly typed dice are a fault of the whole line, and not of one member."""
        if refusal.reason.cause.code in _BAD_DICE:
            raise refusal
        self.refusals.append(refusal)
        self.summary.pass_over(name, refusal.reason.text)


def is_unbroken(timeline: Timeline, entry: int) -> bool:
    """Whether one `undo` would take this entry back together with all that follow it."""
    return all(each.tied for each in timeline.log.entries(entry + 1, timeline.head().number))


def require_room(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(
            f"A line makes at most {MOST_ENTRIES} entries, and this needs more. Name fewer at once."
        )


@contextmanager
def logging_refusal(stage: str, **values: object) -> Iterator[None]:
    """The refusal's text is left out, because it may quote a seed that was typed."""
    try:
        yield
    except MissingDie:
        diagnostics.log("die_wanted", **values)
        raise
    except Refusal:
        diagnostics.log("refused", stage=stage, **values)
        raise
