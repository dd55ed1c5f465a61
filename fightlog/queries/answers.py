"""Answering what writes nothing: status, log, sheet, odds, the lists, and help."""

import re

from core.engine.book import Rulebook
from core.queries.actions import possible_actions
from events.base import Command
from events.errors import Refusal
from events.text import quote_input
from fightlog.campaign_text import encounters_as_text, fights_as_text
from fightlog.display import board_as_text, explanation_as_text
from fightlog.language.grammar import QUERIES, verb_of
from fightlog.language.guidance.help import help_text
from fightlog.language.naming.encounters import encounter_called
from fightlog.language.naming.names import resolve
from fightlog.language.naming.selections import entry_named
from fightlog.language.reader import Query
from fightlog.language.tokens import split
from fightlog.language.writer import write
from fightlog.queries import entries
from fightlog.queries.board import current_scene, status
from fightlog.queries.history.explanations import explain
from fightlog.queries.history.fights import all_fights
from fightlog.queries.history.rounds import replay_line
from fightlog.queries.odds import odds
from fightlog.results import ActionChoice, passage_text
from projections.explanations.character_sheet import character_sheet
from projections.explanations.explanation import Explanation
from replay.timeline.timeline import Timeline

_DEFAULT_LOG_LENGTH = 12


def is_query(rulebook: Rulebook, line: str | Command) -> bool:
    """Whether a line is blank or only asks something, judging by its first word."""
    if isinstance(line, Command):
        return False
    words = line.split(maxsplit=1)
    return not words or verb_of(rulebook, words[0].lower()) in QUERIES


def answer(timeline: Timeline, query: Query) -> tuple[str, tuple[int, ...]]:
    """Its text, and the entries that a `replay` shows."""
    if query.verb == "replay":
        return replay_line(timeline, query.rest)
    return _text(timeline, query), ()


def _text(timeline: Timeline, query: Query) -> str:
    if query.verb == "why":
        return explanation_as_text(explain(timeline, query.rest))
    if query.verb in ("encounters", "fights"):
        return _listing(timeline, query)
    if query.verb == "sheet":
        return explanation_as_text(sheet(timeline, query.rest))
    if query.verb == "odds":
        return str(odds(timeline, query.rest))
    if query.verb == "help":
        return help_text(current_scene(timeline), query.rest)
    if query.verb == "log":
        count = _number(query.rest, "log 30") if query.rest else _DEFAULT_LOG_LENGTH
        return "\n".join(map(passage_text, entries.tail(timeline, count))) or "The fight is still empty."
    words = query.rest.lower().split()
    at = " ".join(word for word in words if word.lstrip("-") != "all")
    board = status(timeline, entry_named(at, current_scene(timeline)) if at else None)
    return board_as_text(board, everyone=at != " ".join(words))


def _listing(timeline: Timeline, query: Query) -> str:
    if query.verb == "fights":
        if query.rest:
            raise Refusal("`fights` takes nothing after it. `fightlog log FILE --fight N` shows one.")
        return fights_as_text(all_fights(timeline))
    known = current_scene(timeline).encounters()
    typed = " ".join(token.text for token in split(query.rest))
    return encounters_as_text([encounter_called(typed, known)] if typed else list(known.values()))


def _number(text: str, example: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"{quote_input(text)} is not a number. For example: {example}")
    return int(text)


def actions(timeline: Timeline, name: str) -> list[ActionChoice]:
    state, found = timeline.head().state, []
    for command, why_not, cost, limit in possible_actions(
        timeline.rulebook, state, resolve(name, state.combatants, "combatant")
    ):
        reason = (why_not.reason.text, why_not.reason.cause.code) if why_not else ("", "")
        found.append(ActionChoice(command.verb(), write(command), cost, limit, *reason))
    return found


def sheet(timeline: Timeline, name: str) -> Explanation:
    """Without a name, that of the active combatant."""
    state = timeline.head().state
    if not (typed := " ".join(token.text for token in split(name)) or state.active):
        raise Refusal("Say whose sheet, as in `sheet Aldric`.")
    return character_sheet(
        timeline.rulebook, state, state.combatants[resolve(typed, state.combatants, "combatant")]
    )
