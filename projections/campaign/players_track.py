"""The replay from the players' side, made only of their own moments."""

from collections.abc import Iterable

from core.engine.state import State
from events.base import Command
from events.entry import Step
from projections.board.labels import heading
from projections.board.rows import rows
from projections.campaign.for_players import explain_moment
from projections.campaign.labels import chapter_name
from projections.passages import Audience, Moment, without_bygones
from projections.playback import Frame, Track, change, working_of


def players_track(players: Audience, number: int, before: State | None, moments: Iterable[Moment]) -> Track:
    """Of their own moments. Without `before`, the board begins empty."""
    former = rows(players.board(Moment(Step(0, 0, Command()), before, 0, 0))) if before else []
    start, frames, title = change("", "", former), [], None
    for moment in moments:
        board = players.board(moment._replace(state=without_bygones(moment.state)))
        passage, now = players.passage(moment), rows(board)
        title = moment.state.title if moment.state.round else title
        frames.append(
            Frame(
                moment.step.number,
                moment.chapter,
                moment.round,
                passage.lines,
                change(heading(board), board.active, now, former),
                passage.notes,
                working=working_of(explain_moment(players, moment))[:-1],  # the last only repeats the lines
                gist=players.gist(moment, passage.lines),
            )
        )
        former = now
    return Track(chapter_name(number, title), start, frames)
