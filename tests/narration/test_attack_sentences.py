"""An attack is told truly, and cause comes before effect."""

import pytest

from core.engine.dice import engine_face
from events.conditions.effects import Effects
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable, LoadTable
from fightlog.results import Question
from tests.support import duel, events, play, respond, submit, who

GRAZE, GASH, OPENING, KILLS = 10, 30, 60, 90
_ROWS = {
    (1, 25): Effects(hits=1, text="A graze"),
    (26, 50): Effects(hits=4, stuns=(("stunned", 2),), bleed=2, injuries=((10, "arm"),), text="A gash"),
    (51, 75): Effects(bonus=10, text="A feint"),
    (76, 100): Effects(dead=True, text="Through the heart"),
}


def with_a_table(*parts, **sheets):
    fight = duel("option criticals=tables death=hits", *parts, **sheets)
    rows = tuple(
        CriticalRow(each, *faces, effects) for each in SEVERITIES for faces, effects in _ROWS.items()
    )
    fight.apply([LoadTable(CriticalTable("slash", rows))])
    return fight


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_bow_is_loaded_before_the_shot_and_empty_after_it():
    fight = duel("attack Bob roll=10; next; next", a="weapon=bow ranged-ob=30")
    told = fight.do("attack Bob roll=80")
    assert in_order(told.text, "loads the bow", "attacks", "200 → 190")
    assert ("now empty" in told.text, "now empty" in fight.why(told.number)) == (False, True)


def test_a_long_load_is_spoilt_after_the_attack_that_spoils_it():
    fight = duel("attack Bob roll=10; next; next; load; next", a="weapon=heavy-crossbow", options="gritty=on")
    assert in_order(fight.do("attack Ann roll=10").text, "Bob attacks", "Ann has to give up")


def test_a_hold_is_a_hit_with_no_damage_named():
    assert duel(options="gritty=on").do("grapple Bob roll=90").lines[0].endswith("= 120. Hit.")


def test_a_blow_that_armour_stops_is_a_hit_for_0():
    assert "Hit for 0 (5 over 100 −10 light armour)" in duel(b="armour=light").do("attack Bob roll=55").text


def test_a_blow_that_cannot_miss_says_what_its_total_counts_as():
    fight = duel("sneak Bob trusted", options="gritty=on")
    assert "= 60, which counts as 110. Hit for 20" in fight.do("attack Bob roll=10").text


def test_severity_a_cannot_be_read_as_an_article():
    assert "Severity A slash critical." in duel().do("attack Bob roll=60").text


def test_each_critical_comes_after_the_blow_and_before_its_own_effects():
    told = with_a_table(b="hp=100").do(f"attack Bob total=150 crit={GRAZE},{GASH}").text
    assert in_order(
        told, "100 → 0", "collapses", "A graze", "0 → −1", "A gash", "−1 → −5", "arm injury", "bleeds"
    )


def test_a_critical_after_the_one_that_kills_is_not_told_but_why_still_has_its_die():
    fight = with_a_table()
    reply = fight.do(f"attack Bob total=126 crit={KILLS},{GRAZE}")
    assert reply.lines[-2:] == ["E slash critical, rolled 90: Through the heart.", "Bob is dead."]
    assert "rolled 10" in fight.why(reply.number)
    assert "graze" not in fight.why(reply.number)


@pytest.mark.parametrize("setting", ["", "option criticals=manual", "weapon sword critical=heat"])
def test_no_critical_is_told_after_a_blow_that_kills_by_itself(setting):
    reply = with_a_table(setting, b="hp=30").do(f"attack Bob total=126 crit={GASH},{GRAZE}")
    assert reply.lines[1:] == ["Bob 30 → −46, dead."]


def test_a_bonus_from_a_critical_on_the_dead_is_told_with_its_cause():
    reply = with_a_table(b="hp=30").do(f"attack Bob total=126 crit={GRAZE},{OPENING}")
    assert reply.lines[2:] == ["E slash critical, rolled 60.", "Ann's next attack has +10."]


def test_moves_are_offered_after_the_harm_and_only_those_that_are_left():
    told = duel(b="hp=30", options="criticals=choice death=hits").do("attack Bob total=126").text
    assert in_order(told, "dead.", "10 moves to choose: only shed")


def test_no_critical_is_asked_for_once_the_blow_has_killed_and_the_engine_draws_as_ever():
    reply = submit(with_a_table(b="hp=30"), "attack Bob total=126")
    assert reply.written
    assert [each.face for each in events(reply, "critical-scored")] == [
        engine_face("1", n, 100) for n in (1, 2)
    ]


@pytest.mark.parametrize(("first", "asks_again"), [(KILLS, False), (GRAZE, True)])
def test_a_second_critical_is_asked_for_only_if_the_first_did_not_kill(first, asks_again):
    fight = with_a_table()
    outcome = respond(fight, submit(fight, "attack Bob total=126"), str(first))
    assert isinstance(outcome, Question) is asks_again


def test_an_inserted_attack_asks_for_no_critical_on_the_dead_either():
    fight = with_a_table(b="hp=30")
    last = fight.do("note later").number
    assert submit(fight, f"insert {last} attack Bob total=126").kind == "confirm"


def test_a_second_critical_is_asked_for_while_a_second_weapon_may_still_replace_the_first():
    fight = with_a_table("offhand sword; next; next", options="gritty=on")
    question = respond(fight, submit(fight, "attack Bob total=126"), str(KILLS))
    assert (question.slot, question.faces) == ("crit", (KILLS,))


def test_nobody_is_offered_a_resistance_whom_the_same_blow_kills():
    fight = with_a_table()
    assert "resist" not in fight.do(f"attack Bob total=126 crit={GASH},{KILLS}").text
    assert not who(fight, "Bob").stun.may_resist


def test_under_simultaneous_initiative_a_choice_says_what_will_land():
    fight = duel("attack Bob roll=95", options="initiative=simultaneous criticals=choice")
    assert fight.do("choose damage damage hinder").lines == [
        "Bob will take 10 more damage and −10 for a turn at the end of the round."
    ]


def test_under_simultaneous_initiative_a_near_miss_is_not_said_to_land():
    reply = duel(options="initiative=simultaneous").do("attack Bob roll=30")
    assert reply.lines[1:] == ["Bob will be off balance at the end of the round."]


def test_harm_that_waited_for_the_rounds_end_does_not_land_on_the_dead():
    fight = duel("attack Bob roll=60; kill Bob", options="initiative=simultaneous")
    assert fight.do("next").lines[0] == "Ann's attack finds Bob already dead."


def test_a_second_near_miss_does_not_say_that_the_first_is_over():
    fight = play("attack Bob roll=30", fight=duel())
    assert fight.do("attack Bob roll=30 force").lines[-1] == "Bob is off balance: −10 for 1 turn."
