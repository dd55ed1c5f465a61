"""The commands that show a fight, or look over a whole campaign."""

from typing import Annotated

import typer

from fightlog.campaign_text import encounters_as_text, fights_as_text, stats_as_text
from fightlog.cli.files import (
    File,
    ForPlayers,
    Json,
    Since,
    Tonight,
    WhichFight,
    Who,
    an_entry,
    open_existing,
    part_of,
)
from fightlog.cli.output import say_json, say_result, show_odds, show_status
from fightlog.cli.subcommands.playing import CommandArguments, as_line
from fightlog.fight import Fight
from fightlog.results import passage_text
from fightlog.terminal.output import say, show_board
from projections.players.mobs import with_mobs_joined


def status(
    file: File,
    at: Annotated[
        str | None,
        typer.Option(metavar="N|pN", parser=an_entry, help="As the table saw it right after this entry."),
    ] = None,
    players: ForPlayers = False,
    as_json: Json = False,
    everyone: Annotated[
        bool, typer.Option("--all", help="Those who died or left in earlier fights too.")
    ] = False,
) -> None:
    """Show the board."""
    show_status(file, at, players=players, as_json=as_json, everyone=everyone)


def log(
    file: File,
    everything: Annotated[bool, typer.Option("--all", help="The undone and corrected entries too.")] = False,
    which: WhichFight = None,
    since: Since = "",
    tonight: Tonight = False,
    who: Who = "",
    players: ForPlayers = False,
    as_json: Json = False,
) -> None:
    """List the entries in force."""
    with open_existing(file) as fight:
        passages = fight.log(
            everything=everything, fight=part_of(which, since, tonight=tonight), who=who, players=players
        )
        if as_json:
            say_json(list(passages))
            return
        if players and not who:
            passages = with_mobs_joined(
                passages, fight.history().players_story(fight.head().number).mob_turns
            )
        for passage in passages:
            say(passage_text(passage))
        if not (players or fight.head().number):
            say("The fight is still empty.")


def replay(
    file: File,
    round_number: Annotated[
        int | None, typer.Option("--round", help="Which round; otherwise them all.")
    ] = None,
    which: WhichFight = None,
    as_played: Annotated[bool, typer.Option("--as-played", help="As it was before any correction.")] = False,
    players: ForPlayers = False,
) -> None:
    """Show a round or a fight step by step, with all its arithmetic."""
    with open_existing(file) as fight:
        replayed = fight.replay(round_number, fight=which, as_played=as_played, players=players)
    say(f"{replayed.title}\n\nBefore")
    show_board(replayed.before)
    say("\n" + "\n".join(map(passage_text, replayed.passages)) + "\n\nAfter")
    show_board(replayed.after)


def why(
    file: File,
    question: Annotated[
        list[str], typer.Argument(metavar="ENTRY|NAME|NAME.FIGURE", help="Such as 23, Aldric or Aldric.hp.")
    ],
    players: ForPlayers = False,
    which: Annotated[
        str | None, typer.Option("--fight", metavar="N|NAME|last", help="Whoever had the name in this fight.")
    ] = None,
) -> None:
    """Show where an outcome or a figure came from, or tell a character's story."""
    with open_existing(file) as fight:
        say(fight.why(" ".join(question), players=players, fight=which))


def odds(file: File, arguments: CommandArguments, as_json: Json = False) -> None:
    """Work out the exact chances of an attack."""
    show_odds(file, as_line(arguments), as_json=as_json)


def fights(file: File, as_json: Json = False) -> None:
    """List the fights in a file, with who won and who fell."""
    with open_existing(file) as fight:
        found = fight.fights()
    say_result(found, fights_as_text, as_json=as_json)


def stats(
    file: File,
    which: WhichFight = None,
    since: Since = "",
    tonight: Tonight = False,
    who: Who = "",
    as_json: Json = False,
) -> None:
    """Show a table of statistics for each fight, and each hero's totals."""
    with open_existing(file) as fight:
        found = fight.history().stats(fight=part_of(which, since, tonight=tonight), who=who)
    say_result(found, stats_as_text, as_json=as_json)


def encounters(file: File, as_json: Json = False) -> None:
    """List the prepared encounters."""
    with open_existing(file) as fight:
        found = fight.setup().encounters()
    say_result(found, encounters_as_text, as_json=as_json)


def help_(topic: Annotated[str, typer.Argument(help="A verb, an option, or `options`.")] = "") -> None:
    """Explain the command language, or one of its verbs."""
    with Fight.in_memory() as fight:
        say(fight.screen().help(topic))
