"""The commands that play a fight."""

import io
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from events.errors import Refusal
from fightlog import demo as bridge
from fightlog.cli.files import DryRun, Encoding, File, open_existing, read_input, write_output
from fightlog.cli.output import NOTHING_WRITTEN, progress_bar
from fightlog.display import columns
from fightlog.fight import Fight
from fightlog.fight_file import FightFile
from fightlog.language.writer import quote
from fightlog.readers.formats.text import decode
from fightlog.results import Reply
from fightlog.terminal.output import say, show_board
from fightlog.terminal.streams import mark_saved
from projections.board.status import Status

CommandArguments = Annotated[
    list[str], typer.Argument(metavar="COMMAND", help="A line of the command language.")
]


def as_line(arguments: list[str]) -> str:
    """Join a command given as several arguments, putting back the quotes that the shell took off."""
    return arguments[0] if len(arguments) == 1 else " ".join(map(_requoted, arguments))


def _requoted(argument: str) -> str:
    key, equals, value = argument.partition("=")
    if " " not in argument:
        return argument
    return f"{key}={quote(value)}" if equals and " " not in key else quote(argument)


def demo() -> None:
    """Play the bundled fight, settle its dispute, and write the fight file and its report."""
    stems = (f"bridge-{number}" if number > 1 else "bridge" for number in count(1))
    stem = next(stem for stem in stems if not any(Path(stem + end).exists() for end in (".fight", ".html")))
    path, report = f"{stem}.fight", f"{stem}.html"
    with Fight.creating(path) as fight:
        replies = fight.run(bridge.script())
    mark_saved()
    with open_existing(path) as fight:
        say("\n".join(reply.text for reply in replies) + "\n")
        show_board(fight.status())
        say(f"\n{bridge.COMPLAINT}\n\n> {bridge.CORRECTION}\n{fight.do(bridge.CORRECTION)}\n")
        show_board(fight.status())
        write_output(fight.export("html"), report, overwrite=False)
    suggestions = {
        f"why {path} {bridge.DISPUTED}": "where each number came from",
        f"replay {path} --round 2 --as-played": "the round before the correction",
        f"play {path}": "go on at the prompt",
        f"serve {path}": "go on in a browser",
    }
    rows = [(f"fightlog {command}", f"# {purpose}") for command, purpose in suggestions.items()]
    say(f"\nThe fight is in {path}, and its report in {report}. Try:")
    say("\n".join(columns(rows, indent=2)))


def play(file: File) -> None:
    """Run a fight at the prompt."""
    from fightlog.terminal.prompt import Prompt

    if isinstance(sys.stdin, io.TextIOWrapper):  # a line with a bad byte is then refused, like any bad line
        sys.stdin.reconfigure(errors="surrogateescape")
    with Fight.open(file) as fight:
        mark_saved()  # as each line will be
        Prompt(fight).run()


def serve(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Otherwise a page offers this folder's fights.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Otherwise 8765, or a free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the GM screen in a browser.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let the players' phones in the room connect.")] = False,
    public: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of your HTTPS proxy or tunnel, for remote players."),
    ] = None,
) -> None:
    """Run a fight in a browser, with a live view for the players."""
    from fightlog.web.admission.links import public_address
    from fightlog.web.server import serve as run_server

    address = None if public is None else public_address(public)
    mark_saved()  # as each request will be
    run_server(file, port, lan=lan, browser=browser, public=address)


def seat(
    file: File,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The player's character.")],
    public: Annotated[str | None, typer.Option(metavar="URL", help="If the server has it.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="If the server has it.")] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The server's.")] = 8765,
    revoke: Annotated[bool, typer.Option("--revoke", help="End the seat, and give no new link.")] = False,
) -> None:
    """Print a link with which one player acts for a character. Any earlier link for it stops working."""
    from fightlog.web.admission.links import own_addresses, public_address, seat_link

    # Before the seat is given, so that a mistake here does not cost the player the link that they have.
    address = None if public is None else public_address(public)
    host = own_addresses()[0] if lan and not address else "127.0.0.1"
    with open_existing(file) as fight:
        seated, token = (fight.seating().revoke(name), "") if revoke else fight.seating().give(name)
    mark_saved()
    if revoke:
        say(f"{seated}'s seat is revoked.")
        return
    say(address.seat_link(token) if address else seat_link(f"{host}:{port}", token))
    say(f"It is for {seated}'s player alone. Any earlier link no longer works.", sys.stderr)
    if not (address or lan):
        say("It works only on this computer. Add --lan or --public URL, as the server has it.", sys.stderr)


def run(
    file: File,
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="A text file; - is standard input.")],
    dry_run: DryRun = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only the board.")] = False,
    encoding: Encoding = "",
) -> None:
    """Apply a script, all or nothing."""
    text = decode(*read_input(script, encoding))

    def apply(fight: Fight) -> tuple[list[Reply], Status]:
        with progress_bar("Running") as progress, fight.transaction(dry_run=dry_run):
            return fight.run(text, progress=progress), fight.status()

    replies, board = FightFile(file).use(apply, dry_run=dry_run)
    if not (replies or dry_run):  # a script with no lines begins an empty fight, as `new` does
        Fight.open(file).close()
    if not dry_run and (not replies or any(reply.written for reply in replies)):
        mark_saved()
    if replies and not quiet:
        say("\n".join(reply.text for reply in replies) + "\n")
    show_board(board)
    if dry_run:
        say(NOTHING_WRITTEN)


def do(
    file: File,
    arguments: CommandArguments,
    dry_run: DryRun = False,
    full: Annotated[
        bool, typer.Option("--full", help="List all that a correction changes, however long.")
    ] = False,
) -> None:
    """Carry out one command."""
    line = as_line(arguments)

    def apply(fight: Fight) -> Reply:
        if not (reply := fight.do(line, dry_run=dry_run)).lines:
            raise Refusal("There is no command on that line. `fightlog help` lists the verbs.")
        return reply

    reply = FightFile(file).use(apply, dry_run=dry_run)
    if reply.written:
        mark_saved()
    if full and reply.changes:
        reply = replace(
            reply, lines=[reply.lines[0], *reply.changes.lines(), *filter(None, [reply.changes.sample])]
        )
    say(reply.text)
    if dry_run:
        say(NOTHING_WRITTEN)
