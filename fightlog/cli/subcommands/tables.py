"""The command that loads the GM's own attack and critical tables."""

from pathlib import Path
from typing import Annotated

import typer

from events.text import a_few, counted, quote_input
from fightlog import standalone
from fightlog.cli.files import DryRun, Encoding, Output, Overwrite, read_input, with_wildcards, write_output
from fightlog.cli.output import NOTHING_WRITTEN
from fightlog.display import columns
from fightlog.fight_file import FightFile
from fightlog.readers.formats.files import check_total_size, files_in
from fightlog.results import TableReport
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved

_SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".json", ".xlsx", ".xlsm", ".ods")
_ROWS_AMONG_MANY = 2
_LONGEST_TEXT = 50


def tables(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The fight file.")] = "",
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE…", help="Spreadsheets, JSON files or folders.", show_default=False),
    ] = None,
    weapon: Annotated[str, typer.Option(help="Load it as this weapon's attack table.")] = "",
    critical: Annotated[str, typer.Option(help="Load it as this critical table.")] = "",
    sheet: Annotated[str, typer.Option(help="Which sheet of a workbook.")] = "",
    encoding: Encoding = "",
    dry_run: DryRun = False,
    write: Annotated[str, typer.Option(help="Write out slash, puncture or crush, for editing.")] = "",
    output: Output = "",
    overwrite: Overwrite = False,
) -> None:
    """Load your own attack and critical tables, or write out a built-in one.

    Without --weapon or --critical, every table is loaded, and named for its file or sheet.
    """
    if write and not (file or weapon or critical):
        byte_order_mark = "\ufeff" if output else ""  # without it, Excel doesn't take the file for UTF-8
        write_output([byte_order_mark, standalone.built_in_table(write)], output, overwrite=overwrite)
        return
    if write or not sources or (weapon and critical):
        raise typer.BadParameter(
            "Give FILE, SOURCE and perhaps --weapon or --critical; or else just --write."
        )
    files, others = _read(with_wildcards(sources))
    loaded = FightFile(file).use(
        lambda fight: fight.setup().load_tables(
            files, weapon=weapon, critical=critical, sheet=sheet, encoding=encoding, dry_run=dry_run
        ),
        dry_run=dry_run,
    )
    if not dry_run:
        mark_saved()
    is_one = len(loaded.tables) == 1
    lines = [line for each in loaded.tables for line in _report(each, is_one=is_one)]
    lines += [f"! {note}" for note in loaded.notes]
    if others:
        lines.append(f"! Not opened: {a_few([quote_input(name) for name in others], 50)}.")
    if dry_run:
        lines.append(NOTHING_WRITTEN)
    elif not is_one:
        lines.append(f"Loaded {counted(len(loaded.tables), 'table')}. One `undo` takes them all back.")
    say("\n".join(lines))


def _read(sources: list[str]) -> tuple[list[tuple[bytes, str]], list[str]]:
    """Each file's bytes and name, and the names of what else the folders hold."""
    files, others = [], []
    for source in sources:
        names = [source]
        if source != "-" and Path(source).is_dir():
            names, rest = files_in(Path(source), _SUFFIXES)
            others += rest
        for name in names:
            files.append(read_input(name))
            check_total_size([data for data, _ in files])
    return files, others


def _report(table: TableReport, *, is_one: bool) -> list[str]:
    rows = table.excerpt if is_one else table.excerpt[: 1 + _ROWS_AMONG_MANY]
    shown = (
        [*cells, last if len(last) <= _LONGEST_TEXT else f"{last[:_LONGEST_TEXT]}…"] for *cells, last in rows
    )
    return [
        table.reply.text,
        f"    {table.summary}" if is_one else f"    From {table.source}. {table.summary}",
        *columns(shown, indent=6),
        *(f"    ! {note}" for note in table.notes),
    ]
