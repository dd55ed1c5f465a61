"""The JSON that the pages ask for, with the pieces of HTML in it."""

from typing import Any

from msgspec import to_builtins

from fightlog import pages
from fightlog.fight import Fight
from fightlog.language.writer import quote
from fightlog.pages.chart import chart
from fightlog.readers.rosters.model import Roster
from fightlog.results import AttackPreview
from projections.board.labels import heading

_PLAYERS_PASSAGES = 12


def _render(name: str, **values: object) -> str:
    return pages.template(f"{name}.html").render(values)


def players_view(fight: Fight) -> dict[str, str]:
    """Anyone in the room can read this, so it must use only the fight's `players_` methods."""
    board = fight.players_status(everyone=False)
    passages = fight.players_recent(_PLAYERS_PASSAGES, at=board.entry)
    return {"heading": heading(board), "html": _render("players_view", board=board, passages=passages)}


def gm_view(fight: Fight, entries: int, *, everyone: bool = False) -> dict[str, Any]:
    """Those who are folded away are left out of all of it, unless `everyone` is asked for."""
    board = fight.status(everyone=everyone)
    choices, recent = fight.choices(at=board.entry), fight.recent(entries, at=board.entry)
    names = dict.fromkeys(who.name for who in board.combatants)
    return {
        "entry": board.entry,
        "heading": heading(board),
        "fighting": bool(board.round),
        "active": board.active or "",
        "weapon": next((who.weapon for who in board.combatants if who.name == board.active), ""),
        "canRedo": choices.can_redo,
        "targets": choices.targets,
        "living": [name for name in choices.living if name in names],
        "encounters": [] if board.round else choices.encounters,
        "weapons": choices.weapons,
        "quoted": {name: quote(name) for name in names},
        "sheets": to_builtins({name: choices.sheets[name] for name in names}),
        "parts": {
            "board": _render("gm/board", board=board, everyone=everyone),
            "notices": _render("gm/notices", board=board),
            "timeline": _render("gm/timeline", passages=recent.passages, is_complete=recent.is_complete),
            "chart": _render("gm/chart", chart=chart(recent.hit_points, recent.hit_points.present)),
        },
    }


def entry_view(fight: Fight, number: int) -> dict[str, str]:
    entry = fight.entry(number)
    html = _render("gm/entry", board=entry.board, explanation=entry.explanation)
    return {"command": entry.command, "html": html}


def odds_view(preview: AttackPreview) -> dict[str, object]:
    html = _render("gm/odds", odds=preview.odds, refusal=preview.refusal)
    return {"defences": preview.defences, "html": html, "splits": preview.splits}


def roster_view(fight: Fight, roster: Roster, *, pick_none: bool, talents: bool) -> dict[str, str]:
    """With `pick_none`, every count in the form starts at 0."""
    previews = fight.preview_roster(roster.combatants, talents=talents)
    return {"html": _render("gm/roster", roster=roster, previews=previews, pick_none=pick_none)}
