"""A fight's history in each format, a piece at a time."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from events.errors import Refusal
from events.text import quote_input, suggestion
from projections.narration.passages import Audience
from replay.timeline.timeline import Progress, Timeline

T = TypeVar("T")

# Each format's file suffix and media type.
FORMATS = {
    "jsonl": ("jsonl", "application/jsonl"),
    "script": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
}
COMPLETE = ("jsonl", "script")


def export(
    timeline: Timeline, format: str, *, players: bool = False, progress: Progress | None = None
) -> Iterator[str]:
    """Refuses at once, before the first piece is asked for."""
    if format not in FORMATS:
        raise Refusal(f"There is no format {quote_input(format)}. {suggestion(format, FORMATS)}")
    if players and format in COMPLETE:
        raise Refusal(f"A {format} export holds everything. For the players, choose markdown, html or csv.")
    if format == "jsonl":
        from replay.transfer.jsonl import export_lines

        return _counted(export_lines(timeline.store), timeline.store.head()[0], progress)
    from fightlog.exports import markdown, report, script, spreadsheet

    head = timeline.head()
    steps = _counted(timeline.steps(head.number), head.number, progress)
    audience = Audience(head.state if players else None)
    if format == "script":
        return script.write_script(steps)
    if format == "csv":
        return spreadsheet.write_rows(steps, audience)
    write = markdown.write_account if format == "markdown" else report.write_report
    return write(title_of(timeline), head, steps, audience)


def _counted(items: Iterable[T], total: int, progress: Progress | None) -> Iterator[T]:
    for done, item in enumerate(items):
        if progress:
            progress(done, total)
        yield item


def title_of(timeline: Timeline) -> str:
    from pathlib import PurePath

    return PurePath(timeline.store.name).stem
