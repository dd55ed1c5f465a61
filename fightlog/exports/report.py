"""One self-contained page: the replay viewer, and for each fight a chart, statistics and every step."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from fightlog import pages
from fightlog.language.writer import write
from fightlog.pages.chart import Chart, chart
from fightlog.pages.evaluation import evaluation
from projections.board.labels import COLUMNS, Board
from projections.campaign import labels
from projections.campaign.for_players import players_track
from projections.campaign.totals import Count
from projections.forecasts.review import Review
from projections.passages import Audience, Moment, Passage, without_bygones
from projections.playback import Chapters, Playback
from projections.statistics import HitPointHistory


class ReportStep(NamedTuple):
    passage: Passage
    command: str
    working: list[str]  # every event in full, with its arithmetic


class Chapter(NamedTuple):
    title: str
    summary: str
    chart: Chart
    board: Board  # at its end
    statistics: list[list[str]]
    steps: list[ReportStep]
    playback: Playback


def write_report(
    title: str,
    board: Board,
    head_hash: str,
    moments: Iterable[Moment],
    chapter_of: Chapters,
    audience: Audience,
    playbacks: Iterator[Playback] | None,
    reviews: Mapping[int, Review],
) -> Iterator[str]:
    """A chapter is worked out as the page reaches it, so only one is in memory.

    The GM's report is given a playback for each chapter. The players' are made from their own moments.
    """
    count = Count(audience)

    def chapters() -> Iterator[Chapter | None]:
        for number, some in groupby(moments, lambda moment: chapter_of(moment.step)):
            if playbacks:
                yield _chapter(some, audience, count, next(playbacks))
            else:
                told = list(some)
                yield _chapter(
                    told, audience, count, Playback(number, None, players_track(audience, number, None, told))
                )

    yield from pages.template("report.html").generate(
        title=title,
        head=head_hash,
        for_players=audience.is_players,
        board=board,
        columns=COLUMNS,
        chapters=filter(None, chapters()),
        reviews={fight: evaluation(review) for fight, review in reviews.items()},
        totals=lambda: labels.table(count.totals(), totals=True, for_players=audience.is_players),
    )


def _chapter(
    moments: Iterable[Moment], audience: Audience, count: Count, playback: Playback
) -> Chapter | None:
    hp_history, steps = HitPointHistory(), []
    last, fight_ends = None, None
    for moment in moments:
        present = moment._replace(state=without_bygones(moment.state))
        if moment.round:
            count.add(present)
        passage = audience.passage(moment)
        if passage.lines or passage.notes:
            steps.append(_report_step(moment, passage, audience))
            hp_history.add(audience.figures(present))
            if moment.round or fight_ends is None:
                last = present._replace(state=present.state.copy())
            fight_ends = len(steps) - 1 if moment.round else fight_ends
    if not last:
        return None
    title = next(track.title for track in (playback.gm, playback.players) if track)
    board = audience.board(last)
    if fight_ends is None:
        return Chapter(title, "", chart(hp_history, hp_history.present), board, [], steps, playback)
    drawn = chart(hp_history, count.counted(), fight_ends)
    fight = count.close()
    statistics = labels.table(fight.combatants, for_players=audience.is_players)
    return Chapter(title, labels.summary(fight), drawn, board, statistics, steps, playback)


def _report_step(moment: Moment, passage: Passage, audience: Audience) -> ReportStep:
    if audience.is_players:
        return ReportStep(passage, "", [])
    return ReportStep(passage, write(moment.step.command)[:300], audience.passage(moment, in_full=True).lines)
