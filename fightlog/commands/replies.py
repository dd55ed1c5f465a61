"""The reply to a line, from its entries."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.engine.state import State
from core.rules.conditions.settling import KNOCKED_OUT, UNSETTLED, to_be_read
from events.base import Command
from events.challenges import Uphold
from events.combat.criticals import CriticalScored
from events.dice import Face
from events.entry import Entry
from events.errors import Refusal
from events.history import Drop, Fix, Reroll
from fightlog.commands.line import Line
from fightlog.commands.request import SCREEN, Sender
from fightlog.commands.wording.hints import advice_given, attacks_passed_up, dice_passed_over, hints
from fightlog.commands.wording.players_text import teller
from fightlog.commands.wording.summary import Summary
from fightlog.language.writer import quote, write
from fightlog.queries import changes
from fightlog.queries.board import position_at
from fightlog.queries.corrections import clean_ups_left, what_was_taken_back
from fightlog.queries.entries import describe, describe_with_changes, told
from fightlog.results import Reply, numbered
from projections.changes import summary as summaries
from projections.changes.faces import sample_note
from projections.changes.report import NEW_DICE, Changes
from replay.proposals import Proposal
from replay.timeline.timeline import Position, Timeline

_USUAL_MEANINGS = ("dead", f"unconscious:{KNOCKED_OUT}", "injury:10")  # of a critical's words


def reply_to(line: Line, command: Command, proposal: Proposal | None = None) -> Reply:
    """Call it before a dry run is rolled back. The `proposal` of a line's only entry saves work."""
    timeline, entries, written = line.timeline, line.entries, not line.request.dry_run
    if not entries:  # it went on after a stop, and wrote no more
        return Reply(line.head.number, "", line.summary.remarks())
    if proposal and proposal.entry.is_history:
        changed: Changes | None = changes.of_proposal(timeline, line.before, proposal)
    else:
        changed = _changes(timeline, entries)
    line.summary.notes += hints([e for entry in entries for e in entry.events], line.state)
    line.summary.notes += _ways_to_settle(entries, line.state, line.request.sender)
    line.summary.notes += attacks_passed_up(command, line.before.state)
    line.summary.notes += clean_ups_left(timeline, line.before.number, entries)
    changed, note = _with_samples(timeline, changed, line.fresh)
    text = write(command if entries[1:] else entries[0].command)
    lines = _lines(timeline, text, entries, line.summary, changed, line.state, written=written) + note
    reply = _reply(text, entries, lines, changed, written=written, fresh=line.fresh)
    return reply.told_by(teller(timeline, line.before, entries, line.state))


def reply_again(timeline: Timeline, own: Sequence[Entry], sender: Sender = SCREEN) -> Reply:
    """To the request that made these entries. Who was passed over was not stored, and is not said again."""
    span = list(timeline.log.entries(own[0].number, own[-1].number))
    entries = [each for each in span if each.tied or each in own]  # with the checks that it stopped for
    summary, changed = Summary(timeline.rulebook), _changes(timeline, entries)
    for entry in entries:
        summary.add(entry, state := position_at(timeline, entry.number).state)
    summary.notes += hints([event for entry in entries for event in entry.events], state)
    summary.notes += _ways_to_settle(entries, state, sender)
    text = write(entries[0].command)
    lines = _lines(timeline, text, entries, summary, changed, state, written=True)
    reply = _reply(text, entries, lines, changed)
    return reply.told_by(
        teller(timeline, timeline.at(own[0].number - 1), span, state) if span == entries else None
    )


def joined(timeline: Timeline, before: Position, replies: Sequence[Reply]) -> Reply:
    """To several lines that were carried out as one."""
    head = timeline.head()
    entries = list(timeline.log.entries(before.number + 1, head.number))
    kinds = {bool(entry.revisions) if entry.is_history else None for entry in entries}
    if not all(reply.written for reply in replies) or kinds not in ({None}, {True}):
        raise Refusal("Lines go together only if all are steps of the fight, or all are corrections.")
    fresh = [face for reply in replies for face in reply.fresh]
    changed, note = _with_samples(timeline, _changes(timeline, entries), fresh)
    if changed:
        lines = [*(reply.command for reply in replies), *changed.lines(), *note]
    else:
        lines = [line for reply in replies for line in reply.text.splitlines()]
    whole = _reply(replies[-1].command, entries, lines, changed, fresh=fresh)
    return whole.told_by(teller(timeline, before, entries, head.state))


def unwritten(reply: Reply) -> Reply:
    return replace(reply, written=False).told_by(reply.teller)


def _ways_to_settle(entries: Sequence[Entry], state: State, sender: Sender) -> Iterator[str]:
    """For each critical whose words the GM must read. The GM screen has buttons for that."""
    steps = (step for entry in entries for step in entry.revisions or [entry.as_step()])
    scored = (event for step in steps for event in step.events if isinstance(event, CriticalScored))
    for event in scored if sender != SCREEN else ():
        who = state.combatants.get(event.target)
        for each in to_be_read(who) if who else ():
            if who and (each.face, each.effects) == (event.face, event.effects):
                which = "" if each == UNSETTLED.of(who).criticals[-1] else f" critical={each.cell}"
                lines = (f"`settle {quote(who.name)} {effects}{which}`" for effects in _USUAL_MEANINGS)
                yield f"If the words of {each.cell} mean more: {', '.join(lines)}."


def _changes(timeline: Timeline, entries: Sequence[Entry]) -> Changes | None:
    corrections = [entry for entry in entries if entry.is_history]
    return changes.of_entries(timeline, corrections) if corrections else None


def _with_samples(
    timeline: Timeline, changed: Changes | None, fresh: Sequence[Face]
) -> tuple[Changes | None, list[str]]:
    """A preview has not rolled its new dice yet, and ends with a line that says so."""
    if not (fresh and timeline.seeds.are_samples):
        return changed, []
    note = sample_note(fresh)
    flags = tuple(each for each in changed.flags if not each[1].startswith(NEW_DICE)) if changed else ()
    return changed and replace(changed, flags=flags, sample=note), [note]


def _lines(
    timeline: Timeline,
    text: str,
    entries: Sequence[Entry],
    summary: Summary,
    changed: Changes | None,
    state: State,
    *,
    written: bool,
) -> list[str]:
    first, last = entries[0], entries[-1]
    summary.notes += [*advice_given(timeline.rulebook, entries), *dice_passed_over(entries)]
    if entries[1:] and changed and all(isinstance(each.command, Fix | Drop | Reroll) for each in entries):
        return _of_one_correction(text, entries, summary, changed, written=written)
    if entries[1:] and not (changed and isinstance(first.command, Uphold)):
        more = changed.lines() if changed else []
        if changed and summaries.is_long(changed):
            more = [*summaries.summary(changed), "`why` on each of these entries lists all that it changed."]
        return summary.lines(more)
    of_last = write(last.command) if entries[1:] else text
    if changed:
        own = describe_with_changes(timeline, last, of_last, changed, written=written)
    else:
        own = describe(timeline.rulebook, last, of_last, state)
    if not entries[1:]:
        return own + summary.remarks()
    ruling = describe(timeline.rulebook, first, write(first.command))
    return [*numbered(first.number, ruling).splitlines(), *numbered(last.number, own).splitlines()]


def _of_one_correction(
    text: str, entries: Sequence[Entry], summary: Summary, changed: Changes, *, written: bool
) -> list[str]:
    last = entries[-1].number
    lines = [text, *what_was_taken_back(entries), *told(changed, last, written=written), *summary.remarks()]
    margin = f"{entries[0].number}–{last}  "
    return [(" " * len(margin) if place else margin) + line for place, line in enumerate(lines)]


def _reply(
    text: str,
    entries: Sequence[Entry],
    lines: list[str],
    changed: Changes | None,
    *,
    written: bool = True,
    fresh: Sequence[Face] = (),
) -> Reply:
    return Reply(
        entries[-1].number,
        text,
        lines,
        written,
        tuple(event for entry in entries for event in entry.events),
        tuple(roll for entry in entries for roll in entry.dice),
        changed,
        tuple(entry.number for entry in entries) if entries[1:] else (),
        tuple(fresh),
    )
