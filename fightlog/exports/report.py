"""One self-contained page: the chart, a slider through the fight, each step and the statistics."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from events.entry import Step
from fightlog import pages
from fightlog.language.writer import write
from fightlog.pages.chart import chart
from projections.board.labels import COLUMNS, BoardRow, cells, heading, share_left
from projections.passages import Audience, Moment, Passage, moments
from projections.players.view import Players
from projections.statistics import HitPointHistory, Statistics
from replay.timeline.timeline import Position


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
        board = self._audience.board(moment.step.number, moment.state)
        combatants: list[BoardRow] = list(board.combatants)
        rows: dict[str, list[object]] = {who.name: [share_left(who), *cells(who)] for who in combatants}
        order = [*board.order, *(name for name in rows if name not in board.order)]
        changed = [row for name, row in rows.items() if row != self._rows.get(name)]
        frame = {"heading": heading(board), "active": board.active, "rows": changed}
        self.frames.append(frame | ({"order": order} if order != self._order else {}))
        self._rows, self._order = rows, order


def write_report(title: str, head: Position, steps: Iterable[Step], audience: Audience) -> Iterator[str]:
    statistics, hp_history, slider = Statistics(), HitPointHistory(), _SliderFrames(audience)
    report_steps: list[ReportStep] = []
    for moment in moments(audience.rulebook, steps):
        statistics.add(moment)
        passage = audience.passage(moment)
        if passage.lines or passage.notes:
            report_steps.append(_report_step(hp_history.length, moment, passage, audience))
            hp_history.add(moment)
            slider.add(moment)
    names = [
        name
        for name in head.state.combatants
        if not audience.is_players or Players(audience.rulebook, head.state).know(name)
    ]
    yield from pages.template("report.html").generate(
        title=title,
        head="" if audience.is_players else head.hash.hex(),
        for_players=audience.is_players,
        board=audience.board(head.number, head.state, head.conflicts),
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
