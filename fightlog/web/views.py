"""The JSON that the pages draw."""

from typing import Any

from events.history import Redone, Undone
from events.text import counted, number
from fightlog import pages
from fightlog.fight import Fight
from fightlog.pages.chart import chart
from fightlog.readers.rosters.model import Roster
from fightlog.results import Outcome, Question, RosterPreview, Waiting
from projections.board.labels import folded_away, heading
from projections.board.rows import rows
from projections.forecasts.chances import Forecast
from projections.forecasts.margins import percent, points

_PLAYERS_PASSAGES = 12
_MOST_NAMED = 3  # of the entries that one undo takes back


def players_view(fight: Fight) -> dict[str, Any]:
    """Anyone in the room can read this, so it must use only the fight's `players_` methods."""
    at = fight.head().number
    board = fight.players_status(at, everyone=False, counted=False)
    passages = fight.history().players_recent(_PLAYERS_PASSAGES, at=at)
    return {
        "heading": heading(board),
        "active": board.active or "",
        "rows": rows(board),
        "folded_away": folded_away(board),
        "passages": [
            {"chapter": each.chapter, "lines": each.lines, "notes": each.notes} for each in passages
        ],
    }


def gm_view(
    fight: Fight, entries: int, *, everyone: bool = False, with_chart: bool = False, actor: str = ""
) -> dict[str, Any]:
    """Those who are folded away are left out of all of it, unless `everyone` is asked for."""
    head = fight.head()
    screen = fight.screen().view(everyone=everyone, actor=actor)
    recent = fight.history().recent(entries, at=screen.entry)
    history = recent.hit_points
    return {
        "entry": screen.entry,
        "head": head.hash,
        "screen": screen,
        "passages": recent.passages,
        "modifiers": recent.modifiers,
        "seating": fight.seating().overview(),
        "is_complete": recent.is_complete,
        "chart": pages.template("timeline_chart.html").render(chart=chart(history, history.present))
        if with_chart
        else "",
    }


def outcome_view(fight: Fight, outcome: Outcome | None) -> dict[str, object]:
    if isinstance(outcome, Question):
        return {"question": outcome}
    if isinstance(outcome, Waiting):
        return {"text": "\n".join(outcome.so_far)}
    if not outcome:
        return {"text": "Nothing was changed."}
    lines, moved = outcome.text.splitlines(), outcome.events[0] if outcome.events else None
    if isinstance(moved, Undone | Redone):
        named = "; ".join(map(fight.history().command_of, sorted(moved.entries)[:_MOST_NAMED]))
        lines[0] = f"{lines[0].removesuffix('.')}: {named}{'; …' if moved.entries[_MOST_NAMED:] else ''}"
    lines += (
        f"    d{roll.sides} ({roll.slot}): {', '.join(map(str, roll.faces))}"
        for roll in outcome.dice
        if roll.sides == 6 and not outcome.entries  # its sentence may tell only what came of it
    )
    replayed = outcome.entries[0] if outcome.entries and not outcome.command else 0
    return {
        "text": "\n".join(lines),
        "written": outcome.written,
        "entry": outcome.number,
        "replayed": replayed,
    }


def entry_view(fight: Fight, number: int) -> dict[str, object]:
    return {"step": fight.screen().correctable(number), "explanation": fight.history().explain(number)}


def forecast_view(forecast: Forecast) -> dict[str, object]:
    return {
        "verdict": forecast.verdict,
        "wins": percent(forecast.party_wins),
        "margin": points(forecast.margin),
        "death": percent(forecast.any_death),
        "rounds": forecast.rounds,
        "falls": [(each.name, percent(each.dropped)) for each in forecast.combatants if each.team == "party"],
        "difference": forecast.difference.summary if forecast.difference else "",
        "about": forecast.about,
        "notes": forecast.notes,
    }


def roster_view(fight: Fight, roster: Roster, *, pick_none: bool, talents: bool) -> dict[str, object]:
    """With `pick_none`, every count begins at 0. So does that of anyone who is there already."""
    here = {who.name.casefold() for who in fight.status().combatants}
    previews = fight.setup().rosters.preview(roster.combatants, talents=talents)
    return {
        "notes": [f"{roster.source}, read as {roster.kind}.", *roster.notes],
        "combatants": [
            _candidate(each, pick_none, each.combatant.name.casefold() in here) for each in previews
        ],
        "encounters": [each.name for each in fight.setup().encounters()],
    }


def _candidate(preview: RosterPreview, pick_none: bool, is_here: bool) -> dict[str, object]:
    combatant, who = preview.combatant, preview.figures
    attacks = combatant.sheet.attacks or 1
    gear = {
        who.weapon: True,
        f"{who.armour} armour": who.armour != "none",
        f"shield {who.shield}": who.shield,
        counted(attacks, "attack"): attacks > 1,
    }
    marks = (f"{each.name} ({', '.join(each.effects)})" if each.effects else each.name for each in who.marks)
    return {
        "name": combatant.name,
        "side": who.side,
        "count": 0 if pick_none or is_here else combatant.count,
        "hp": combatant.hit_dice or f"{number(who.hp)}/{who.max_hp}",
        "ob": who.ob,
        "db": who.db,
        "gear": [*filter(gear.get, gear), *(f"the spell {each.name}" for each in combatant.spells), *marks],
        "notes": [*(["here already, so more would be numbered on"] if is_here else []), *combatant.notes],
    }
