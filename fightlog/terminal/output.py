"""Printing text and the board."""

import shutil
import sys
from textwrap import TextWrapper
from typing import TextIO

from rich.console import Console

from fightlog.display import DEFAULT_WIDTH, print_board, sanitised
from projections.board.labels import Board

_NARROWEST = 40


def say(text: str, stream: TextIO | None = None, *, wrap: bool = True) -> None:
    stream, text = stream or sys.stdout, sanitised(text)
    print(_wrapped(text) if wrap and stream.isatty() else text, file=stream)


def _wrapped(text: str) -> str:
    """Break long lines between words, since the terminal would break them in the middle of one."""
    width = max(shutil.get_terminal_size().columns, _NARROWEST)
    wrapper = TextWrapper(width, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False)
    return "\n".join(wrapper.fill(line) if len(line) > width else line for line in text.split("\n"))


def show_board(board: Board, *, everyone: bool = False) -> None:
    console = Console(width=None if sys.stdout.isatty() else DEFAULT_WIDTH, highlight=False)
    print_board(board, console, everyone=everyone)
