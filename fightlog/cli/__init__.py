"""The `fightlog` program. Exit status: 0 done; 1 refused, bad file or failed audit; 2 wrong usage."""

import gc
import io
import os
import sys
from functools import cache, partial

from events.errors import FightlogError
from fightlog.terminal.streams import OutputFailed, guarded_streams

# The statuses that a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def start() -> None:
    """The entry point of the process."""
    # Imports create many objects but no garbage, so collecting during them, or at exit, only costs time.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the program was started with this stream closed
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        main()
    finally:
        gc.freeze()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise choke on − and →
            stream.reconfigure(encoding="utf-8", errors="replace")
    with guarded_streams():
        _run(sys.argv[1:])


def _run(arguments: list[str]) -> None:
    from fightlog.terminal.output import say

    try:
        from fightlog.fight import patience, reporting  # slow enough that Ctrl-C may come meanwhile

        try:
            warn = partial(say, stream=sys.stderr)
            with patience(notify=warn), reporting(cache(warn)):  # each notice is said once
                _dispatch(arguments)
        finally:
            sys.stdout.flush()  # left to Python's exit, a failure would give status 120
    except (FightlogError, OutputFailed) as error:
        if isinstance(error, OutputFailed) and error.is_closed_pipe:
            sys.exit(_PIPE_CLOSED)
        say(str(error), sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        say(f"{error.filename or 'A file'} can't be used: {error.strerror or error}.", sys.stderr)
        sys.exit(1)


def _dispatch(arguments: list[str]) -> None:
    from fightlog.cli.output import show_odds, show_status

    # Importing Typer takes longer than a plain `status` or `odds` does, so those do without it.
    as_json, players = "--json" in arguments, "--players" in arguments
    words = [word for word in arguments[1:] if word not in ("--json", "--players")]
    is_plain = not any(word.startswith("-") for word in words)
    if is_plain and arguments[:1] == ["status"] and len(words) == 1:
        show_status(words[0], None, players=players, as_json=as_json)
    elif is_plain and arguments[:1] == ["odds"] and (line := _plain_line(words[1:])) and not players:
        show_odds(words[0], line, as_json=as_json)
    else:
        from fightlog.cli.app import app

        app(arguments, prog_name="fightlog")


def _plain_line(words: list[str]) -> str:
    """The words as a line, or nothing if the shell took off quotes that would have to be put back."""
    return "" if len(words) > 1 and any(" " in word for word in words) else " ".join(words)
