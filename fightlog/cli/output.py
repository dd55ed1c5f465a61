"""What the commands print: JSON, the board, the odds and progress. It needs no Typer."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec

from fightlog.fight import Fight, Progress, held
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


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    """A callback that shows a bar once the work has taken half a second. None if there is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    began = time.monotonic()
    bar: Any = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar:
            bar.update(bar.task_ids[0], completed=done)
        elif time.monotonic() - began > _LONG_WORK_SECONDS:
            from rich import console, progress

            bar = progress.Progress(
                console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            stack.enter_context(bar).add_task(title, total=total, completed=done)

    with ExitStack() as stack:
        yield advance
