"""Answering the lines that write nothing: status, log, why, odds and help."""

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from events.combat.attacks import Attack
from events.errors import Refusal
from events.history import Insert
from events.text import quote_input, suggestion
from fightlog.language.grammar import QUERIES, verb_of
from fightlog.language.names import resolve
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from fightlog.service.reply import headline

if TYPE_CHECKING:
    from core.queries.odds import Odds
    from fightlog.fight import Fight
    from projections.explanations.explanation import Explanation

_LOG_LINES = 12


def is_question(line: str) -> bool:
    words = line.split(maxsplit=1)
    return not words or verb_of(words[0].lower()) in QUERIES


def answer(fight: "Fight", query: Query) -> str:
    if query.verb == "why":
        return str(explain(fight, query.rest))
    if query.verb == "odds":
        return str(odds(fight, query.rest))
    if query.verb == "help":
        from fightlog.language.help import help_text

        return help_text(query.rest)
    if query.verb == "log":
        from fightlog.service import history

        passages = history.latest(fight.timeline, _number(query.rest, "log 30") if query.rest else _LOG_LINES)
        return "\n".join(history.as_text(passages)) or "The fight is still empty."
    from fightlog.terminal.display import board_as_text

    return board_as_text(fight.status(_number(query.rest, "status 12") if query.rest else None))


def _number(text: str, example: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"{quote_input(text)} is not a number. For example: {example}")
    return int(text)


def explain(fight: "Fight", question: str) -> "Explanation":
    """With no question, the latest entry."""
    from projections.explanations.ledger import FIGURES, ledger

    timeline = fight.timeline
    head = timeline.head()
    question = question.strip() or str(head.number)
    if re.fullmatch(r"[0-9]{1,9}", question):
        return _explain_entry(fight, head.number, timeline.require(int(question), lowest=1))
    parts = re.fullmatch(r"(.+)[. ](\w+)", question.replace('"', ""))
    if not parts:
        raise Refusal(
            f"Ask about an entry or a figure, as in `why 23` or `why NAME.hp`, not {quote_input(question)}."
        )
    figure = parts[2].lower()
    if figure not in FIGURES:
        raise Refusal(f"There is no ledger of {quote_input(figure)}. {suggestion(figure, FIGURES)}")
    name = resolve(parts[1].strip(), head.state.combatants, "combatant")
    return ledger(timeline.steps(head.number), name, figure)


def _explain_entry(fight: "Fight", at: int, number: int) -> "Explanation":
    from fightlog.service import history
    from projections.explanations.explanation import Explanation, Section
    from projections.explanations.why import explain as explain_step

    timeline = fight.timeline
    entry = timeline.log.entry(number)
    if entry.is_history and not isinstance(entry.command, Insert):
        told = history.effect_of(timeline, entry)
        return Explanation(
            f"Entry {number}: {write(entry.command)}", [], [Section("What came of it", [], told)]
        )
    notes = []
    try:
        step = timeline.cut(at, number)[1]
    except Refusal:
        at, notes = number, ["It was undone. This is how it stood when it was made."]
        step = timeline.cut(at, number)[1]
    if step.corrected_by not in (0, number) and not entry.is_history:
        notes += [f"As first played: {line}" for line in headline(entry, write(entry.command))[:1]]
    earlier = takewhile(lambda other: other.number != number, timeline.steps(at))
    explanation = explain_step(earlier, step, write(step.command))
    explanation.notes.extend(notes)
    return explanation


def attack_in(fight: "Fight", line: str) -> Attack:
    command = read(line, fight.scene())
    if not isinstance(command, Attack):
        raise Refusal("Odds are for an attack, as in `odds attack Grub flank`.")
    return command


def odds(fight: "Fight", line: str) -> "Odds":
    from core.queries.odds import odds_of

    return odds_of(fight.scene().state, attack_in(fight, line))
