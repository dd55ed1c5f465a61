"""The entries of one line, as they are written one after another inside its transaction."""

from msgspec.structs import replace

from core.engine.dice import without_dice
from core.engine.messages import (
    NOT_A_FACE,
    ROLL_AND_TOTAL,
    TOO_FEW_FACES,
    TOO_MANY_FACES,
    UNUSED_DIE,
    RuleRefusal,
)
from core.engine.state import State
from events.base import Command, TurnPass
from events.dice import Face
from events.entry import Entry
from events.errors import Refusal
from fightlog import diagnostics
from fightlog.language.limits import require_at_most
from fightlog.service.groups.summary import Summary
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Timeline

MOST_ENTRIES = 500
_BAD_DICE = {
    message.code for message in (NOT_A_FACE, ROLL_AND_TOTAL, TOO_FEW_FACES, TOO_MANY_FACES, UNUSED_DIE)
}


class Line:
    def __init__(self, timeline: Timeline, request: str = "", *, tied: bool = False) -> None:
        self.timeline = timeline
        self.head = timeline.head()
        self.entries: list[Entry] = []
        self.fresh: list[Face] = []
        self.summary = Summary(timeline.rulebook)
        self.refusals: list[RuleRefusal] = []
        self._request = request
        self._tied = tied
        self._dice = 0

    @property
    def state(self) -> State:
        return self.head.state

    def enter(self, command: Command) -> None:
        """Raises Refusal, and then has written nothing."""
        require_room(len(self.entries) + 1)
        proposal = self._proposal(command)
        if not isinstance(command, TurnPass):  # a preset's dice can't be counted beforehand
            self._dice += sum(len(roll.faces) for roll in proposal.entry.dice)
            require_at_most(self._dice)
        entry = replace(proposal.entry, tied=self._tied or bool(self.entries), request=self._request)
        self.head = self.timeline.append(self.head, entry, proposal.state)
        self.entries.append(entry)
        self.fresh += proposal.fresh
        self.summary.add(entry, self.state)
        diagnostics.log("appended", entry=entry.number, verb=command.verb(), events=len(entry.events))

    def _proposal(self, command: Command) -> Proposal:
        """If an earlier member's roll could get a line refused, it could be tried until it hit."""
        try:
            return propose(self.timeline, self.head, command)
        except RuleRefusal as refusal:
            if refusal.code not in _BAD_DICE or not any(face.sides == 100 for face in self.fresh):
                raise
            if refusal.reason.text not in self.summary.notes:
                self.summary.notes.append(refusal.reason.text)
        return propose(self.timeline, self.head, without_dice(command))

    def pass_over(self, name: str, refusal: RuleRefusal) -> None:
        """Badly typed dice are a fault of the whole line, and not of one member."""
        if refusal.reason.cause.code in _BAD_DICE:
            raise refusal
        self.refusals.append(refusal)
        self.summary.pass_over(name, refusal.reason.text)


def require_room(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(
            f"A line makes at most {MOST_ENTRIES} entries, and this needs more. Name fewer at once."
        )
