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
from fightlog.queries.audit.for_players import players_audit
from fightlog.queries.board import players_status, status
from fightlog.queries.entries import command_of
from fightlog.queries.history.evenings import Evening, Which
from fightlog.queries.history.fights import audience_of, begun, quotable, stretch, told_in
from fightlog.queries.history.playback import playbacks
from projections.playback import Chapters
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
    at, is_a_recap = head.number, format == "recap"
    which = "last" if fight is None and is_a_recap else fight
    part = stretch(timeline, at, which, players=players, aftermath=is_a_recap)
    is_whole = which in (None, "all")
    fights = (
        range(1, len(begun(timeline, timeline.index(at), at, players=players)) + 1)
        if is_whole
        else part.fights
    )
    if is_a_recap and not fights:
        when = "since then" if players else f"after entry {part.place - 1}"
        why = "No fight has begun in this file" if is_whole else f"No fight was played {when}"
        raise Refusal(f"{why}, so there is nothing to recap.")
    reviews = {}
    if forecaster:
        reviews = reviews_of(timeline, at, fights, forecaster, players=players, progress=progress)
    elif is_whole:
        part = part._replace(steps=_with_progress(part.steps, at, progress))
    if format == "script":
        rules = timeline.log.link(1).rules if at else timeline.rulebook.version
        return script.write_script(timeline.rulebook, timeline.log.beginning(), rules, part.steps)
    audience = audience_of(timeline, players=players)
    if is_a_recap:
        return recap.write_recap(told_in(part, audience, with_lead=True), audience, fights, reviews)
    # A report has a chapter for each fight, so it begins with the whole of one that was under way.
    moments = quotable(timeline, at, part._replace(resumes=0) if format == "html" else part, audience)
    if format == "csv":
        return spreadsheet.write_rows(moments, audience)
    title, board = (
        "The players' account" if players else Path(timeline.store.name).stem,  # its name may be a spoiler
        (players_status if players else status)(timeline, head.number),
    )
    if format == "markdown":
        if part.fight:
            title += f", fight {part.fight}{part.title and ': '}{part.title}"
        elif part.fights:
            title += f", fights {part.fights[0]} to {part.fights[-1]}"
        return markdown.write_markdown(
            title, None if part.fights else board, moments, audience, partial(command_of, timeline)
        )
    chapters = Chapters(part.state.fight)
    if players:
        since = which.follows(timeline, at, players=True) if isinstance(which, Evening) else 0
        audit = players_audit(timeline, None if is_whole or isinstance(which, Evening) else fights, since)
        return report.write_report(title, board, "", moments, chapters, audience, None, reviews, audit)
    replays = playbacks(timeline, at, stretch(timeline, at, fight))
    return report.write_report(title, board, head.hash.hex(), moments, chapters, audience, replays, reviews)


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
