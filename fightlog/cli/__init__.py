"""The `fightlog` program. Exit status: 0 done; 1 refused, bad file or failed audit; 2 wrong usage."""

import gc
import io
import os
import sys

from events.errors import FightlogError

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
    from fightlog.terminal.output import say

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise choke on − and →
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except FightlogError as error:
        say(str(error), sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
        if isinstance(error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        say(f"{error.filename or 'The output'} can't be used: {error.strerror or error}.", sys.stderr)
        sys.exit(1)


def _dispatch(arguments: list[str]) -> None:
    positional = [word for word in arguments if word not in ("--json", "--players")]
    if len(positional) == 2 and arguments[0] == "status" and not positional[1].startswith("-"):
        # A plain `status` is the commonest command, and importing Typer would slow it down.
        from fightlog.cli.output import show_status

        show_status(positional[1], None, players="--players" in arguments, as_json="--json" in arguments)
        return
    from fightlog.cli.app import app

    app(arguments, prog_name="fightlog")
