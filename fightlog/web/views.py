"""What the GM screen and the players' view draw."""

from msgspec import Struct

from events.history import Redone, Undone
from fightlog import pages
from fightlog.fight import Fight
from fightlog.language.forms.model import Remedy
from fightlog.pages.chart import chart
from fightlog.queries.history.reader import LineShown
from fightlog.results import Outcome, Question, Waiting
from fightlog.screen.view import View
from fightlog.seats.views import Overview
from projections.board.labels import folded_away, heading
from projections.board.rows import Row, rows
from projections.checks import results_of_checks
from projections.passages import Passage
from projections.players.mobs import MobTurn
from projections.zones import ZoneStatus

_PLAYERS_PASSAGES = 12
_MOST_NAMED = 3  # of the entries that one undo takes back


class PlayersPassage(Struct):
    entry: int  # by their own count
    chapter: str
    lines: list[str]
    notes: list[str]


class PlayersView(Struct):
    heading: str
    active: str
    next: str
    rows: list[Row]
    folded_away: str
    passages: list[PlayersPassage]
    zones: list[ZoneStatus]
    mob_turns: list[MobTurn]


class GMView(Struct):
    entry: int
    head: str
    screen: View
    passages: list[Passage]
    modifiers: dict[int, str]  # by entry, those that a player gave from a seat
    passes: list[int]  # the entries that only pass the turn
    lines: list[LineShown]
    seating: Overview
    is_complete: bool  # the passages go back to the first entry
    chart: str


class Said(Struct, omit_defaults=True):
    """What an action of the GM's came to, or else the question that it needs answered."""

    text: str = ""
    question: Question | None = None
    written: bool = False
    replayed: int = 0  # the first entry of a `replay`
    went_back: str = ""  # for an undo or a redo, one line on what it moved
    waits: str = ""  # the id under which the rest of it waits
    failed: list[str] = []  # of several who rolled a check
    passed: list[str] = []
    remedies: list[Remedy] = []  # its hints, as buttons


def players_view(fight: Fight) -> PlayersView:
    """Anyone in the room can read this, so it must use only the fight's `players_` methods."""
    at = fight.head().number
    board = fight.players_status(at, everyone=False, counted=False)
    told, mob_turns = fight.history().players_story(_PLAYERS_PASSAGES, at=at)
    passages = [PlayersPassage(each.entry, each.chapter, each.lines, each.notes) for each in told]
    return PlayersView(
        heading(board),
        board.active or "",
        board.next or "",
        rows(board),
        folded_away(board),
        passages,
        board.zones,
        mob_turns,
    )


def gm_view(
    fight: Fight, entries: int, *, everyone: bool = False, with_chart: bool = False, actor: str = ""
) -> GMView:
    """Those who are folded away are left out of all of it, unless `everyone` is asked for."""
    head = fight.head()
    screen = fight.screen().view(everyone=everyone, actor=actor)
    recent = fight.history().recent(entries, at=screen.entry)
    history = recent.hit_points
    return GMView(
        screen.entry,
        head.hash,
        screen,
        recent.passages,
        recent.modifiers,
        recent.passes,
        recent.lines,
        fight.seating().overview(),
        recent.is_complete,
        pages.template("timeline_chart.html").render(chart=chart(history, history.present))
        if with_chart
        else "",
    )


def said(fight: Fight, outcome: Outcome) -> Said:
    outcome, remedies = fight.screen().plainly(outcome)
    if isinstance(outcome, Question):
        return Said(question=outcome)
    if isinstance(outcome, Waiting):
        return Said("\n".join(outcome.so_far), waits=outcome.id, remedies=remedies)
    lines, moved, went_back = outcome.text.splitlines(), outcome.events[0] if outcome.events else None, ""
    if isinstance(moved, Undone | Redone):
        named = "; ".join(map(fight.history().command_of, sorted(moved.entries)[:_MOST_NAMED]))
        more = "; …" if moved.entries[_MOST_NAMED:] else ""
        lines[0] = went_back = f"{lines[0].removesuffix('.')}: {named}{more}"
    replayed = outcome.entries[0] if outcome.entries and not outcome.command else 0
    failed, passed = results_of_checks(outcome.events)
    return Said("\n".join(lines), None, outcome.written, replayed, went_back, "", failed, passed, remedies)
