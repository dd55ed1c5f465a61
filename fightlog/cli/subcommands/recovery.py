"""The commands that get back what a file has lost."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import typer

from events.text import counted, for_a_shell, listed
from fightlog.cli.files import DryRun, File, Json, open_existing
from fightlog.cli.output import NOTHING_WRITTEN, say_json
from fightlog.display import columns
from fightlog.fight import reporting
from fightlog.fight_file import FightFile, Salvaged
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved

_STANDING = {
    "lacking": "not in the file",
    "current": "in the file",
    "earlier": "an earlier fight of this name",
    "merged": "merged or dismissed",
}


def recover(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The fight file, even if it is gone.")] = "",
    new: Annotated[str, typer.Argument(metavar="[NEW]", help="The file to make.")] = "",
    copy: Annotated[int | None, typer.Option(metavar="N", help="Another of those that --list shows.")] = None,
    listing: Annotated[
        bool,
        typer.Option("--list", help="Show the histories of FILE; without FILE, the fights that have any."),
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete all safety copies of FILE.")] = False,
    as_json: Json = False,
) -> None:
    """Write out the fullest history that this computer had of a fight."""
    if [bool(new), listing, forget].count(True) != 1 or not (file or listing):
        raise typer.BadParameter("Give FILE NEW, or FILE --list, or FILE --forget.")
    if listing:
        _list(file, as_json=as_json)
    elif forget:
        count = FightFile(file).recovery().forget()
        say(f"Deleted {counted(count, 'safety copy', 'safety copies')} of {file}.")
    else:
        recovery = FightFile(file).recovery()
        saved, others = recovery.write(new, copy), len(recovery.histories()) - 1
        mark_saved()
        say("\n".join(salvage_report(saved, new)))
        if others:
            say(f"`fightlog recover {for_a_shell(file)} --list` shows {counted(others, 'other')}.")


def _list(file: str, *, as_json: bool) -> None:
    recovery = FightFile(file).recovery()
    if as_json:
        say_json(recovery.histories() if file else recovery.paths())
    elif not file:
        say("\n".join(recovery.paths()) or "This computer has no safety copies.")
    elif kept := recovery.histories():
        rows = []
        for each in kept:
            size = counted(each.entries, "entry", "entries")
            rows.append((str(each.copy), f"{size}, {each.written}, {_STANDING[each.standing]}"))
        say("\n".join(columns(rows)))
        say(f"`fightlog recover {for_a_shell(file)} NEW` writes out the first, or another with `--copy N`.")
    else:
        say(f"This computer has no safety copy of {file}.")


def salvage_report(saved: Salvaged, new: str) -> Iterator[str]:
    yield f"Saved {counted(saved.entries, 'entry', 'entries')} to {new}. The last is entry {saved.last}."
    if saved.mended:
        yield f"Damaged, but mended exactly by the hashes: {_named(saved.mended)}."
    if saved.lost:
        yield f"Lost: {_named(saved.lost)}."
    if lost := [number for number in saved.lost if number]:
        yield f"A note stands in each gap. If you know the line, `fix {lost[0]} LINE` puts it back."
    if changed := sorted(set(saved.changed) - set(saved.conflicts)):
        yield f"With the same dice, it comes out differently in {_named(changed)}."
    if saved.lost and saved.conflicts:
        yield f"Set aside as conflicts: {_named(saved.conflicts)}."
    if saved.newer:
        yield f"It stops before entry {saved.newer}, which is from a newer Fightlog."


def _named(numbers: list[int]) -> str:
    """Each unbroken row of them as a range, however many there are."""
    entries = [number for number in numbers if number]
    rows = [[n for _, n in row] for _, row in groupby(enumerate(entries), lambda each: each[1] - each[0])]
    ranges = listed(f"{row[0]} to {row[-1]}" if row[1:] else str(row[0]) for row in rows)
    named = f"{'entries' if entries[1:] else 'entry'} {ranges}" if entries else ""
    return ", and ".join(filter(None, ["the header" if 0 in numbers else "", named]))


def merge(
    file: File,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="Another copy of that fight.")],
    dry_run: DryRun = False,
) -> None:
    """Play what only OTHER has on top of FILE, with its dice and corrections."""
    with reporting(None), open_existing(file) as fight, open_existing(other) as theirs:
        reply = fight.copies().merge(theirs.copies(), dry_run=dry_run)
        notices = fight.copies().watch.notices()
    if reply.written:
        mark_saved()
    say(reply.text + (f"\n{NOTHING_WRITTEN}" if dry_run else ""))
    for notice in () if dry_run else notices:
        say(str(notice), sys.stderr)
