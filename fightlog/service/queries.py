"""Answering what writes nothing: status, log, why, sheet, odds, help and completion.

Every command loads this module, so each function imports what only it needs.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.basics.options import in_party
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.state import State
from core.queries.actions import defences, possible_actions
from events.combat.attacks import Attack
from events.entry import Step
from events.errors import Refusal
from events.history import Corrected, Insert
from events.text import listed, quote_input, suggestion
from fightlog.display import board_as_text, explanation_as_text
from fightlog.language.grammar import QUERIES, verb_of
from fightlog.language.naming.groups import groups_in
from fightlog.language.naming.names import resolve
from fightlog.language.reader import Query, read
from fightlog.language.tokens import split
from fightlog.language.writer import write
from fightlog.results import ActionChoice, AttackPreview, Choices, passage_text
from fightlog.service import history
from fightlog.service.board import current_scene, position_at, status
from replay.timeline.timeline import Timeline

if TYPE_CHECKING:
    from core.queries.odds import Odds
    from fightlog.language.guidance.completion import Completion
    from projections.explanations.explanation import Explanation

_DEFAULT_LOG_LENGTH = 12


def is_query(rulebook: Rulebook, line: str) -> bool:
    """Whether a line is blank or only asks something, judging by its first word."""
    words = line.split(maxsplit=1)
    return not words or verb_of(rulebook, words[0].lower()) in QUERIES


def answer(timeline: Timeline, query: Query) -> str:
    if query.verb == "why":
        return why(timeline, query.rest)
    if query.verb == "sheet":
        return explanation_as_text(sheet(timeline, query.rest))
    if query.verb == "odds":
        return str(odds(timeline, query.rest))
    if query.verb == "help":
        return help_on(timeline.rulebook, query.rest)
    if query.verb == "log":
        count = _number(query.rest, "log 30") if query.rest else _DEFAULT_LOG_LENGTH
        return "\n".join(map(passage_text, history.tail(timeline, count))) or "The fight is still empty."
    return board_as_text(status(timeline, _number(query.rest, "status 12") if query.rest else None))


def _number(text: str, example: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"{quote_input(text)} is not a number. For example: {example}")
    return int(text)


def help_on(rulebook: Rulebook, topic: str) -> str:
    from fightlog.language.guidance.help import help_text

    return help_text(rulebook, topic)


def completions(timeline: Timeline, text: str) -> "list[Completion]":
    from fightlog.language.guidance.completion import complete

    return complete(text, current_scene(timeline))


def choices(timeline: Timeline, at: int | None) -> Choices:
    position = position_at(timeline, at)
    state = position.state
    return Choices(
        living=[who.name for who in state.combatants.values() if who.alive],
        targets=_targets(state),
        weapons=list(weapons(state)),
        sheets={name: replace(who.sheet, weapon=who.weapon) for name, who in state.combatants.items()},
        can_redo=position.can_redo,
    )


def actions(timeline: Timeline, name: str) -> list[ActionChoice]:
    state, found = timeline.head().state, []
    for command, why_not, cost, limit in possible_actions(
        timeline.rulebook, state, resolve(name, state.combatants, "combatant")
    ):
        reason = (why_not.reason.text, why_not.reason.cause.code) if why_not else ("", "")
        found.append(ActionChoice(command.verb(), write(command), cost, limit, *reason))
    return found


def _targets(state: State) -> list[str]:
    active = state.combatants.get(state.active)
    others = [who for who in state.combatants.values() if who.alive and not who.left and who is not active]
    if active:  # False sorts before True, so foes come first
        others.sort(
            key=lambda who: (
                in_party(state, who) == in_party(state, active),
                who.sheet.side == active.sheet.side,
            )
        )
    return [who.name for who in others]


def why(timeline: Timeline, question: str) -> str:
    return explanation_as_text(explain(timeline, question))


def explain(timeline: Timeline, question: str) -> "Explanation":
    """An empty question asks about the latest entry."""
    from projections.explanations.ledger import FIGURES, ledger

    head = timeline.head()
    question = question.strip() or str(head.number)
    if re.fullmatch(r"[0-9]{1,9}", question):
        return _explain_entry(timeline, head.number, timeline.require(int(question), lowest=1))
    parts = re.fullmatch(r"(.+)[. ](\w+)", question.replace('"', ""))
    if not parts:
        raise Refusal(
            f"Ask about an entry or a figure, as in `why 23` or `why NAME.hp`, not {quote_input(question)}."
        )
    figure = parts[2].lower()
    if figure not in FIGURES:
        raise Refusal(f"There is no ledger of {quote_input(figure)}. {suggestion(figure, FIGURES)}")
    name = resolve(parts[1].strip(), head.state.combatants, "combatant")
    return ledger(timeline.rulebook, timeline.steps(head.number), head.state.combatants[name].serial, figure)


def sheet(timeline: Timeline, name: str) -> "Explanation":
    """Without a name, that of the active combatant."""
    from projections.explanations.character_sheet import character_sheet

    state = timeline.head().state
    if not (typed := " ".join(token.text for token in split(name)) or state.active):
        raise Refusal("Say whose sheet, as in `sheet Aldric`.")
    return character_sheet(
        timeline.rulebook, state, state.combatants[resolve(typed, state.combatants, "combatant")]
    )


def _explain_entry(timeline: Timeline, at: int, number: int) -> "Explanation":
    from projections.explanations.explanation import Explanation, Section
    from projections.explanations.why import explain as explain_step

    entry = timeline.log.entry(number)
    if entry.is_history and not isinstance(entry.command, Insert):
        reply = history.original_reply(timeline, entry)
        return Explanation(
            f"Entry {number}: {write(entry.command)}", [], [Section("What came of it", [], reply)]
        )
    notes = []
    try:
        provenance, step = timeline.look_up(at, number)
    except Refusal:
        at, notes = number, ["It was undone. This is how it stood when it was made."]
        provenance, step = timeline.look_up(at, number)
    if step.corrected_by not in (0, number) and not entry.is_history:
        notes += [
            f"As first played: {line}"
            for line in history.describe(
                timeline.rulebook, entry, write(entry.command), timeline.at(number).state
            )[:1]
        ]
    if own := _corrections_of(timeline, at, step):
        entries = f"{'entries' if len(own) > 1 else 'entry'} {listed(map(str, own))}"
        which = "the last" if len(own) > 1 else "it"
        notes.append(
            f"Its own command or dice were changed by {entries}. `drop {own[-1]}` takes {which} back."
        )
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


def odds(timeline: Timeline, line: str) -> "Odds":
    from core.queries.odds import odds_of

    return odds_of(timeline.rulebook, *_read_attack(timeline, line))


def attack_preview(timeline: Timeline, line: str, parry_step: int) -> Callable[[], AttackPreview]:
    if parry_step < 1:
        raise Refusal("The parry splits go up in steps of at least 1.")
    return partial(_preview, timeline.rulebook, *_read_attack(timeline, line), parry_step)


def _read_attack(timeline: Timeline, line: str) -> tuple[State, Attack]:
    scene = current_scene(timeline)
    command = read(line, scene)
    if not isinstance(command, Attack):
        raise Refusal("Odds are for an attack, as in `odds attack Grub flank`.")
    if groups_in(command):
        raise Refusal("Odds are for one attacker and one target. Name a member of the group.")
    return scene.state, command


def _preview(rulebook: Rulebook, state: State, attack: Attack, parry_step: int) -> AttackPreview:
    from core.queries.odds import odds_of, parry_splits

    available = defences(rulebook, state, replace(attack, force=True))
    # A form may ask for more defence than the target has.
    pool, shield = min(attack.pool, available.pool), attack.shield and bool(available.shield)
    attack = replace(attack, pool=pool, shield=shield)
    try:
        return AttackPreview(
            available, odds_of(rulebook, state, attack), parry_splits(rulebook, state, attack, parry_step)
        )
    except Refusal as refusal:
        return AttackPreview(available, None, [], str(refusal))
