"""Answering `why`: of an entry, a figure or a character, for the GM or for the players."""

import re

from events.entry import Step
from events.errors import Refusal
from events.history import Corrected, Insert
from events.text import entries_named, quote_input, suggestion
from fightlog.language.writer import write
from fightlog.queries import entries
from fightlog.queries.history.fights import Which, audience_of, bearer_of, moments_of
from fightlog.queries.players import explain_entry
from projections.campaign.for_players import ledger_of
from projections.campaign.story import story_of
from projections.explanations.explanation import Explanation, Section
from projections.explanations.ledger import FIGURES, ledger
from projections.explanations.provenance import Provenance
from projections.explanations.why import explain as explain_step
from replay.timeline.timeline import Timeline


def explain(timeline: Timeline, question: str, *, players: bool = False, fight: Which = None) -> Explanation:
    """An empty question asks about the latest entry. `fight` says which bearer of a name is meant."""
    at = timeline.head().number
    question = question.strip() or str(at)
    if not re.fullmatch(r"[0-9]{1,9}", question):
        return _explain_character(timeline, at, question.replace('"', ""), players, fight)
    if players:
        return explain_entry(timeline, at, int(question))
    return _explain_entry(timeline, at, timeline.require(int(question), lowest=1))


def _explain_character(
    timeline: Timeline, at: int, question: str, players: bool, fight: Which
) -> Explanation:
    audience = audience_of(timeline, players=players)
    parts = re.fullmatch(r"(.+)([. ])(\w+)", question)
    name, figure = (parts[1].strip(), parts[3].lower()) if parts else (question, "")
    if figure not in FIGURES:
        try:
            serial = bearer_of(timeline, at, fight, audience, question)
        except Refusal as refusal:
            if parts and parts[2] == ".":
                raise Refusal(
                    f"There is no ledger of {quote_input(figure)}. {suggestion(figure, FIGURES)}"
                ) from None
            raise Refusal(f"{refusal}\nAsk as in `why 23`, `why NAME` or `why NAME.hp`.") from None
        found = story_of(audience, moments_of(timeline, at, None, audience), serial)
    elif not players:
        return ledger(
            timeline.rulebook, timeline.steps(at), bearer_of(timeline, at, fight, audience, name), figure
        )
    else:
        serial = bearer_of(timeline, at, fight, audience, name)
        found = ledger_of(audience, moments_of(timeline, at, None, audience), serial, figure)
    if not found:
        raise Refusal("The players are told this only of their own characters.")
    return found


def _explain_entry(timeline: Timeline, at: int, number: int) -> Explanation:
    entry = timeline.log.entry(number)
    if entry.is_history and not isinstance(entry.command, Insert):
        reply = entries.original_reply(timeline, entry)
        return Explanation(
            f"Entry {number}: {write(entry.command)}", [], [Section("What came of it", [], reply)]
        )
    try:
        return _explain_step(timeline, at, *timeline.look_up(at, number))
    except Refusal:
        explanation = _explain_step(timeline, number, *timeline.look_up(number, number))
        explanation.notes.append("It was undone. This is how it stood when it was made.")
        return explanation


def _explain_step(timeline: Timeline, at: int, provenance: Provenance, step: Step) -> Explanation:
    number, notes = step.number, [f"It was made from {step.seat}'s seat."] if step.seat else []
    if step.corrected_by not in (0, number) and not (entry := timeline.log.entry(number)).is_history:
        notes += [
            f"As first played: {line}"
            for line in entries.describe(
                timeline.rulebook, entry, write(entry.command), timeline.at(number).state
            )[:1]
        ]
    if own := _corrections_of(timeline, at, step):
        named = entries_named(own, most=len(own))
        which = "the last" if len(own) > 1 else "it"
        notes.append(f"Its own command or dice were changed by {named}. `drop {own[-1]}` takes {which} back.")
    explanation = explain_step(timeline.rulebook, provenance, step, write(step.command))
    explanation.notes.extend(notes)
    return explanation


def _corrections_of(timeline: Timeline, at: int, step: Step) -> list[int]:
    """Those in force that named this step, and not an earlier one."""
    numbers = timeline.in_force(at, including=step.number).corrections() if step.corrected_by else []
    events = ((number, timeline.log.entry(number).events[0]) for number in numbers)
    return [
        n
        for n, event in events
        if isinstance(event, Corrected) and not event.inserted and event.entry == step.number
    ]
