"""`Fight.export`: reading what a format needs, and handing that to its writer."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from events.errors import Refusal
from events.text import quote_input, suggestion
from fightlog.exports import (
    FORMATS,
    GM_ONLY_FORMATS,
    REVIEWED_FORMATS,
    markdown,
    recap,
    report,
    script,
    spreadsheet,
)
from fightlog.forecasts.forecaster import Forecaster
from fightlog.forecasts.review import reviews_of
from fightlog.queries.board import players_status, status
from fightlog.queries.entries import command_of
from fightlog.queries.history.fights import Which, audience_of, stretch
from fightlog.queries.history.playback import playbacks
from replay.timeline.timeline import Progress, Timeline
from replay.transfer.jsonl import export_lines

T = TypeVar("T")


def export(
    timeline: Timeline,
    format: str,
    *,
    players: bool,
    fight: Which,
    progress: Progress | None,
    forecaster: Forecaster | None,
) -> Iterator[str]:
    """Not a generator, so that a bad format is refused at the call and not on the first piece."""
    _require_possible(format, players=players, fight=fight, review=bool(forecaster))
    if format == "jsonl":
        return _with_progress(export_lines(timeline.log), timeline.store.head()[0], progress)
    head = timeline.head()
    part = stretch(
        timeline, head.number, "last" if fight is None and format == "recap" else fight, players=players
    )
    reviews = {}
    if forecaster:
        reviews = reviews_of(
            timeline, head.number, part.fight, forecaster, players=players, progress=progress
        )
    steps = part.steps if part.fight or forecaster else _with_progress(part.steps, head.number, progress)
    if format == "script":
        rules = timeline.log.link(1).rules if head.number else timeline.rulebook.version
        return script.write_script(timeline.rulebook, timeline.log.beginning(), rules, steps)
    audience = audience_of(timeline, players=players)
    moments = audience.moments(steps, part.state)
    if format == "csv":
        return spreadsheet.write_rows(moments, audience)
    if format == "recap":
        return recap.write_recap(moments, audience, reviews)
    title, board = (
        "The players' account" if players else Path(timeline.store.name).stem,  # its name may be a spoiler
        (players_status if players else status)(timeline, head.number),
    )
    if format == "markdown":
        title += f", fight {part.fight}{part.title and ': '}{part.title}" if part.fight else ""
        return markdown.write_markdown(
            title, None if part.fight else board, moments, audience, partial(command_of, timeline)
        )
    if players:
        return report.write_report(title, board, "", moments, audience, None, reviews)
    replays = playbacks(timeline, head.number, stretch(timeline, head.number, fight))
    return report.write_report(title, board, head.hash.hex(), moments, audience, replays, reviews)


def _require_possible(format: str, *, players: bool, fight: Which, review: bool) -> None:
    if format not in FORMATS:
        raise Refusal(f"There is no format {quote_input(format)}. {suggestion(format, FORMATS)}")
    if players and format in GM_ONLY_FORMATS:
        raise Refusal(
            f"A {format} export holds everything. For the players, choose markdown, html, csv or recap."
        )
    if fight is not None and format in GM_ONLY_FORMATS:
        raise Refusal(
            f"A {format} export holds everything. For one fight, choose markdown, html, csv or recap."
        )
    if review and format not in REVIEWED_FORMATS:
        raise Refusal(f"A {format} export has no review. Choose {' or '.join(REVIEWED_FORMATS)}.")


def _with_progress(items: Iterable[T], total: int, progress: Progress | None) -> Iterator[T]:
    for done, item in enumerate(items):
        if progress:
            progress(done, total)
        yield item
