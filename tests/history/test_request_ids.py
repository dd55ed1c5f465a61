"""A request's id counts once, whoever sends it."""

import pytest

from fightlog import Fight, Refusal
from fightlog.commands.request import PROGRAM, PROMPT, SCREEN
from tests.support import duel, lost, play, submit


@pytest.mark.parametrize("sender", [PROGRAM, PROMPT, SCREEN])
def test_it_counts_once_however_many_entries_follow(sender):
    fight = duel()
    first = submit(fight, "damage Bob 5", request="one", sender=sender)
    play(*["note more"] * 600, fight=fight)
    assert (submit(fight, " damage  Bob 5", request="one", sender=sender), lost(fight)) == (first, 5)


def test_it_counts_once_for_a_seat_however_many_entries_follow():
    fight = duel()
    ann = fight.seating().seat(fight.seating().give("Ann")[1])
    first = ann.do("attack Bob roll=70", request="one")
    play(*["note more"] * 600, "next; next", fight=fight)
    assert (ann.do("attack Bob roll=70", request="one").text, lost(fight)) == (first.text, 20)


def test_it_is_known_to_another_program_that_opens_the_file(bridge):
    for _ in range(2):
        with Fight.open(bridge) as fight:
            assert fight.do("damage Nob 1", request='a "quoted" é').number == 36


@pytest.mark.parametrize("line", ["damage Bob 6", "status", "undo"])
def test_the_same_id_with_another_line_is_refused(line):
    fight = duel()
    fight.do("damage Bob 5", request="one")
    with pytest.raises(Refusal) as refused:
        fight.do(line, request="one")
    assert (refused.value.code, lost(fight)) == ("id-reused", 5)


def test_a_seats_id_with_another_line_is_refused_while_it_waits_and_afterwards():
    fight = duel()
    ann = fight.seating().seat(fight.seating().give("Ann")[1])
    assert ann.do("a bo 70 flank", request="one").waiting
    with pytest.raises(Refusal, match="another line"):
        ann.do("parry 5", request="one")
    fight.seating().allow(fight.seating().waiting()[0].id)
    with pytest.raises(Refusal, match="another line"):
        ann.do("parry 5", request="one")
    assert ann.do("a bo 70 flank", request="one").written


def test_an_id_that_was_refused_or_rolled_back_is_still_free():
    fight = duel()
    with pytest.raises(Refusal):
        fight.do("damage Nobody 5", request="one")
    with fight.transaction(dry_run=True):
        for _ in range(2):
            fight.do("damage Bob 50", request="one")
    fight.do("damage Bob 5", request="two")
    assert (fight.do("damage Bob 7", request="one").written, lost(fight)) == (True, 12)


def test_text_that_looks_like_an_id_is_not_one():
    fight = duel()
    fight.do('note "{\\"request\\":\\"one\\"}"')
    assert (fight.do("damage Bob 5", request="one").written, lost(fight)) == (True, 5)


def test_an_id_from_before_lines_were_hashed_is_refused_and_swallows_no_new_line(monkeypatch):
    fight = duel()
    with monkeypatch.context() as earlier:
        earlier.setattr("fightlog.commands.request.Request.line_hash", "")
        fight.do("damage Bob 5", request="1")
    with pytest.raises(Refusal, match="another line"):
        fight.do("damage Bob 7", request="1")


def test_an_id_may_be_any_text():
    fight = duel()
    assert [fight.do("damage Bob 5", request="\ud800").number for _ in range(2)] == [5, 5]
