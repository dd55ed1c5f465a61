"""The table's summary sheet, and the library."""

from pathlib import PurePath
from typing import Annotated

import typer

from events.text import encodable
from fightlog import Fight, pages
from fightlog.cli.files import File, Json, Output, Overwrite, open_existing, write_output
from fightlog.cli.output import say_json
from fightlog.display import columns
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved

_WIDTH = 110
Names = Annotated[list[str], typer.Argument(metavar="NAME…", help="Combatants, encounters or `rules`.")]


def rules(file: File, as_json: Json = False, output: Output = "", overwrite: Overwrite = False) -> None:
    """Show the table's summary sheet, with its weapons and what it has changed. OUT is a page to print."""
    if as_json and output:
        raise typer.BadParameter("Give only one of --json and -o.")
    with open_existing(file) as fight:
        sheet = fight.setup().rules()
    if as_json:
        say_json(sheet)
    elif output:
        title = encodable(PurePath(file).stem)
        page = pages.template("rules.html").generate(title=title, sheet=sheet, served=False)
        write_output(page, output, overwrite=overwrite)
        if output != "-":
            mark_saved()
            say(f"Wrote {output}.")
    else:
        for table in sheet.tables:
            rows = [table.heads, *table.rows] if table.heads else table.rows
            say("\n".join([table.title, *columns(rows, indent=2, wrap_at=_WIDTH), ""]))


def library(context: typer.Context) -> None:
    """Keep combatants, encounters and house rules for any fight. Alone, it lists them."""
    if not context.invoked_subcommand:
        list_()


def list_(as_json: Json = False) -> None:
    """List what the library holds."""
    with Fight.in_memory() as fight:
        held = fight.setup().library.contents()
    if as_json:
        say_json(held)
        return
    lists = {
        "Combatants": held.combatants,
        "Encounters": held.encounters,
        "Options": [f"{key}={value}" for key, value in held.options.items()],
        "Defined": held.definitions,
    }
    rows = [(title, ", ".join(names)) for title, names in lists.items() if names]
    lines = columns(rows, wrap_at=_WIDTH) or [
        "It is empty. `fightlog library add FILE NAME` saves something."
    ]
    say("\n".join([f"The library is {held.path}.", *lines]))


def add(file: File, names: Names) -> None:
    """Save combatants, encounters or the house rules, with whatever they use."""
    with open_existing(file) as fight:
        lines = fight.setup().library.add(names)
    mark_saved()
    say("\n".join(lines))


def remove(names: Annotated[list[str], typer.Argument(metavar="NAME…", show_default=False)]) -> None:
    """Take combatants or encounters out of the library."""
    with Fight.in_memory() as fight:
        lines = fight.setup().library.remove(names)
    mark_saved()
    say("\n".join(lines))
