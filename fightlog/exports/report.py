"""One self-contained page, with a chapter for each fight: a chart, a slider, statistics and every step."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from events.setup.combatants import CombatantAdded
from fightlog import pages
from fightlog.language.writer import write
from fightlog.pages.chart import Chart, chart
from projections.board.labels import COLUMNS, Board, cells, heading, on_show, share_left
from projections.campaign import labels
from projections.campaign.totals import Count
from projections.passages import Audience, Moment, Passage, without_bygones
from projections.statistics import HitPointHistory


class ReportStep(NamedTuple):
    time: int  # its place on the slider and the chart
    passage: Passage
    command: str
    working: list[str]  # every event in full, with its arithmetic


class Chapter(NamedTuple):
    title: str
    summary: str
    chart: Chart
    frames: list[dict[str, Any]]
    board: Board  # at its end
    statistics: list[list[str]]
    steps: list[ReportStep]
    fight_ends: int = 0  # on the slider


class _SliderFrames:
    """The board at each place on the slider. To keep the page small, a frame has only the changed rows."""

    def __init__(self, audience: Audience) -> None:
        self.frames: list[dict[str, Any]] = []
        self.board: Board | None = None
        self._audience = audience
        self._rows: dict[str, list[object]] = {}
        self._order: list[str] = []

    def add(self, moment: Moment) -> None:
        self.board = board = self._audience.board(moment)
        rows: dict[str, list[object]] = {who.name: [share_left(who), *cells(who)] for who in on_show(board)}
        changed = [row for name, row in rows.items() if row != self._rows.get(name)]
        frame = {"heading": heading(board), "active": board.active, "rows": changed}
        self.frames.append(frame | ({"order": list(rows)} if list(rows) != self._order else {}))
        self._rows, self._order = rows, list(rows)


def write_report(
    title: str, board: Board, head_hash: str, moments: Iterable[Moment], audience: Audience
) -> Iterator[str]:
    """A chapter is worked out as the page reaches it, so only one is in memory."""
    count = Count(audience)
    chapters = (_chapter(number, some, audience, count) for number, some in groupby(moments, _Chapters()))
    yield from pages.template("report.html").generate(
        title=title,
        head=head_hash,
        for_players=audience.is_players,
        board=board,
        columns=COLUMNS,
        chapters=filter(None, chapters),
        totals=lambda: labels.table(count.totals(), totals=True, for_players=audience.is_players),
    )


class _Chapters:
    """Gives each moment in turn its chapter. What follows a fight stays with it, until someone new comes."""

    def __init__(self) -> None:
        self._number = 1

    def __call__(self, moment: Moment) -> int:
        if moment.round:
            self._number = moment.fight
        elif any(isinstance(event, CombatantAdded) for event in moment.step.events):
            self._number = moment.fight + 1
        return self._number


def _chapter(number: int, moments: Iterable[Moment], audience: Audience, count: Count) -> Chapter | None:
    hp_history, slider = HitPointHistory(), _SliderFrames(audience)
    steps: list[ReportStep] = []
    has_a_fight, fight_ends = False, 0
    for moment in moments:
        present = moment._replace(state=without_bygones(moment.state))
        if moment.round:
            has_a_fight = True
            count.add(present)
        passage = audience.passage(moment)
        if passage.lines or passage.notes:
            steps.append(_report_step(hp_history.length, moment, passage, audience))
            hp_history.add(audience.figures(present))
            slider.add(present)
            fight_ends = len(steps) - 1 if moment.round else fight_ends
    if not slider.board:
        return None
    if not has_a_fight:
        title = f"Before fight {number}" if number > 1 else "Before the fight"
        return Chapter(
            title, "", chart(hp_history, hp_history.present), slider.frames, slider.board, [], steps
        )
    drawn = chart(hp_history, count.counted(), fight_ends)
    fight = count.close()
    statistics = labels.table(fight.combatants, for_players=audience.is_players)
    title = labels.fight_name(fight.fight, fight.name)
    return Chapter(
        title, labels.summary(fight), drawn, slider.frames, slider.board, statistics, steps, fight_ends
    )


def _report_step(time: int, moment: Moment, passage: Passage, audience: Audience) -> ReportStep:
    if audience.is_players:
        return ReportStep(time, passage, "", [])
    working = audience.passage(moment, in_full=True).lines
    return ReportStep(time, passage, write(moment.step.command)[:300], working)
