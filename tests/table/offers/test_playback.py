"""What the replay viewer is given."""

import pytest

from fightlog import Refusal
from projections.board.rows import party_of, rows
from projections.board.status import board
from tests.campaign.scene import campaign as two_fights
from tests.corrections.laws.campaigns import Standing, campaign
from tests.support import BRIDGE, duel, play, refused


def applied(former, change):
    known = former | {row.name: row for row in change.rows}
    return {name: known[name] for name in (former if change.order is None else change.order)}


def boards(track):
    """Each frame, with its board as corrected and as played."""
    now = applied({}, track.before)
    for frame in track.frames:
        now = applied(now, frame.board)
        yield (
            frame,
            list(now.values()),
            list((applied(now, frame.played.board) if frame.played else now).values()),
        )


def rows_of(fight, state):
    return rows(board(fight.rulebook, 0, state), party_of(state))


def chapters(fight):
    found = (
        fight.history().playback(chapter=number).playback for number in range(1, len(fight.fights()) + 2)
    )
    return [each for each in found if each]


@pytest.mark.parametrize("seed", range(12))
def test_each_step_is_in_one_frame_with_the_board_as_it_now_stands_and_as_the_table_saw_it(seed):
    fight = campaign(seed, corrections=2)[0]
    frames = [each for chapter in chapters(fight) for each in boards(chapter.gm)]
    assert [frame.entry for frame, _, _ in frames] == list(Standing.of(fight).steps)
    for (frame, corrected, played), (step, before) in zip(frames, Standing.of(fight).moments(), strict=True):
        assert corrected == rows_of(fight, fight.rulebook.evolve(before.copy(), step.events)), frame.entry
        if not fight._timeline.log.entry(frame.entry).is_history:
            assert played == rows_of(fight, fight._timeline.at(frame.entry).state), frame.entry


@pytest.mark.parametrize("seed", range(6))
def test_the_players_viewpoint_tells_what_their_log_tells_and_no_more(seed):
    fight = campaign(seed)[0]
    frames = [frame for chapter in chapters(fight) for frame in chapter.players.frames]
    assert [frame.lines for frame in frames] == [passage.lines for passage in fight.log(players=True)]
    assert not any(frame.command or frame.played for frame in frames)


def test_as_played_differs_from_the_corrected_step_until_the_correction_was_made():
    frames = play(BRIDGE, "fix 28 shield; next").history().playback().playback.gm.frames
    assert [frame.entry for frame in frames if frame.played] == list(range(28, 36))
    assert ("Hit for 38" in frames[27].played.lines[0], "Hit for 18" in frames[27].lines[0]) == (True, True)


@pytest.mark.parametrize(("entry", "chapter"), [(1, 1), (8, 1), (17, 1), (18, 2), (20, 2)])
def test_an_entry_leads_to_its_own_fight_with_what_prepared_and_followed_it(entry, chapter):
    playback = two_fights().history().playback(entry=entry).playback
    assert (playback.number, entry in [frame.entry for frame in playback.gm.frames]) == (chapter, True)


def test_an_entry_that_was_put_in_leads_to_the_fight_that_it_was_put_into():
    assert two_fights("insert 8 note early").history().playback(entry=21).playback.number == 1


def test_the_exports_name_what_was_dropped_and_the_correction_that_did_it():
    fight = duel("damage Bob 17; drop 5")
    for format in ("html", "markdown"):
        text = "".join(fight.export(format)).replace("<code>", "").partition("<script")[0]
        assert ("damage Bob 17" in text, "Entry 6: drop 5" in text) == (True, True)


@pytest.mark.parametrize(
    ("line", "hit"),
    [
        ("replay 2", 18),
        ("replay", 18),
        ("replay 2 as-played", 38),
        ("replay --round 2 --as-played --fight 1", 38),
        ("replay fight=1 players", 18),
    ],
)
def test_replay_is_a_line_that_writes_nothing(line, hit):
    reply = play(BRIDGE, "fix 28 shield").do(line)
    assert (f"Hit for {hit}." in reply.text, reply.written) == (True, False)


@pytest.mark.parametrize("line", ["replay two", "replay 1 2", "replay fight=", "replay players=on"])
def test_a_replay_line_that_cannot_be_read_gets_an_example(line):
    refused(duel(), line, "For example: replay 2")


def test_a_combatant_may_still_be_called_replay():
    fight = play("add Replay hp=9; add Bob hp=9; start Replay")
    assert fight.do("Replay: parry 5").written
    with pytest.raises(Refusal, match="no round 4"):
        fight.do("replay 4")
