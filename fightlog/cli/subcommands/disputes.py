"""The commands that check a log, and that try out what might have been."""

import sys
from typing import Annotated

import typer

from events.text import counted
from fightlog.cli.files import File, Json, NewFile, an_entry, open_existing
from fightlog.cli.output import progress_bar, say_json
from fightlog.cli.subcommands.recovery import salvage_report
from fightlog.display import columns
from fightlog.fight_file import Audit, FightFile
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved


def audit(
    file: File,
    head: Annotated[str, typer.Option(metavar="HASH", help="A head hash that was noted earlier.")] = "",
    as_json: Json = False,
    salvage: Annotated[str, typer.Option(metavar="NEW", help="Save all that can be read to this file.")] = "",
) -> None:
    """Check the whole log, and list what a suspicious player would ask about."""
    with progress_bar("Auditing") as progress:
        report = FightFile(file).audit(head, progress=progress)
    if as_json:
        say_json(report)
    else:
        _show_audit(report, suggest_salvage=not salvage)
    if salvage:
        saved = FightFile(file).salvage(salvage)
        mark_saved()
        say("\n".join(salvage_report(saved, salvage)), sys.stderr if as_json else None)
    raise typer.Exit(0 if report.ok else 1)


def _show_audit(report: Audit, *, suggest_salvage: bool) -> None:
    if report.entries or report.ok:
        sound = counted(report.entries, "entry", "entries")
        verdict = "The log is sound" if report.ok else "Sound so far"
        if unchecked := len(report.other_rules):
            sound += f", of which {unchecked} could not be decided again"
            verdict = "The hashes are sound" if report.ok else verdict
        say(f"{verdict}: {sound}.\nHead hash: {report.head}")
    if report.noted_head is not None:
        say(f"The hash that you noted is that of entry {report.noted_head}.")
    if report.other_rules:
        numbers = ", ".join(map(str, report.other_rules))
        say(f"Decided under another rules version, and taken on trust: entries {numbers}.")
    for warning in report.warnings:
        say(warning)
    if report.doubts:
        rows = [(str(notable.entry), notable.text) for notable in report.doubts]
        say("\n".join(["\nWorth asking about:", *columns(rows, first_width=4, first_right=True)]))
    if not report.ok:
        stopped_only = report.newer is not None and len(report.faults) == 1
        say(
            ("The audit could not finish. " if stopped_only else "The audit failed. ")
            + "\n".join(report.faults),
            sys.stderr,
        )
        if suggest_salvage and not stopped_only:
            say("Add `--salvage NEW` to save all that can be read to a new file.", sys.stderr)


def fork(
    file: File,
    new: NewFile,
    at: Annotated[
        str | None,
        typer.Option(metavar="N|pN", parser=an_entry, help="The last entry to copy; otherwise all."),
    ] = None,
) -> None:
    """Copy a fight up to an entry, to try out what might have been."""
    with open_existing(file) as fight, progress_bar("Copying") as progress:
        last = fight.copies().fork(new, fight.history().entry(at) if at else None, progress=progress)
    mark_saved()
    say(f"{new} is {file} up to entry {last}.")


def diff(
    first: Annotated[str, typer.Argument(metavar="A")], second: Annotated[str, typer.Argument(metavar="B")]
) -> None:
    """Show where two fights part, and how their outcomes differ."""
    with open_existing(first) as one, open_existing(second) as other:
        say(one.copies().diff(other.copies()))
