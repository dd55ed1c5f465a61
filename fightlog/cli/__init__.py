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
    from fightlog.terminal.streams import guarded_streams

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise choke on − and →
            stream.reconfigure(encoding="utf-8", errors="replace")
    with guarded_streams():
        _run(sys.argv[1:])


def _run(arguments: list[str]) -> None:
    from fightlog.terminal.output import say
    from fightlog.terminal.streams import OutputFailed

    try:
        from fightlog.fight import Fight  # slow enough that Ctrl-C may come meanwhile

        try:
            with Fight.waiting(notify=lambda notice: say(notice, sys.stderr)):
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
    positional = [word for word in arguments if word not in ("--json", "--players")]
    if len(positional) == 2 and arguments[0] == "status" and not positional[1].startswith("-"):
        # A plain `status` is the commonest command, and importing Typer would slow it down.
        from fightlog.cli.output import show_status

        show_status(positional[1], None, players="--players" in arguments, as_json="--json" in arguments)
        return
    from fightlog.cli.app import app

    app(arguments, prog_name="fightlog")
