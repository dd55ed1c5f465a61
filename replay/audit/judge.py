"""Deciding a stored entry again. It is judged by its facts, and how they were worded makes no difference."""

from msgspec.structs import replace

from core.engine.book import IMPOSSIBLE
from core.upcaster.comparing import same_entry, same_outcome
from events.entry import Entry, Step
from events.errors import Damaged, Refusal
from events.facts import same_facts
from replay.proposals import Proposal, propose_again
from replay.timeline.timeline import Position, Timeline


class Judge:
    """Give it each entry in turn. Versions only rise, or a forgery could plead the rules of an older one."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._format = timeline.store.header.format
        self._rules = 0

    def follow(self, entry: Entry) -> None:
        self._format, self._rules = entry.format, max(self._rules, entry.rules)

    def decided_again(self, head: Position, entry: Entry) -> Proposal | None:
        """None if other rules decided it, and today's would do so differently. Raises Damaged."""
        version = self._timeline.rulebook.version
        if entry.format < self._format:
            raise Damaged(entry.number, "it is in an older format than what comes before it")
        if entry.rules < min(self._rules, version):
            raise Damaged(entry.number, "it claims older rules than what comes before it")
        self.follow(entry)
        try:
            proposal = propose_again(self._timeline, head, entry)
        except (Refusal, *IMPOSSIBLE):
            proposal = None
        if proposal and _agrees(proposal, entry):
            return proposal
        if entry.rules == version or entry.last_history != head.last_history:
            raise Damaged(entry.number, "its command and dice don't give the events that it records")
        return None


def _agrees(proposal: Proposal, entry: Entry) -> bool:
    """Whether the entry records what its command gives when it is decided again."""
    decided = replace(
        proposal.entry,
        time=entry.time,
        request=entry.request,
        line_hash=entry.line_hash,
        tied=entry.tied,
        seat=entry.seat,
        rules=entry.rules,
        format=entry.format,
        revisions=entry.revisions,
    )
    return same_entry(entry, decided) and _revisions_agree(proposal, entry)


def _revisions_agree(proposal: Proposal, entry: Entry) -> bool:
    """Each step must stand as it now comes out, whether or not the entry revised it.

    A correction also revises a step whose wording alone has changed, so the two lists need not be the same.
    """
    decided = proposal.entry.revisions
    if not proposal.redecided:  # a rewind that keeps corrections only copies their steps
        return same_facts(decided, entry.revisions)
    if [step.number for step in decided[:1]] != [step.number for step in entry.revisions[:1]]:
        return False
    revised = {step.number: step for step in entry.revisions}
    if len(entry.revisions) != sum(now.number in revised for _, now in proposal.redecided):
        return False
    # What a step keeps for later is no outcome, and other versions of the rules keep other things.
    exact = entry.rules == proposal.entry.rules
    for was, now in proposal.redecided:
        stored = revised.get(now.number, was)
        if not (stored and same_outcome(stored, now) and bool(stored.conflict) == bool(now.conflict)):
            return False
        if exact and stored.kept_for_later() != now.kept_for_later():
            return False
        if stored is not was and stored.corrected_by != entry.number and not _is_as_it_was(stored, was):
            return False
    return True


def _is_as_it_was(stored: Step, was: Step | None) -> bool:
    return was is not None and stored.corrected_by == was.corrected_by and same_outcome(stored, was)
