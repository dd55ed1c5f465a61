"""The parts of the pages, drawn from the fight."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from core.basics.sides import in_party
from core.engine.state import State
from core.queries.odds import odds_of, parry_splits
from core.rulebook import evolve
from events.combat.attacks import Attack
from events.errors import Refusal
from fightlog import pages
from fightlog.fight import Fight
from fightlog.language.writer import quote, write
from fightlog.pages.chart import chart
from fightlog.service import questions
from projections.board.defences import defences
from projections.board.labels import heading
from projections.board.status import board
from projections.narration.passages import Audience, moments
from projections.statistics import HitPointHistory
from replay.timeline.in_force import StepsInForce
from replay.timeline.timeline import Timeline
from replay.timeline.undo import can_redo

_PLAYERS_ENTRIES = 40
_PLAYERS_PASSAGES = 12
_PARRY_STEP = 5


def _recent(timeline: Timeline, head: int, count: int) -> StepsInForce:
    """From a snapshot on, so that a long log costs no more than a short one."""
    return timeline.in_force(head, including=max(1, head - count))


def _timeline_and_chart(span: StepsInForce, names: Iterable[str]) -> dict[str, str]:
    passages, hp_history = [], HitPointHistory(span.base.state)
    for moment in moments(span.steps(), span.base.state):
        passage = Audience().passage(moment)
        passages.append(replace(passage, lines=passage.lines or [write(moment.step.command)[:200]]))
        hp_history.add(moment)
    return {
        "timeline": _part("gm_timeline", passages=passages, is_all=not span.base.number),
        "chart": _part("gm_chart", chart=chart(hp_history, names)),
    }


def _part(name: str, **values: object) -> str:
    return pages.template(f"{name}.html").render(values)


def players_view(fight: Fight) -> dict[str, str]:
    """Nothing here may come from anywhere but the players' projection."""
    head = fight.timeline.head()
    audience = Audience(head.state)
    seen = audience.board(head.number, head.state)
    span = _recent(fight.timeline, head.number, _PLAYERS_ENTRIES)
    told = map(audience.passage, moments(span.steps(), span.base.state))
    passages = [passage for passage in told if passage.lines][-_PLAYERS_PASSAGES:]
    return {"heading": heading(seen), "html": _part("players_view", board=seen, passages=passages)}


def gm_view(fight: Fight, count: int) -> dict[str, Any]:
    head = fight.timeline.head()
    state, now = head.state, board(head.number, head.state, head.conflicts)
    active = state.combatants.get(state.active)
    others = [who for who in state.combatants.values() if who.alive and not who.left and who is not active]
    if active:  # foes first
        others.sort(
            key=lambda who: (
                in_party(state, who) == in_party(state, active),
                who.sheet.side == active.sheet.side,
            )
        )
    return {
        "entry": now.entry,
        "heading": heading(now),
        "fighting": bool(now.round),
        "active": state.active,
        "weapon": active.weapon if active else "",
        "canRedo": can_redo(fight.timeline.log, now.entry),
        "targets": [who.name for who in others],
        "living": [who.name for who in state.combatants.values() if who.alive],
        "weapons": fight.scene().weapons(),
        "quoted": {name: quote(name) for name in state.combatants},
        "sheets": {
            name: to_builtins(replace(who.sheet, weapon=who.weapon)) for name, who in state.combatants.items()
        },
        "parts": {
            "board": _part("gm_board", board=now),
            "notices": _part("gm_notices", board=now),
            **_timeline_and_chart(_recent(fight.timeline, head.number, count), state.combatants),
        },
    }


def entry_view(fight: Fight, number: int) -> dict[str, str]:
    """An entry as it now stands: the board right after it, its `why`, and its command."""
    state, step, _ = fight.timeline.cut(fight.timeline.head().number, number)
    after = board(number, evolve(state, step.events))
    html = _part("gm_entry", board=after, explanation=questions.explain(fight, str(number)))
    return {"command": write(step.command), "html": html}


def odds_view(state: State, attack: Attack) -> dict[str, object]:
    held = defences(state, replace(attack, force=True))
    attack = replace(attack, pool=min(attack.pool, held.pool), shield=attack.shield and bool(held.shield))
    try:
        odds, splits = _part("gm_odds", odds=odds_of(state, attack)), parry_splits(state, attack, _PARRY_STEP)
    except Refusal as refusal:
        return {"defences": held, "html": _part("gm_odds", odds=None, refusal=str(refusal)), "splits": []}
    return {"defences": held, "html": odds, "splits": splits}
