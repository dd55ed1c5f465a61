"""What docs/interface.md promises of the Python interface."""

import pickle
import threading

import msgspec
import pytest

from core.rulebook import STANDARD
from events.history import HISTORY_EVENTS
from fightlog import Fight, Refusal, events
from tests.simulation.gm import RandomGM
from tests.support import BRIDGE, duel, play

SECRETS = "add Lurker side=foes hp=77 hidden after=Ann; note ambush"


def test_a_replys_text_for_the_players_leaves_out_the_hidden_and_a_foes_figures_even_after_closing():
    with duel(SECRETS) as fight:
        lines = ("attack Bob roll=55", "damage Lurker 3", "status", "next", "move walk", "next")
        replies = list(map(fight.do, lines))
    told = ["Ann attacks Bob, rolling 55. Hit.", "", "", "", "", "Bob's turn."]
    assert [each.players_text for each in replies] == told


def test_the_players_are_told_of_an_undo_only_if_their_board_changes():
    fight = duel("damage Ann 5", SECRETS)
    assert fight.do("undo 2").players_text == ""
    assert (
        fight.do("undo").players_text
        == "The GM has taken back or corrected something.\nAnn: 200/200, healthy."
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_replies_to_the_players_add_up_to_their_log_line_by_line_or_from_a_script(seed):
    gm, fight = RandomGM(seed, modules=True, more="9 edit {name} hidden"), Fight.in_memory()
    lines, replies = [gm.opening], fight.run(gm.opening)
    for _ in range(150):
        if (line := gm.line(fight)).split()[0] == "uphold":  # a correction, which rewrites their log
            continue
        try:
            replies.append(fight.do(line))
        except Refusal:
            continue
        lines.append(line)
    expected = [line for each in fight.log(players=True) for line in each.lines]
    for some in (replies, Fight.in_memory().run("\n".join(lines))):
        assert [line for reply in some for line in reply.players_text.splitlines()] == expected


def test_a_reply_can_still_be_compared_encoded_and_pickled():
    reply = duel().do("parry 5")
    assert (reply, pickle.loads(pickle.dumps(reply))) == (duel().do("parry 5"), reply)
    assert "teller" not in msgspec.to_builtins(reply)


@pytest.mark.parametrize(
    ("line", "how", "code"),
    [("Bob: attack Ann", {}, "others-turn"), ("frobnicate", {}, "refused"), ("next", {"seen": 1}, "stale")],
)
def test_a_refusal_has_a_code(line, how, code):
    with pytest.raises(Refusal) as refused:
        duel().do(line, **how)
    assert refused.value.code == code


def test_every_event_type_is_public():
    assert {*STANDARD.folds, *HISTORY_EVENTS} <= {getattr(events, name) for name in events.__all__}


@pytest.mark.parametrize("players", [False, True])
def test_the_log_since_a_number_is_the_later_part_of_the_whole(players):
    fight = play(BRIDGE, "insert 9 note early public; fix 28 shield; next; undo; next")
    whole = list(fight.log(players=players))
    for since in range(45):
        assert list(fight.log(since, players=players)) == [each for each in whole if each.entry > since]


def test_following_gives_each_entry_as_another_program_writes_it_undos_included(bridge):
    def write():
        with Fight.open(bridge) as other:
            other.do("damage Nob 1")
            other.do("undo")

    with Fight.open(bridge) as fight:
        followed = fight.follow(34, timeout=20)
        assert next(followed).entry == 35
        (writer := threading.Thread(target=write)).start()
        assert [next(followed).command for _ in range(2)] == ["damage Nob 1", "undo"]
        writer.join()
        assert list(fight.follow(timeout=0)) == []


def test_following_as_the_players_skips_secrets_and_goes_back_to_what_has_changed():
    fight = duel()
    news = fight.history().news(players=True)

    def after(lines):
        play(lines, fight=fight)
        return [(each.entry, *each.lines, *each.notes) for each in news()]

    assert after(SECRETS) == []
    assert after("damage Ann 5") == [(4, "Ann 200 → 195.")]
    assert after("fix 7 6") == [(4, "Ann 200 → 194.", "Corrected.")]
    assert after("drop 7") == [(4, "Taken back.")]


@pytest.mark.parametrize("seed", range(6))
def test_the_players_log_that_is_kept_up_to_date_is_the_one_that_is_read_afresh(seed):
    gm, fight = RandomGM(seed, more="9 edit {name} hidden"), Fight.in_memory()
    fight.run(gm.opening)
    for step in range(160):
        try:
            fight.do(gm.history_line(fight) if step % 4 == 3 else gm.line(fight))
        except Refusal:
            continue
        assert list(fight.log(1, players=True)) == list(fight.log(players=True))[1:]
