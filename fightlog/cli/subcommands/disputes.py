"""The commands that check a log, and that try out what might have been."""

import sys
from typing import Annotated

import typer
from msgspec.structs import asdict

from fightlog import audit_text
from fightlog.cli.files import File, ForPlayers, Json, NewFile, an_entry, open_existing
from fightlog.cli.output import progress_bar, say_json
from fightlog.cli.subcommands.recovery import salvage_report
from fightlog.display import columns
from fightlog.fight_file import Audit, FightFile
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved
from projections.audit.doubts import PlayersAudit


def audit(
    file: File,
    head: Annotated[str, typer.Option(metavar="HASH", help="A head hash that was noted earlier.")] = "",
    as_json: Json = False,
    salvage: Annotated[str, typer.Option(metavar="NEW", help="Save all that can be read to this file.")] = "",
    players: ForPlayers = False,
) -> None:
    """Check the whole log, and list what a suspicious player would ask about."""
    if players and salvage:
        raise typer.BadParameter("--salvage is for the GM. Leave out --players.")
    with progress_bar("Auditing") as progress:
        report = FightFile(file).audit(head, progress=progress)
    if players:
        _show_the_players(file, report, head, as_json=as_json)
    elif as_json:
        say_json(report)
    else:
        _show_audit(report, suggest_salvage=not salvage)
    if salvage:
        saved = FightFile(file).salvage(salvage)
        mark_saved()
        say("\n".join(salvage_report(saved, salvage)), sys.stderr if as_json else None)
    raise typer.Exit(0 if report.ok else 1)


def _show_the_players(file: str, report: Audit, noted: str, *, as_json: bool) -> None:
    """No count of entries, and no head hash, since both change with each secret."""
    is_found = report.noted_head is not None
    theirs = PlayersAudit([], [], 0, 0)
    if is_readable := report.ok or (report.first_bad is None and report.newer is None and report.entries > 0):
        with open_existing(file) as fight:
            theirs = fight.history().players_audit()
    if as_json:
        say_json({"ok": report.ok, "has_noted_head": is_found if noted else None, **asdict(theirs)})
        return
    if report.ok:
        say("The log is sound.")
    elif noted and not is_found and len(report.faults) == 1:  # which is that hash
        say("The log is sound in itself.")
    else:
        say("The log fails its audit. The GM's own says where.")
    if noted:
        lost = "not in it: entries were cut off or rewritten since then"
        say(f"The hash that you noted is {'in it' if is_found else lost}.")
    if is_readable:
        say("\n" + audit_text.for_the_players(theirs))


def _show_audit(report: Audit, *, suggest_salvage: bool) -> None:
    for line in audit_text.verdict(report):
        say(f"{line}\nHead hash: {report.head}")
    for line in audit_text.remarks(report):
        say(line)
    if report.doubts:
        rows = [(str(notable.entry), notable.text) for notable in report.doubts]
        say("\n".join(["\nWorth asking about:", *columns(rows, first_width=4, first_right=True)]))
    if not report.ok:
        say(audit_text.failure(report), sys.stderr)
        if suggest_salvage and not audit_text.is_only_stopped(report):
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
