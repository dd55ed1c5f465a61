"""The replay's frames hold only what changed, and add up to the boards."""

import pytest
from msgspec.structs import replace

from core.engine.state import State
from core.rulebook import STANDARD
from projections.board.rows import party_of, rows
from projections.board.status import board
from projections.passages import without_bygones
from projections.playback import gms_boards, players_boards
from projections.players.board import players_board
from projections.players.turns import happenings
from tests.campaign.scene import CAMP
from tests.corrections.laws.campaigns import campaign
from tests.support import LONG, duel, play, steps_of


def alike(shown, whole):
    """Of more than eight injuries, a frame has the latest seven and the sum of the rest."""

    def briefly(row, is_whole):
        injuries = [tag for tag in row.tags if tag.kind == "injury"]
        is_summed = len(injuries) > 8 if is_whole else any("older" in tag.text for tag in injuries)
        others = [tag for tag in row.tags if tag.kind != "injury"]
        return replace(row, tags=(*others, *(injuries[-7:] if is_summed else injuries)))

    return [briefly(row, False) for row in shown.values()] == [briefly(row, True) for row in whole]


def applied(shown, change):
    known = shown | {each.name: each for each in change.rows}
    return {name: known[name] for name in (shown if change.order is None else change.order)}


@pytest.mark.parametrize("seed", range(60 if LONG else 4))
def test_the_changes_add_up_to_the_board_at_every_step(seed):
    steps = steps_of(campaign(seed)[0])
    boards, shown, state = gms_boards(STANDARD), {}, State()
    for step in steps:
        shown = applied(shown, boards.next(STANDARD.evolve(state, step.events)))
        assert alike(shown, rows(board(STANDARD, 0, without_bygones(state)), party_of(state)))
    boards, shown = players_boards(STANDARD), {}
    for each in happenings(STANDARD, steps, State()):
        shown = applied(shown, boards.next(each.shown))
        assert alike(shown, rows(players_board(STANDARD, 0, without_bygones(each.shown))))


def test_of_many_injuries_a_sentence_and_a_frame_give_the_sum_and_why_gives_each():
    fight = duel(*["injure Ann 2 at=leg"] * 12, "attack Bob roll=50")
    frame = fight.history().playback().playback.gm.frames[-1]
    assert "50 roll +50 OB −24 for 12 injuries = 76" in frame.lines[0]
    assert ("−24", "for 12 injuries") in [(row.value, row.label) for row in frame.working[0].rows]
    tags = [tag.text for tag in frame.board.rows[0].tags]
    assert tags[:8] == ["5 older injuries −10", *["leg −2"] * 7]
    assert "−24 to rolls" in tags
    assert fight.why(17).count("leg injury") == 12


def test_each_undone_entry_is_in_one_chapter_of_the_replay():
    fight = play("add X hp=1; undo")
    play(
        CAMP,
        "start Ada; next; undo; end; note a; undo; add Orc hp=9; start Ada; next; next; rewind 16",
        fight=fight,
    )
    chapters = (fight.history().playback(chapter=number).playback for number in (1, 2))
    assert [[(each.entry, each.by) for each in chapter.undone] for chapter in chapters] == [
        [(1, 2), (9, 10)],
        [(12, 13), (17, 18)],
    ]
