"""The board, explanations and columns as text for a terminal, laid out by Rich.

Every string is wrapped in a `Text`, so that Rich never reads a user's text as markup.
"""

import io
import re
import shutil
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from events.text import number
from projections.board.labels import (
    Board,
    BoardRow,
    by_zone,
    condition_labels,
    engagement_text,
    first_conflicts,
    folded_away,
    further_conflicts,
    gear_text,
    heading,
)
from projections.board.status import CombatantStatus, Status
from projections.explanations.explanation import Explanation
from projections.narration.topics.challenges import challenged

DEFAULT_WIDTH = 120  # for output that is not going to a screen
_UNLIMITED_WIDTH = 1_000_000
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BAR_WIDTH = 8
_WIDTH_FOR_GEAR = 110  # in a narrower terminal it would leave no room for conditions
_HEALTH_STYLES = {
    "healthy": "green",
    "hurt": "yellow",
    "wounded": "dark_orange",
    "grave": "red",
    "down": "bold red",
}
_CONDITION_STYLES = {
    "danger": "bold red",
    "stun": "magenta",
    "offer": "bold reverse",
    "bleed": "red",
    "injury": "yellow",
    "mark": "cyan",
    "trait": "dim",
}


def sanitised(text: str) -> str:
    """Replace control characters, with which a file's text could move the cursor or change colours."""
    return _CONTROL.sub("?", text)


def columns(
    rows: Iterable[Sequence[str]],
    *,
    indent: int = 0,
    gap: int = 2,
    first_width: int = 0,
    first_right: bool = False,
    wrap_at: int | None = None,
) -> list[str]:
    """Line rows up in columns. The first is at least `first_width` wide, and only the last one wraps."""
    cells = [[_text(cell) for cell in row] for row in rows]
    if not cells:
        return []
    table = Table.grid(padding=(0, gap, 0, 0))
    table.add_column(justify="right" if first_right else "left", min_width=first_width, no_wrap=True)
    for _ in cells[0][1:]:
        table.add_column(no_wrap=True, overflow="fold")
    table.columns[-1].no_wrap = False
    for row in cells:
        table.add_row(*row)
    console = Console(file=io.StringIO(), legacy_windows=False)
    lines = console.render_lines(
        table, console.options.update_width((wrap_at or _UNLIMITED_WIDTH) - indent), pad=False
    )
    return [(" " * indent + "".join(segment.text for segment in line)).rstrip() for line in lines]


def explanation_as_text(explanation: Explanation) -> str:
    lines = [explanation.heading, *explanation.notes]
    for section in explanation.sections:
        rows = [(row.value, row.label, row.source, row.rule) for row in section.rows]
        lines += ["", section.title, *columns(rows, indent=2, first_right=True)]
        lines += [f"  {remark}" for remark in section.remarks]
    return "\n".join(lines)


def board_as_text(board: Board, *, everyone: bool = False) -> str:
    width = shutil.get_terminal_size((DEFAULT_WIDTH, 0)).columns
    page = io.StringIO()
    print_board(board, Console(file=page, width=width, color_system=None, highlight=False), everyone=everyone)
    return page.getvalue().rstrip()


def _text(text: str, style: str = "") -> Text:
    return Text(sanitised(text), style)


def print_board(board: Board, console: Console, *, everyone: bool = False) -> None:
    entry = f"  (entry {board.entry})" if isinstance(board, Status) else ""  # it counts the secret ones too
    console.print(_text(heading(board), "bold") + _text(entry, "dim"))
    console.print(
        _table(board, everyone, with_gear=console.width >= _WIDTH_FOR_GEAR)
        if board.combatants or board.bygones or board.zones
        else _text("Nobody is here yet.")
    )
    if not everyone and (folded := folded_away(board)):
        console.print(_text(f"{folded} `status all` shows them.", "dim"))
    for conflict in board.conflicts if everyone else first_conflicts(board):
        advice = f"`fix {conflict.entry} …` or `drop {conflict.entry}` settles it."
        console.print(_text(f"Conflict at entry {conflict.entry}: {conflict.reason} {advice}", "bold red"))
    if not everyone and (further := further_conflicts(board)):
        console.print(_text(f"{further} `status all` lists them.", "bold red"))
    for each in board.challenges if isinstance(board, Status) else ():
        advice = f"`uphold {each.entry}` or `overrule {each.entry}` rules on it."
        console.print(_text(f"{challenged(each)} {advice}", "yellow"))
    for waiting in board.waiting if isinstance(board, Status) else ():
        console.print(_text(waiting.text, "yellow"))


def _table(board: Board, everyone: bool, *, with_gear: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, header_style="dim")
    table.add_column(_text("  Name"), overflow="fold", max_width=24)
    for title in ("", "HP", "Health", "Pen", "OB", "DB", "Pool", "Act"):
        table.add_column(_text(title), justify="left" if title == "Health" else "right", no_wrap=True)
    table.add_column(_text(" Gear" if with_gear else ""), no_wrap=True)
    table.add_column(_text(" State"), overflow="fold", min_width=12)
    for name, facts, there in by_zone(board, everyone=everyone):
        if name:
            table.add_row(_text(name, "bold underline"), *[_text("")] * 9, _text(f" {facts}", "dim"))
        for who in there:
            style = "dim" if who.health == "dead" or who.left else ""
            gear = _text(f" {gear_text(who)}" if with_gear else "", "dim")
            table.add_row(_name(who, board), *_figures(who), gear, _state(who), style=style)
    return table


def _name(who: BoardRow, board: Board) -> Text:
    if who.name == board.active:
        return _text(f"▶ {who.name}", "bold cyan")
    return _text(f"{'▷' if who.name == board.next else ' '} {who.name}")


def _state(who: BoardRow) -> Text:
    labels = [*condition_labels(who), ("other", engagement_text(who))]
    state = _text(", ").join(_text(text, _CONDITION_STYLES.get(kind, "")) for kind, text in labels if text)
    return _text(" ") + state


def _figures(who: BoardRow) -> list[Text]:
    colour = _HEALTH_STYLES.get(who.health, "")
    if not isinstance(who, CombatantStatus):
        return [_text(""), _text(""), _text(who.health, colour), *[_text("")] * 5]
    filled = max(0, -(-_BAR_WIDTH * who.hp // who.max_hp)) if who.health != "dead" else 0
    bar = _text("█" * filled, colour) + _text("░" * (_BAR_WIDTH - filled), "dim")
    figures = [who.penalty or "", who.ob, who.db, who.pool or "", who.activity]
    numbers = [number(value) if isinstance(value, int) and who.health != "dead" else "" for value in figures]
    return [bar, _text(f"{number(who.hp)}/{who.max_hp}"), _text(who.health, colour), *map(_text, numbers)]
