"""Running the command that the arguments name, and turning a failure into a sentence and an exit status."""

import sys
from functools import cache, partial

from events.errors import FightlogError
from fightlog.cli.output import show_odds, show_status
from fightlog.fight import patience, reporting
from fightlog.terminal.output import say
from fightlog.terminal.streams import OutputFailed, guarded_streams

_PIPE_CLOSED = 141  # the status that a shell reports for SIGPIPE


def run(arguments: list[str]) -> None:
    warn = partial(say, stream=sys.stderr)
    with guarded_streams():
        try:
            try:
                with patience(notify=warn), reporting(cache(warn)):  # each notice is said once
                    _dispatch(arguments)
            finally:
                sys.stdout.flush()  # left to Python's exit, a failure would give status 120
        except (FightlogError, OutputFailed) as error:
            if isinstance(error, OutputFailed) and error.is_closed_pipe:
                sys.exit(_PIPE_CLOSED)
            warn(str(error))
            sys.exit(1)
        except OSError as error:
            warn(f"{error.filename or 'A file'} can't be used: {error.strerror or error}.")
            sys.exit(1)


def _dispatch(arguments: list[str]) -> None:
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
