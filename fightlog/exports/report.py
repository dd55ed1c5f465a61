"""One self-contained page: the chart, a slider through the fight, each step and the statistics."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from events.entry import Step
from fightlog import pages
from fightlog.language.writer import write
from fightlog.pages.chart import chart
from projections.board.labels import COLUMNS, Board, BoardRow, cells, heading, share_left
from projections.passages import Audience, Moment, Passage
from projections.statistics import HitPointHistory, Statistics


class ReportStep(NamedTuple):
    time: int  # its place on the slider and the chart
    passage: Passage
    command: str
    working: list[str]  # every event in full, with its arithmetic


class _SliderFrames:
    """The board at each place on the slider. To keep the page small, a frame has only the changed rows."""

    def __init__(self, audience: Audience) -> None:
        self.frames: list[dict[str, Any]] = []
        self._audience = audience
        self._rows: dict[str, list[object]] = {}
        self._order: list[str] = []

    def add(self, moment: Moment) -> None:
        board = self._audience.board(moment)
        combatants: list[BoardRow] = list(board.combatants)
        rows: dict[str, list[object]] = {who.name: [share_left(who), *cells(who)] for who in combatants}
        order = [*board.order, *(name for name in rows if name not in board.order)]
        changed = [row for name, row in rows.items() if row != self._rows.get(name)]
        frame = {"heading": heading(board), "active": board.active, "rows": changed}
        self.frames.append(frame | ({"order": order} if order != self._order else {}))
        self._rows, self._order = rows, order


def write_report(
    title: str, board: Board, head_hash: str, steps: Iterable[Step], audience: Audience
) -> Iterator[str]:
    statistics, hp_history, slider = Statistics(), HitPointHistory(), _SliderFrames(audience)
    report_steps: list[ReportStep] = []
    for moment in audience.moments(steps):
        figures = audience.figures(moment)
        statistics.add(figures)
        passage = audience.passage(moment)
        if passage.lines or passage.notes:
            report_steps.append(_report_step(hp_history.length, moment, passage, audience))
            hp_history.add(figures)
            slider.add(moment)
    names = list(hp_history.changes)
    yield from pages.template("report.html").generate(
        title=title,
        head=head_hash,
        for_players=audience.is_players,
        board=board,
        columns=COLUMNS,
        chart=chart(hp_history, names),
        steps=report_steps,
        frames=slider.frames,
        tallies={name: statistics.tallies[name] for name in names},
    )


def _report_step(time: int, moment: Moment, passage: Passage, audience: Audience) -> ReportStep:
    if audience.is_players:
        return ReportStep(time, passage, "", [])
    working = audience.passage(moment, in_full=True).lines
    return ReportStep(time, passage, write(moment.step.command)[:300], working)
