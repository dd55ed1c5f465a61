"""The commands that take a fight out of its file, and back in."""

import sys
from contextlib import ExitStack
from pathlib import PurePath
from typing import Annotated

import typer

from events.text import counted
from fightlog import standalone
from fightlog.cli.files import (
    File,
    ForPlayers,
    Output,
    Overwrite,
    Since,
    Tonight,
    WhichFight,
    open_existing,
    part_of,
    write_output,
)
from fightlog.cli.output import progress_bar, say_json
from fightlog.cli.subcommands.forecasting import Cores, cores_to_use
from fightlog.exports import FORMATS
from fightlog.fight_file import FightFile
from fightlog.readers.formats.text import read_lines
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved


def export(
    file: File,
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="Otherwise by OUT's suffix.")] = "",
    players: ForPlayers = False,
    which: WhichFight = None,
    since: Since = "",
    tonight: Tonight = False,
    output: Output = "",
    overwrite: Overwrite = False,
    review: Annotated[
        bool, typer.Option("--review", help="Add the party's chances, round by round, to html or a recap.")
    ] = False,
    cores: Cores = None,
) -> None:
    """Export the history, or a recap of the last fight."""
    by_suffix = {f".{suffix}": name for name, (suffix, _) in FORMATS.items()}
    if not (format := format.lower() or by_suffix.get(PurePath(output).suffix.lower(), "")):
        raise typer.BadParameter(f"Choose one of {', '.join(FORMATS)}.", param_hint="--format")
    part = part_of(which, since, tonight=tonight)
    with open_existing(file) as fight, ExitStack() as working:
        progress = working.enter_context(progress_bar("Exporting")) if output or review else None
        forecaster = review and working.enter_context(fight.forecasts().forecaster(cores_to_use(cores)))
        text = fight.export(format, players=players, fight=part, progress=progress, review=forecaster)
        if review:  # that was the long part, and the bar must not be drawn over the text
            working.close()
        write_output(text, output, overwrite=overwrite)
    if output not in ("", "-"):
        mark_saved()
        say(f"Wrote {output}.")
        if format == "script" and "recap" in PurePath(output).stem.lower():
            say("That is the script, with every secret in it. For a recap, add `--format recap`.", sys.stderr)


def import_(
    file: File, source: Annotated[str, typer.Argument(metavar="EXPORT.jsonl", help="- is standard input.")]
) -> None:
    """Make a fight file from a jsonl export."""
    name = "Standard input" if source == "-" else source
    with progress_bar("Importing") as progress:
        count = FightFile(file).import_jsonl(read_lines(source, name), source=name, progress=progress)
    mark_saved()
    say(f"Imported {counted(count, 'entry', 'entries')} into {file}.")


def schema(
    api: Annotated[bool, typer.Option("--api", help="The HTTP interface instead, as OpenAPI.")] = False,
) -> None:
    """Print the JSON Schema of a line of a jsonl export."""
    if api:
        from fightlog.web.routes import openapi

        say_json(openapi())
        return
    say_json(standalone.export_schema())
