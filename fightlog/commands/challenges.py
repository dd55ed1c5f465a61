"""Keeping the players' challenges on the record through the GM's `undo` and `redo`."""

from msgspec.structs import replace

from core.engine.renaming import same_combatants
from events.challenges import Challenge, ChallengeRecord
from events.errors import Refusal
from events.history import Redo, Undo
from fightlog.commands.line import Line
from fightlog.commands.request import Request, Sender
from fightlog.results import Reply


def keeping_challenges(line: Line, reply: Reply) -> Reply:
    """Those that went with the line before them are filed again, unless what they dispute went too."""
    if not (reply.written and isinstance(line.entries[0].command, Undo | Redo)):
        return reply
    before, after, notes = line.before.state, line.state, []
    names, still_there = dict(same_combatants(before, after)), {each.entry for each in after.challenges}
    for record in before.challenges:
        if record.entry in still_there or not (link := line.timeline.log.link(record.entry)).tied:
            continue
        challenge = Challenge(record.against, record.change, record.reason, names.get(record.by, record.by))
        if not any(_is_the_same(each, challenge) for each in after.challenges):
            notes.append(_filed_again(line, challenge, link.seat))
    return replace(reply, lines=reply.lines + notes).told_by(reply.teller) if notes else reply


def _is_the_same(record: ChallengeRecord, challenge: Challenge) -> bool:
    return Challenge(record.against, record.change, record.reason, record.by) == challenge


def _filed_again(line: Line, challenge: Challenge, seat: str) -> str:
    whose = f"{challenge.actor}'s challenge to entry {challenge.entry}"
    again = Line(line.timeline, Request((), Sender(seat=seat)))
    try:
        line.timeline.step(challenge.entry, again.head.number)
        entry = again.append(again.decide(challenge))
    except Refusal:
        return f"{whose} goes with it."
    return f"{whose} stays open, as entry {entry.number}."
