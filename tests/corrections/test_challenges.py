"""Disputes on the record."""

import pytest

from fightlog import Fight
from tests.support import duel, has, lost, play, refused, respond, submit


def challenged(*parts, change="shield"):
    """Entry 5 hits Bob for 30, and entry 6 challenges it."""
    return duel("attack Bob roll=80", f'Bob: challenge 5 {change} reason="It was up"', *parts, b="shield=20")


def open_ones(fight):
    return [(each.entry, each.against) for each in fight.status().challenges]


def test_a_challenge_changes_nothing_and_is_listed_until_it_is_ruled_on():
    fight = challenged()
    assert (lost(fight), open_ones(fight)) == (30, [(6, 5)])
    assert "`uphold 6` or `overrule 6`" in " ".join(fight.do("status").text.split())


def test_upholding_makes_the_correction_and_one_undo_takes_back_both():
    fight = challenged()
    assert "130, hit for 30" in fight.do("uphold 6").text
    assert (lost(fight), open_ones(fight)) == (10, [])
    fight.do("undo")
    assert (lost(fight), open_ones(fight), fight.audit().ok) == (30, [(6, 5)], True)


@pytest.mark.parametrize("ruling", ['overrule 6 reason="Too late"', "uphold 6 unchanged"])
def test_a_challenge_can_be_closed_with_no_change_and_is_ruled_on_only_once(ruling):
    fight = challenged(ruling)
    assert (lost(fight), open_ones(fight)) == (30, [])
    for again in ("uphold 6", "overrule 6"):
        refused(fight, again, "already-ruled")


@pytest.mark.parametrize(
    ("change", "meanwhile", "loses"),
    [
        ("", "", 30),
        ("shield", "fix 5 roll=90", 20),
        ("shield", "fix 5 shield", 10),
        ("roll=60 mod=-5", "", 5),
        ('attack "Bob" roll=51', "", 1),
    ],
)
def test_the_change_is_written_as_for_fix_and_applies_to_the_entry_as_it_then_stands(
    change, meanwhile, loses
):
    assert lost(challenged(meanwhile, "uphold 6", change=change)) == loses


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("challenge 99", "no entry 99"),
        ("challenge 5 sheild", "shield"),
        ("challenge", "needs its entry"),
        (f'challenge 5 reason="{"x" * 301}"', "at most 300"),
        ("uphold 5", "not-a-challenge"),
        ("insert 5 uphold 6", "not-a-challenge"),
    ],
)
def test_a_challenge_or_a_ruling_that_makes_no_sense_is_refused(line, cause):
    refused(challenged(), line, cause)


def test_a_change_that_the_rules_refuse_leaves_the_challenge_open_and_says_what_to_do():
    fight = challenged(change="pool=50")
    refused(fight, "uphold 6", "(?s)0 pool.*uphold 6 unchanged")
    assert "0 pool" in fight.screen().hearing(6).why_not


def test_nobody_has_more_than_three_challenges_open():
    fight = challenged("Bob: challenge 4; Bob: challenge 3; Ann: challenge 3")
    refused(fight, "Bob: challenge 2", "3 challenges open")
    assert play("overrule 6", fight=fight).do("Bob: challenge 2").written


def test_the_prompt_shows_what_upholding_would_change_before_it_does():
    fight = challenged()
    question = submit(fight, "uphold 6")
    assert ("170/200 hp" in question.text, lost(fight)) == (True, 30)
    respond(fight, question, "y")
    assert lost(fight) == 10


@pytest.mark.parametrize(
    ("ruling", "told"),
    [("", "It is still open."), ("uphold 6", "Upheld."), ('overrule 6 reason="No"', "Overruled: “No”")],
)
def test_the_replay_the_audit_and_the_report_show_each_with_its_ruling(ruling, told):
    fight = challenged("end; start", ruling)
    text = f"Bob challenges entry 5, asking for `shield`: “It was up” {told}"
    assert [each.text for each in fight.history().playback(entry=5).playback.challenges] == [text]
    assert [each.text for each in fight.audit().doubts if each.kind == "challenge"] == [text]
    assert text.replace("`", "") in "".join(fight.export("html"))


def test_the_audit_remembers_a_challenge_that_was_undone():
    assert "It was undone" in challenged("undo").audit().doubts[-1].text


def test_the_players_are_told_of_their_own_challenges_with_no_entrys_number():
    fight = challenged('Ann: challenge 5 mod=+1 reason="Uphill"; overrule 7')
    *_, (challenge,), (ruling,) = (each.lines for each in fight.log(players=True))
    assert (has(challenge, "Ann", "challenges", "Uphill"), has(ruling, "overrules", "Ann")) == (True, True)
    assert not any(map(str.isdigit, challenge + ruling))  # neither the GM's entry nor the change
    assert "It was up" not in "".join(fight.export("html", players=True))


def test_a_script_numbers_its_challenges_afresh_and_does_not_correct_twice():
    fight = duel("note slip; undo; attack Bob roll=80; Bob: challenge 7 mod=-5; uphold 8; challenge 7")
    again = play("".join(fight.export("script")).replace(";", ","), fight=Fight.in_memory())
    assert (lost(again), open_ones(again), again.head().number) == (25, [(8, 5)], 8)


def test_upholding_never_puts_a_dropped_entry_back():
    refused(challenged("drop 5"), "uphold 6", "has been dropped")
