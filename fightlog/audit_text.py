"""Both audits in words, for the terminal and the pages alike."""

from events.text import counted
from fightlog.display import columns
from projections.audit.doubts import LEFT_OUT, PlayersAudit
from replay.audit.audit import Audit


def verdict(report: Audit) -> list[str]:
    """What is sound. It is empty if not even the first entry is."""
    if not (report.entries or report.ok):
        return []
    sound = counted(report.entries, "entry", "entries")
    said = "The log is sound" if report.ok else "Sound so far"
    if unchecked := len(report.other_rules):
        sound += f", of which {unchecked} could not be decided again"
        said = "The hashes are sound" if report.ok else said
    return [f"{said}: {sound}."]


def remarks(report: Audit) -> list[str]:
    lines = []
    if report.noted_head is not None:
        lines.append(f"The hash that you noted is that of entry {report.noted_head}.")
    if report.other_rules:
        numbers = ", ".join(map(str, report.other_rules))
        lines.append(f"Decided under another rules version, and taken on trust: entries {numbers}.")
    return lines + report.warnings


def is_only_stopped(report: Audit) -> bool:
    """By an entry of a newer Fightlog, with nothing wrong before it."""
    return report.newer is not None and len(report.faults) == 1


def failure(report: Audit) -> str:
    if report.ok:
        return ""
    what = "The audit could not finish." if is_only_stopped(report) else "The audit failed."
    return what + " " + "\n".join(report.faults)


def for_the_players(report: PlayersAudit) -> str:
    rows = [
        (f"p{each.passage}" if each.passage and not place else "", line)
        for each in report.doubts
        for place, line in enumerate(each.lines())
    ]
    asked = columns(rows, first_width=5, first_right=True) if rows else []
    heading = "Taken back, changed or overridden:" + ("" if rows else " nothing.")
    return "\n".join([heading, *asked, LEFT_OUT, "", "The first face of each d100:", *report.of_the_dice()])
