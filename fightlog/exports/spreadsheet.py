"""CSV with a row for each event, made to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

import msgspec

from events.base import Event, RollEvent
from projections.narration.context import Context
from projections.narration.sentences import tell
from projections.passages import Audience, Moment, conflict_reason
from projections.players.account import Players

_PUBLIC_COLUMNS = ("entry", "fight", "round", "event", "text")
_GM_COLUMNS = ("name", "target", "roll", "total", "result", "amount", "hp", "notes", "details")
_FORMULA = r"[=+\-@＝＋－＠]"
# Where the list separator is a semicolon, Excel begins a new cell at each one, and a new row at each line.
# A space there keeps the rest as text. Some programs trim one from the start of a whole cell.
_WOULD_RUN = re.compile(rf'^(?=[\s"]*{_FORMULA})|(?<=[;\r\n])(?=[\t"]*{_FORMULA})')
_WOULD_RUN_IN_JSON = re.compile(f";(?={_FORMULA})")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767


def write_rows(moments: Iterable[Moment], audience: Audience) -> Iterator[str]:
    # Without the byte order mark, Excel takes UTF-8 for a Windows code page.
    yield "\ufeff" + _lines([_PUBLIC_COLUMNS if audience.is_players else _PUBLIC_COLUMNS + _GM_COLUMNS])
    for moment in moments:
        yield _lines(_rows(moment, audience))


def _rows(moment: Moment, audience: Audience) -> Iterator[tuple[object, ...]]:
    rulebook, step = audience.rulebook, moment.step
    place = step.number, moment.fight, moment.round
    if isinstance(audience, Players):
        yield from ((*place, tag, text) for tag, text in audience.sentences(moment))
        return
    notes = " ".join(audience.notes(step))
    if step.conflict and not step.dropped:
        yield *place, "conflict", conflict_reason(rulebook, step), *[""] * len(_GM_COLUMNS)
    for event in step.events:
        yield (
            *place,
            event.tag(),
            tell(rulebook, event, Context(step.events, moment.state)),
            *_figures(event),
            notes,
            _WOULD_RUN_IN_JSON.sub(r"\\u003b", msgspec.json.encode(event).decode()),  # it reads the same
        )


def _figures(event: Event) -> tuple[object, ...]:
    name, target, result, hp = (getattr(event, key, "") for key in ("name", "target", "result", "hp"))
    roll, total = (event.sum.roll, event.sum.total) if isinstance(event, RollEvent) else ("", "")
    return name, target, roll, total, result, getattr(event, "amount", getattr(event, "damage", "")), hp


def _lines(rows: Iterable[Iterable[object]]) -> str:
    page = io.StringIO()
    csv.writer(page).writerows([_safe_cell(cell) for cell in row] for row in rows)
    return page.getvalue()


def _safe_cell(cell: object) -> object:
    """Cut a cell to Excel's limit, and quote what a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…"
    return _WOULD_RUN.sub("'", text)
