"""One self-contained page: the replay viewer, and for each fight a chart, statistics and every step."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import Combatant
from fightlog import pages
from fightlog.language.writer import write
from fightlog.pages.chart import Chart, chart
from fightlog.pages.evaluation import evaluation
from projections.audit.doubts import LEFT_OUT, PlayersAudit
from projections.board.changed import Changed
from projections.board.labels import COLUMNS, Board
from projections.board.status import CombatantStatus, brief_status
from projections.campaign import labels
from projections.campaign.for_players import players_track
from projections.campaign.totals import Count
from projections.forecasts.review import Review
from projections.passages import Audience, Moment, Passage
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
    audit: PlayersAudit | None = None,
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
        audit=audit,
        left_out=LEFT_OUT,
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
    ending, fight_ends = _Ending(), None
    for moment in moments:
        figures = audience.figures(moment)
        if moment.round:
            count.add(moment, figures)
        passage = audience.passage(moment)
        if passage.lines or passage.notes:
            steps.append(_report_step(moment, passage, audience))
            hp_history.add(figures)
            if moment.round or fight_ends is None:
                ending.keep(moment)
            fight_ends = len(steps) - 1 if moment.round else fight_ends
    if not (last := ending.moment):
        return None
    title = next(track.title for track in (playback.gm, playback.players) if track)
    board = _in_brief(audience, last)
    if fight_ends is None:
        return Chapter(title, "", chart(hp_history, hp_history.present), board, [], steps, playback)
    drawn = chart(hp_history, count.counted(), fight_ends)
    fight = count.close()
    statistics = labels.table(fight.combatants, for_players=audience.is_players)
    return Chapter(title, labels.summary(fight), drawn, board, statistics, steps, playback)


class _Ending:
    """A copy of the latest moment given, made by copying only those who have changed."""

    def __init__(self) -> None:
        self.moment: Moment | None = None
        self._changed, self._present = Changed(), dict[str, Combatant]()

    def keep(self, moment: Moment) -> None:
        changed = {who.name: copy(who) for who in self._changed.since(moment.state)}
        if self._changed.is_everyone:
            self._present.clear()
        self._present |= changed
        self.moment = moment._replace(state=replace(moment.state, combatants=self._present))


def _in_brief(audience: Audience, moment: Moment) -> Board:
    board = audience.board(moment)
    for place, who in enumerate(board.combatants):
        if isinstance(who, CombatantStatus) and who.injuries:
            injuries = brief_status(
                audience.rulebook, moment.state, moment.state.combatants[who.name]
            ).injuries
            board.combatants[place] = replace(who, injuries=injuries)
    return board


def _report_step(moment: Moment, passage: Passage, audience: Audience) -> ReportStep:
    if audience.is_players:
        return ReportStep(passage, "", [])
    return ReportStep(passage, write(moment.step.command)[:300], audience.passage(moment, in_full=True).lines)
