"""Answering what writes nothing: status, log, sheet, odds, the lists, help and completion.

Every command loads this module, so each function imports what only it needs.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.basics.options import is_friend
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.state import State
from core.queries.actions import defences, possible_actions
from events.combat.attacks import Attack
from events.errors import Refusal
from events.text import quote_input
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


def answer(timeline: Timeline, query: Query) -> tuple[str, tuple[int, ...]]:
    """Its text, and the entries that a `replay` shows."""
    if query.verb == "replay":
        from fightlog.service.looking_back.rounds import replay_line

        return replay_line(timeline, query.rest)
    return _text(timeline, query), ()


def _text(timeline: Timeline, query: Query) -> str:
    if query.verb == "why":
        from fightlog.service.looking_back.explanations import explain

        return explanation_as_text(explain(timeline, query.rest))
    if query.verb in ("encounters", "fights"):
        return _listing(timeline, query)
    if query.verb == "sheet":
        return explanation_as_text(sheet(timeline, query.rest))
    if query.verb == "odds":
        return str(odds(timeline, query.rest))
    if query.verb == "help":
        return help_on(timeline.rulebook, query.rest)
    if query.verb == "log":
        count = _number(query.rest, "log 30") if query.rest else _DEFAULT_LOG_LENGTH
        return "\n".join(map(passage_text, history.tail(timeline, count))) or "The fight is still empty."
    words = query.rest.lower().split()
    at = " ".join(word for word in words if word.lstrip("-") != "all")
    board = status(timeline, _number(at, "status 12") if at else None)
    return board_as_text(board, everyone=at != " ".join(words))


def _listing(timeline: Timeline, query: Query) -> str:
    from fightlog.campaign_text import encounters_as_text, fights_as_text
    from fightlog.language.naming.encounters import encounter_called
    from fightlog.service.looking_back import campaign

    if query.verb == "fights":
        if query.rest:
            raise Refusal("`fights` takes nothing after it. `fightlog log FILE --fight N` shows one.")
        return fights_as_text(campaign.fights(timeline))
    known = current_scene(timeline).encounters()
    typed = " ".join(token.text for token in split(query.rest))
    return encounters_as_text([encounter_called(typed, known)] if typed else list(known.values()))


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
        encounters=[each.name for each in state.encounters.values()],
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
                is_friend(state, who) == is_friend(state, active),
                who.sheet.side == active.sheet.side,
            )
        )
    return [who.name for who in others]


def sheet(timeline: Timeline, name: str) -> "Explanation":
    """Without a name, that of the active combatant."""
    from projections.explanations.character_sheet import character_sheet

    state = timeline.head().state
    if not (typed := " ".join(token.text for token in split(name)) or state.active):
        raise Refusal("Say whose sheet, as in `sheet Aldric`.")
    return character_sheet(
        timeline.rulebook, state, state.combatants[resolve(typed, state.combatants, "combatant")]
    )


def odds(timeline: Timeline, line: str) -> "Odds":
    from core.queries.odds import odds_of

    return odds_of(timeline.rulebook, *_read_attack(timeline, line))


def attack_preview(
    timeline: Timeline, line: str, parry_step: int, parry: int | None
) -> Callable[[], AttackPreview]:
    if parry_step < 1:
        raise Refusal("The parry splits go up in steps of at least 1.")
    return partial(_preview, timeline.rulebook, *_read_attack(timeline, line), parry_step, parry)


def _read_attack(timeline: Timeline, line: str) -> tuple[State, Attack]:
    scene = current_scene(timeline)
    command = read(line, scene)
    if not isinstance(command, Attack):
        raise Refusal("Odds are for an attack, as in `odds attack Grub flank`.")
    if groups_in(command):
        raise Refusal("Odds are for one attacker and one target. Name a member of the group.")
    return scene.state, command


def _preview(
    rulebook: Rulebook, state: State, attack: Attack, parry_step: int, parry: int | None
) -> AttackPreview:
    from core.queries.odds import after_parry, odds_of, parry_split, parry_splits

    available = defences(rulebook, state, replace(attack, force=True))
    # A form may ask for more defence than the target has.
    pool, shield = min(attack.pool, available.pool), attack.shield and bool(available.shield)
    attack = replace(attack, pool=pool, shield=shield)
    try:
        if parry is not None:
            attack = replace(attack, actor=attack.actor or state.active)
            chances = odds_of(rulebook, after_parry(rulebook, state, attack.actor, parry), attack)
            return AttackPreview(available, chances, [parry_split(rulebook, state, attack, parry)])
        return AttackPreview(
            available, odds_of(rulebook, state, attack), parry_splits(rulebook, state, attack, parry_step)
        )
    except Refusal as refusal:
        return AttackPreview(available, None, [], str(refusal))
