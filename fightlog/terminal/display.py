"""The board in a terminal. Users' text only ever goes into `Text`, so it is never read as markup."""

import io
import re
import shutil
import sys
from typing import TYPE_CHECKING, TextIO

from events.text import number
from projections.board.labels import Board, Figure, condition_labels, heading, in_turn_order
from projections.board.status import CombatantStatus

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BAR = 8
_NARROWEST = 40
_OFF_SCREEN_WIDTH = 120
_HEALTH = {"healthy": "green", "hurt": "yellow", "wounded": "dark_orange", "grave": "red", "down": "bold red"}
_MARKS = {
    "danger": "bold red",
    "stun": "magenta",
    "offer": "bold reverse",
    "bleed": "red",
    "injury": "yellow",
}


def harmless(text: str) -> str:
    """Text that can't steer a terminal, whatever file it came from."""
    return _CONTROL.sub("?", text)


def say(text: str, stream: TextIO | None = None, *, wrap: bool = True) -> None:
    stream, text = stream or sys.stdout, harmless(text)
    print(_wrapped(text) if wrap and stream.isatty() else text, file=stream)


def _wrapped(text: str) -> str:
    """A terminal would break a long line in the middle of a word."""
    from textwrap import TextWrapper

    width = max(shutil.get_terminal_size().columns, _NARROWEST)
    wrapper = TextWrapper(width, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False)
    return "\n".join(wrapper.fill(line) if len(line) > width else line for line in text.split("\n"))


def show_board(board: Board) -> None:
    from rich.console import Console

    on_screen = sys.stdout.isatty()
    _print(board, Console(width=None if on_screen else _OFF_SCREEN_WIDTH, highlight=False))


def board_as_text(board: Board) -> str:
    from rich.console import Console

    width = shutil.get_terminal_size((_OFF_SCREEN_WIDTH, 0)).columns
    page = io.StringIO()
    _print(board, Console(file=page, width=width, color_system=None, highlight=False))
    return page.getvalue().rstrip()


def _text(text: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text(harmless(text), style)


def _print(board: Board, console: "Console") -> None:
    console.print(_text(heading(board), "bold") + _text(f"  (entry {board.entry})", "dim"))
    console.print(_table(board) if board.combatants else _text("Nobody is here yet."))
    for conflict in board.conflicts:
        advice = f"`fix {conflict.entry} …` or `drop {conflict.entry}` settles it."
        console.print(_text(f"Conflict at entry {conflict.entry}: {conflict.reason} {advice}", "bold red"))


def _table(board: Board) -> "Table":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, header_style="dim")
    table.add_column(_text("  Name"), overflow="fold", max_width=24)
    for title in ("", "HP", "Health", "Pen", "OB", "DB", "Pool", "Act"):
        table.add_column(_text(title), justify="left" if title == "Health" else "right", no_wrap=True)
    table.add_column(_text(" State"), overflow="fold", min_width=12)
    combatants: list[Figure] = list(board.combatants)
    for who in in_turn_order(combatants, board.order):
        active = who.name == board.active
        name = _text(f"{'▶' if active else ' '} {who.name}", "bold cyan" * active)
        state = _text(" ") + _text(", ").join(
            _text(text, _MARKS.get(kind, "")) for kind, text in condition_labels(who)
        )
        table.add_row(name, *_figures(who), state, style="dim" if who.health == "dead" or who.left else "")
    return table


def _figures(who: Figure) -> list["Text"]:
    colour = _HEALTH.get(who.health, "")
    if not isinstance(who, CombatantStatus):
        return [_text(""), _text(""), _text(who.health, colour), *[_text("")] * 5]
    filled = max(0, -(-_BAR * who.hp // who.max_hp)) if who.health != "dead" else 0
    bar = _text("█" * filled, colour) + _text("░" * (_BAR - filled), "dim")
    figures = [who.penalty or "", who.ob, who.db, who.pool or "", who.activity]
    shown = [number(value) if isinstance(value, int) and who.health != "dead" else "" for value in figures]
    return [bar, _text(f"{number(who.hp)}/{who.max_hp}"), _text(who.health, colour), *map(_text, shown)]
