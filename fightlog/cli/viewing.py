"""The commands that show a fight."""

from typing import Annotated

import typer

from fightlog.cli.files import File, ForPlayers, Json, existing
from fightlog.cli.output import say_json, show_status
from fightlog.cli.playing import Words, as_line
from fightlog.terminal.display import say, show_board


def status(
    file: File,
    at: Annotated[int | None, typer.Option(help="As the table saw it right after this entry.")] = None,
    players: ForPlayers = False,
    as_json: Json = False,
) -> None:
    """Show the board."""
    show_status(file, at, players=players, as_json=as_json)


def log(
    file: File,
    everything: Annotated[bool, typer.Option("--all", help="The undone and corrected entries too.")] = False,
    as_json: Json = False,
) -> None:
    """List the entries in force."""
    from fightlog.service import history

    with existing(file) as fight:
        passages = (history.everything if everything else history.in_force)(fight.timeline)
        if as_json:
            say_json(list(passages))
            return
        for text in history.as_text(passages):
            say(text)
        if not fight.status().entry:
            say("The fight is still empty.")


def replay(
    file: File,
    round_number: Annotated[int, typer.Option("--round", help="Which round.", show_default=False)],
    which: Annotated[int | None, typer.Option("--fight", help="Which fight; otherwise the latest.")] = None,
    as_played: Annotated[bool, typer.Option("--as-played", help="As it was before any correction.")] = False,
) -> None:
    """Show one round step by step, with all its arithmetic."""
    from fightlog.service.history import as_text
    from fightlog.service.rounds import replay_round

    with existing(file) as fight:
        title, before, passages, after = replay_round(
            fight.timeline, round_number, which, as_played=as_played
        )
    say(f"{title}\n\nBefore")
    show_board(before)
    say("\n" + "\n".join(as_text(passages)) + "\n\nAfter")
    show_board(after)


def why(
    file: File,
    question: Annotated[
        list[str], typer.Argument(metavar="ENTRY|NAME.FIGURE", help="Such as 23 or Aldric.hp.")
    ],
) -> None:
    """Show where an outcome or a figure came from."""
    with existing(file) as fight:
        say(fight.why(" ".join(question)))


def odds(file: File, words: Words, as_json: Json = False) -> None:
    """Work out the exact chances of an attack."""
    with existing(file) as fight:
        chances = fight.odds(as_line(words))
    if as_json:
        say_json(chances)
    else:
        say(str(chances))


def help_(topic: Annotated[str, typer.Argument(help="A verb, an option, or `options`.")] = "") -> None:
    """Explain the command language, or one of its verbs."""
    from fightlog.language.help import help_text

    say(help_text(topic))
