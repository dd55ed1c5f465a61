"""The commands that take a fight out of its file, and back in."""

from pathlib import PurePath
from typing import Annotated

import typer

from events.text import counted
from fightlog.cli.files import File, ForPlayers, Output, Overwrite, existing, write_output
from fightlog.cli.output import progress_bar, say_json
from fightlog.exports import FORMATS
from fightlog.terminal.display import say


def export(
    file: File,
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="Otherwise by OUT's suffix.")] = "",
    players: ForPlayers = False,
    output: Output = "",
    overwrite: Overwrite = False,
) -> None:
    """Export the fight's history."""
    from fightlog.exports import export as pieces

    by_suffix = {f".{suffix}": name for name, (suffix, _) in FORMATS.items()}
    if not (format := format.lower() or by_suffix.get(PurePath(output).suffix.lower(), "")):
        raise typer.BadParameter(f"Choose one of {', '.join(FORMATS)}.", param_hint="--format")
    with existing(file) as fight, progress_bar("Exporting") as progress:
        text = pieces(fight.timeline, format, players=players, progress=progress if output else None)
        write_output(text, output, overwrite=overwrite)
    if output not in ("", "-"):
        say(f"Wrote {output}.")


def import_(
    file: File, source: Annotated[str, typer.Argument(metavar="EXPORT.jsonl", help="- is standard input.")]
) -> None:
    """Make a fight file from a jsonl export."""
    from fightlog.readers.lines import lines_of
    from replay.transfer.jsonl import import_lines

    name = "Standard input" if source == "-" else source
    with progress_bar("Importing") as progress:
        count = import_lines(lines_of(source, name), name, file, progress)
    say(f"Imported {counted(count, 'entry', 'entries')} into {file}.")


def schema() -> None:
    """Print the JSON Schema of a line of a jsonl export."""
    from replay.transfer import jsonl

    say_json(jsonl.schema())
