"""The commands that check a log, and that try out what might have been."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from events.errors import FileProblem, Refusal
from events.storage.store import Store
from events.text import counted
from fightlog.cli.files import File, Json, NewFile, existing
from fightlog.cli.output import progress_bar, say_json
from fightlog.terminal.display import say

if TYPE_CHECKING:
    from replay.audit.audit import Audit


def audit(
    file: File,
    head: Annotated[str, typer.Option(metavar="HASH", help="A head hash that was noted earlier.")] = "",
    as_json: Json = False,
    salvage: Annotated[str, typer.Option(metavar="NEW", help="Save the sound part to this new file.")] = "",
) -> None:
    """Check the whole log, and list what a suspicious player would ask about."""
    from replay.transfer import copies

    report = _audited(file, head)
    if as_json:
        say_json(report)
    else:
        _tell(report, advise=not salvage)
    if salvage and not report.entries:
        raise Refusal(f"No entry of {file} can be read, so nothing was saved. Look for a copy of it.")
    if salvage:
        with closing(Store.open(file, salvage=True)) as store:
            saved = copies.salvage(store, salvage, report.first_bad and report.first_bad - 1)
        say(f"Saved {counted(saved, 'entry', 'entries')} to {salvage}.", sys.stderr if as_json else None)
    raise typer.Exit(0 if report.ok else 1)


def _audited(file: str, head: str) -> "Audit":
    from events.storage.database import require_file
    from replay.audit.audit import Audit
    from replay.audit.audit import audit as check

    require_file(file, create=False)
    try:
        with closing(Store.open(file, salvage=True)) as store, progress_bar("Auditing") as progress:
            return check(store, head, progress)
    except FileProblem as problem:
        return Audit(ok=False, faults=[str(problem).splitlines()[0]])


def _tell(report: "Audit", *, advise: bool) -> None:
    if report.entries or report.ok:
        sound = counted(report.entries, "entry", "entries")
        say(f"{'The log is sound' if report.ok else 'Sound so far'}: {sound}.\nHead hash: {report.head}")
    if report.noted_head is not None:
        say(f"The hash that you noted is that of entry {report.noted_head}.")
    if report.other_rules:
        say(f"Decided under another rules version: entries {', '.join(map(str, report.other_rules))}.")
    for warning in report.warnings:
        say(warning)
    if report.doubts:
        say("\nWorth asking about:\n" + "\n".join(f"{each.entry:>4}  {each.text}" for each in report.doubts))
    if not report.ok:
        say("The audit failed. " + "\n".join(report.faults), sys.stderr)
        if advise and report.first_bad:
            say("Add `--salvage NEW` to save the sound part to a new file.", sys.stderr)


def fork(
    file: File,
    new: NewFile,
    at: Annotated[int | None, typer.Option(help="The last entry to copy; otherwise all.")] = None,
) -> None:
    """Copy a fight up to an entry, to try out what might have been."""
    from replay.transfer import copies

    with existing(file) as fight, progress_bar("Copying") as progress:
        last = fight.timeline.head().number if at is None else fight.timeline.require(at)
        copies.fork(fight.timeline.store, new, last, progress)
    say(f"{new} is {file} up to entry {last}.")


def diff(
    first: Annotated[str, typer.Argument(metavar="A")], second: Annotated[str, typer.Argument(metavar="B")]
) -> None:
    """Show where two fights part, and how their outcomes differ."""
    from fightlog.service.comparison import compare

    with existing(first) as one, existing(second) as other:
        say("\n".join(compare(one.timeline, other.timeline)))
