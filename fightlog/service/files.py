"""Work on a fight file as a whole: creating, auditing, forking, exporting and importing it.

Every command that writes loads this module, so each function imports what only it needs.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from core.engine.book import Rulebook
from events.errors import FileProblem, Refusal
from events.storage.failures import AlreadyThere, require_file
from events.storage.store import Store
from events.text import quote_input, suggestion
from fightlog.exports import FORMATS, GM_ONLY_FORMATS, REVIEWED_FORMATS
from replay.timeline.timeline import Progress, Timeline

if TYPE_CHECKING:
    from fightlog.service.forecasts.forecaster import Forecaster
    from fightlog.service.looking_back.fights import Which
    from replay.audit.audit import Audit

T = TypeVar("T")


class _NothingToKeep(Exception):
    """Throws away a new file that has no entries."""


def with_store(path: str, work: Callable[[Store], T], *, dry_run: bool) -> T:
    require_file(path, create=True)
    if dry_run and not (Path(path).exists() and Path(path).stat().st_size):
        with closing(Store.in_memory()) as store:
            return work(store)
    try:
        with Store.building(path) as store:
            result = work(store)
            if not store.head()[0]:
                raise _NothingToKeep
        return result
    except _NothingToKeep:
        return result
    except AlreadyThere:  # it was there before, or another program has created it meanwhile
        pass
    with Store.open(path, create=True) as store, store.held():
        return work(store)


def audit(store: Store, rulebook: Rulebook, head: str, progress: Progress | None = None) -> "Audit":
    from replay.audit.audit import audit as audit_store

    with store.held():
        with suppress(FileProblem):  # which the audit will meet too, and report
            store.head()  # so that it is of the file as it is now
        report = audit_store(store, rulebook, head, progress)
    if report.first_bad is not None and store.keeper:
        store.keeper.report(None)
    return report


def audit_file(path: str, rulebook: Rulebook, head: str, progress: Progress | None) -> "Audit":
    from replay.audit.audit import Audit

    require_file(path, create=False)  # a wrong name is an error, not a failed audit
    try:
        with closing(Store.open(path, salvage=True)) as store:
            return audit(store, rulebook, head, progress)
    except FileProblem as problem:
        return Audit(ok=False, faults=[str(problem).splitlines()[0]])


def fork(timeline: Timeline, path: str, at: int | None, progress: Progress | None) -> int:
    from replay.transfer import copies

    last = timeline.head().number if at is None else timeline.require(at)
    copies.fork(timeline.store, timeline.rulebook, path, last, progress)
    return last


def import_jsonl(
    path: str, rulebook: Rulebook, lines: Iterable[bytes], source: str, progress: Progress | None
) -> int:
    from replay.transfer.jsonl import import_lines

    return import_lines(rulebook, lines, source, path, progress)


def export(
    timeline: Timeline,
    format: str,
    *,
    players: bool,
    fight: "Which",
    progress: Progress | None,
    forecaster: "Forecaster | None",
) -> Iterator[str]:
    """Not a generator, so that a bad format is refused at the call and not on the first piece."""
    _require_possible(format, players=players, fight=fight, review=bool(forecaster))
    if format == "jsonl":
        from replay.transfer.jsonl import export_lines

        return _with_progress(export_lines(timeline.log), timeline.store.head()[0], progress)
    from fightlog.exports import markdown, recap, report, script, spreadsheet
    from fightlog.service.board import players_status, status
    from fightlog.service.history import command_of
    from fightlog.service.looking_back.fights import audience_of, stretch

    head = timeline.head()
    part = stretch(
        timeline, head.number, "last" if fight is None and format == "recap" else fight, players=players
    )
    reviews = {}
    if forecaster:
        from fightlog.service.forecasts.reviewing import reviews_of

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
    from fightlog.service.looking_back.playback import playbacks

    replays = playbacks(timeline, head.number, stretch(timeline, head.number, fight))
    return report.write_report(title, board, head.hash.hex(), moments, audience, replays, reviews)


def _require_possible(format: str, *, players: bool, fight: "Which", review: bool) -> None:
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
