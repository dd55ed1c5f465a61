"""What the commands print: JSON, the board, the odds and progress. It needs no Typer."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec

from fightlog.fight import Fight, held
from fightlog.terminal.output import say, show_board

T = TypeVar("T")

NOTHING_WRITTEN = "This was a dry run, so nothing was written."
_LONG_WORK_SECONDS = 0.5


def say_json(value: object) -> None:
    say(msgspec.json.format(msgspec.json.encode(value)).decode(), wrap=False)


def say_result(result: T, as_text: Callable[[T], str], *, as_json: bool) -> None:
    if as_json:
        say_json(result)
    else:
        say(as_text(result))


def show_status(path: str, at: str | None, *, players: bool, as_json: bool, everyone: bool = False) -> None:
    with Fight.open(path, create=False) as fight, held(fight):
        status = partial(fight.players_status, counted=as_json) if players else fight.status
        board = status(fight.history().entry(at) if at else None, everyone=everyone or as_json)
    if as_json:
        say_json(board)
    else:
        show_board(board, everyone=everyone)


def show_odds(path: str, line: str, *, as_json: bool) -> None:
    with Fight.open(path, create=False) as fight, held(fight):
        chances = fight.odds(line)
    say_result(chances, str, as_json=as_json)


class ProgressBar:
    """A `Progress` that shows a bar once the work has taken half a second, or has something to say."""

    def __init__(self, title: str, stack: ExitStack) -> None:
        self._title, self._stack = title, stack
        self._due = time.monotonic() + _LONG_WORK_SECONDS
        self._bar: Any = None

    def say(self, title: str) -> None:
        """In place of the title, from the next call on."""
        self._title, self._due = title, 0

    def __call__(self, done: int, total: int) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, description=self._title)
        elif time.monotonic() > self._due:
            from rich import console, progress

            self._bar = progress.Progress(
                console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._stack.enter_context(self._bar).add_task(self._title, total=total, completed=done)


@contextmanager
def progress_bar(title: str) -> Iterator[ProgressBar | None]:
    """None if there is no terminal."""
    with ExitStack() as stack:
        yield ProgressBar(title, stack) if sys.stderr.isatty() else None
