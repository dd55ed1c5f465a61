"""Answering `why`: of an entry, a figure or a character, for the GM or for the players."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from events.combat.attacks import AttackResolved
from events.entry import Entry, Step
from events.errors import Refusal
from events.history import Corrected, Insert
from events.text import entries_named, quote_input, slug
from fightlog.language.naming.names import exactly
from fightlog.language.naming.selections import Selection, is_a_selection, is_of_passages, selected
from fightlog.language.writer import write
from fightlog.queries import changes, entries
from fightlog.queries.board import current_scene, position_at
from fightlog.queries.corrections import as_a_line, what_was_taken_back
from fightlog.queries.history.evenings import Which
from fightlog.queries.history.fights import audience_of, bearer_of, moments_of
from fightlog.queries.players import explain_entry, shown_state
from fightlog.queries.players_log import PlayersLog
from projections.campaign.following import bearers, with_serial
from projections.campaign.for_players import ledger_of
from projections.campaign.mark_history import history_of
from projections.campaign.story import story_of
from projections.explanations.explanation import Explanation, Section
from projections.explanations.ledger import FIGURES, ledger
from projections.explanations.provenance import Provenance
from projections.explanations.why import explain as explain_step
from projections.narration.context import Context
from projections.narration.sentences import tell
from projections.passages import Audience
from projections.players.sight import is_known
from replay.corrections.standing import Corrections
from replay.timeline.timeline import Timeline

_MOST_NAMED = 12


def explain(
    timeline: Timeline, question: str, theirs: PlayersLog | None = None, fight: Which = None
) -> Explanation:
    """An empty question asks about the latest entry. `fight` says which bearer of a name is meant.

    Given the players' log, the answer is for them.
    """
    at, players = timeline.head().number, bool(theirs)
    question = question.strip() or str(at)
    if re.fullmatch(r"[0-9]{1,9}", question):
        named = int(question)
    elif _names_entries(timeline, at, question, players=players):
        named = selected(question, current_scene(timeline))
    else:
        return _explain_character(timeline, at, question.replace('"', ""), theirs, fight)
    if isinstance(named, Selection):
        return _explain_selection(timeline, at, named, players=players)
    if players:
        return explain_entry(timeline, at, named)
    return _explain_entry(timeline, at, timeline.require(named, lowest=1))


def _names_entries(timeline: Timeline, at: int, question: str, *, players: bool) -> bool:
    """An exact name wins. A seat's question comes here too, so for the players only their passages count."""
    if not players:
        return is_a_selection(question) and not exactly(question, timeline.head().state.combatants)
    audience = audience_of(timeline, players=True)
    return is_of_passages(question) and not exactly(
        question, bearers(audience, moments_of(timeline, at, None, audience))
    )


def _explain_selection(timeline: Timeline, at: int, selection: Selection, *, players: bool) -> Explanation:
    """Each entry's own answer, under its heading. The corrections of one line have one between them."""
    sections, headings = list[Section](), set[str]()
    for number in selection.numbers:
        one = explain_entry(timeline, at, number) if players else _explain_entry(timeline, at, number)
        if players or one.heading not in headings:
            headings.add(one.heading)
            sections += [Section(one.heading, [], one.notes), *one.sections]
    heading = selection.typed if players else entries_named(selection.numbers, _MOST_NAMED).capitalize()
    return Explanation(heading, [], sections)


def _explain_character(
    timeline: Timeline, at: int, question: str, theirs: PlayersLog | None, fight: Which
) -> Explanation:
    audience = audience_of(timeline, players=bool(theirs))

    def bearer(name: str) -> int:
        """One of the party who is there now is the latest with that name, which saves reading the file."""
        if theirs and fight is None and is_known(state := shown_state(timeline, at), name):
            return state.combatants[name].serial
        return bearer_of(timeline, at, fight, audience, name)

    parts = re.fullmatch(r"(.+)([. ])(\w+)", question)
    name, figure = (parts[1].strip(), parts[3].lower()) if parts else (question, "")
    if figure not in FIGURES:
        try:
            serial = bearer(question)
        except Refusal as refusal:
            if of_a_mark := _explain_mark(timeline, at, question, audience, bearer):
                return of_a_mark
            if parts and parts[2] == ".":
                if theirs:
                    cause, advice = (
                        "The players are told a mark's history only for their own",
                        _what_to_ask(figure),
                    )
                else:
                    who = with_serial(position_at(timeline, at).state, bearer(name))
                    cause = f"{who.name if who else name} has never had a mark {quote_input(parts[3])}"
                    advice = _what_to_ask(figure, (mark.name for mark in who.marks) if who else ())
                raise Refusal(f"{cause}. {advice}") from None
            raise Refusal(f"{refusal}\nAsk as in `why 23`, `why NAME` or `why NAME.hp`.") from None
        found = story_of(audience, moments_of(timeline, at, None, audience), serial)
    elif not theirs:
        return ledger(timeline.rulebook, timeline.steps(at), bearer(name), figure)
    else:
        changes = ((each.party, each.passage) for each in theirs.latest() if each.party)
        found = ledger_of(timeline.rulebook, changes, bearer(name), figure)
    if not found:
        raise Refusal("The players are told this only of their own characters.")
    return found


def _what_to_ask(typed: str, marks: Iterable[str] = ()) -> str:
    """Only what is very near is taken for a slip: Blessed is not bleed."""
    known = {each.lower(): each for each in (*marks, *FIGURES)}
    near = get_close_matches(typed, known, 1, 0.85)
    return f"Did you mean {known[near[0]]}?" if near else f"Ask about {', '.join(known.values())}."


def _explain_mark(
    timeline: Timeline, at: int, question: str, audience: Audience, bearer: Callable[[str], int]
) -> Explanation | None:
    """Either the name or the mark may have spaces in it. Without a dot, the name is the first word."""
    name, _, mark = question.rpartition(".") if "." in question else question.partition(" ")
    try:
        serial = bearer(name.strip()) if name and slug(mark) else None
    except Refusal:
        return None
    return (
        None
        if serial is None
        else history_of(audience, moments_of(timeline, at, None, audience), serial, mark)
    )


def _explain_entry(timeline: Timeline, at: int, number: int) -> Explanation:
    entry = timeline.log.entry(number)
    if entry.is_history and not isinstance(entry.command, Insert):
        return _explain_history(timeline, entry)
    try:
        return _explain_step(timeline, at, *timeline.look_up(at, number))
    except Refusal:
        explanation = _explain_step(timeline, number, *timeline.look_up(number, number))
        explanation.notes.append("It was undone. This is how it stood when it was made.")
        return explanation


def _explain_history(timeline: Timeline, entry: Entry) -> Explanation:
    line = [each for each in map(timeline.log.entry, timeline.log.line_of(entry.number)) if each.is_history]
    if line[1:]:
        first, last = line[0].number, line[-1].number
        former = Corrections(timeline, last).former
        heading = f"Entries {first} to {last}: {as_a_line(timeline, line, former)}"
        changed = entries.told(changes.of_entries(timeline, line), last, in_full=True)
        reply = [*what_was_taken_back(line), *changed]
    else:
        heading, reply = (
            f"Entry {entry.number}: {write(entry.command)}",
            entries.original_reply(timeline, entry),
        )
    return Explanation(heading, [], [Section("What came of it", [], reply)])


def _explain_step(timeline: Timeline, at: int, provenance: Provenance, step: Step) -> Explanation:
    number, notes = step.number, [f"It was made from {step.seat}'s seat."] if step.seat else []
    if step.corrected_by not in (0, number) and not (entry := timeline.log.entry(number)).is_history:
        notes += [f"As first played: {line}" for line in _as_first_played(timeline, entry)]
    if own := _corrections_of(timeline, at, step):
        named = entries_named(own, most=len(own))
        which = "the last" if len(own) > 1 else "it"
        notes.append(
            f"Its own command or dice were changed by {named}. Drop entry {own[-1]} to take {which} back."
        )
    explanation = explain_step(timeline.rulebook, provenance, step, write(step.command))
    if step.corrected_by and not entries.the_gm(timeline).corrected_by(step):
        explanation.notes[0] = f"Since entry {step.corrected_by} it is again as it was played."
        notes = [each for each in notes if not each.startswith("As first played")]
    explanation.notes.extend(notes)
    return explanation


def _as_first_played(timeline: Timeline, entry: Entry) -> list[str]:
    """Its attacks, and not a move that led up to them; or else its first line."""
    rulebook, context = timeline.rulebook, Context(entry.events, timeline.at(entry.number).state)
    blows = [tell(rulebook, each, context) for each in context.every(AttackResolved)]
    return blows or entries.describe(rulebook, entry, write(entry.command), context.state)[:1]


def _corrections_of(timeline: Timeline, at: int, step: Step) -> list[int]:
    """Those in force that named this step, and not an earlier one."""
    numbers = timeline.in_force(at, including=step.number).corrections() if step.corrected_by else []
    events = ((number, timeline.log.entry(number).events[0]) for number in numbers)
    return [
        n
        for n, event in events
        if isinstance(event, Corrected) and not event.inserted and event.entry == step.number
    ]
