import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from fightlog import Fight
from fightlog.terminal.prompt import Prompt, status_line
from tests.support import BRIDGE, board, duel, lost, play, who

CTRL_C = "\x03"
# The bridge fight in short forms. What follows a `|` answers a question.
AT_THE_TABLE = """
p 30; a gr 82; stun gr stunned 2|44; n|71; p 20; n; a al 88|20 s; n; a br 90; bleed br 2; n; a sn 60; n
p 30; a gr 45|10; n; a al 23|; n; a al 97|10|41; stun al stunned 1|60; n; a br 31; n; a sn 98|55; n
"""


@pytest.fixture
def type_in(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)

    def typed(fight, keys):
        with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
            keyboard.send_text(keys.replace("\n", ";").replace("|", ";").replace(";", "\r") + "\r\x04")
            Prompt(fight).run()
        return capsys.readouterr().out

    return typed


def test_the_bridge_fight_and_its_dispute_can_be_played_at_the_prompt(type_in):
    fight = Fight.in_memory()
    setting_up = [line for line in BRIDGE.splitlines() if line.startswith(("option", "add", "start"))]
    shown = type_in(fight, ";".join(setting_up) + AT_THE_TABLE + "fix 28 shield|y")
    assert "138, hit for 38, B critical → 118, hit for 18, A critical" in shown
    assert board(fight) == board(play(BRIDGE, "fix 28 shield"))
    assert fight.status().entry == 36


@pytest.mark.parametrize(("answer", "typed"), [("7", (7,)), ("", ())])
def test_it_asks_for_the_criticals_roll_and_enter_lets_the_engine_roll(type_in, answer, typed):
    fight = duel(options="criticals=tables")
    type_in(fight, f"a b 65|{answer}|n")
    critical = fight._timeline.log.entry(6).dice[1]
    assert (len(critical.faces), critical.faces[: critical.typed]) == (1, typed)


def test_the_defence_is_asked_for_before_the_engine_rolls_and_ctrl_c_abandons_the_line(type_in):
    fight = duel(b="shield=20")
    assert "attacks" not in type_in(fight, f"a b|{CTRL_C}")
    assert fight.status().entry == 4


def test_a_correction_is_made_only_if_it_is_agreed_to(type_in):
    fight = duel("attack Bob roll=70")
    assert "hit for 20" in type_in(fight, "fix 5 roll=10|n")
    assert lost(fight) == 20


def test_a_bad_answer_is_asked_again_and_an_offer_can_be_left_open(type_in):
    fight = duel()
    assert "not a face" in type_in(fight, "a b 97|x|3|stun bob|n")
    assert (lost(fight), who(fight, "Bob").stun.may_resist) == (50, True)


def test_the_status_line_has_the_round_who_is_active_and_what_they_have_left():
    assert status_line(duel("move walk; parry 10").status()).startswith(
        "Round 1: Ann's turn · 200/200 hp · activity 75 · OB 50 · pool 10"
    )


# Each of these is one input, with nothing asked afterwards.
EVENING = """option criticals=manual partial=none seed=1; weapon blast attack=spell critical=crush
add Ann side=heroes hp=200 db=0 skill.magick=60; add Bob side=heroes hp=200 ob=50 db=0
add Goblin count=12 side=goblins hp=20 ob=40 db=0; start Ann goblins Bob"""
FOUR = "Goblin1,Goblin2,Goblin3,Goblin4"


def goblins(fight):
    return fight.status().combatants[2:]


def test_a_blessing_is_one_line_and_ends_by_itself(type_in):
    fight = play(EVENING, "leave goblins")
    type_in(fight, "mark Bob Blessed ob=+10 rounds=1")
    assert who(fight, "Bob").ob == 60
    type_in(fight, "n; n")
    assert who(fight, "Bob").ob == 50


def test_a_poison_is_one_line_and_works_by_itself(type_in):
    fight = play(EVENING, "leave goblins")
    type_in(fight, "mark Bob Poisoned hp=-3 rounds=2" + "; n" * 8)
    assert lost(fight) == 6


def test_a_blast_on_four_foes_is_one_line_even_with_criticals(type_in):
    fight = play(EVENING, "option criticals=tables; edit goblins hp=900")
    assert type_in(fight, f"a {FOUR} area with=blast 55").count("Hit for 15") == 4
    assert [each.hp < 900 for each in goblins(fight)] == [True] * 4 + [False] * 8


def test_a_mobs_whole_turn_is_one_line(type_in):
    fight = play(EVENING, "next")
    type_in(fight, "goblins: a heroes 65")
    assert (lost(fight, "Ann"), lost(fight), fight.status().active) == (30, 30, "Bob")


def test_a_mobs_morale_and_its_flight_are_one_line_each(type_in):
    fight = play(EVENING)
    assert type_in(fight, "goblins: check cool vs=75 roll=40; leave goblins").count("Failure") == 12
    assert all(each.left for each in goblins(fight))


def test_no_input_is_needed_for_a_fallen_foe(type_in):
    fight = play(EVENING, "damage goblins 20")
    assert "resist" not in type_in(fight, "n; n").partition("Bob's turn")[0].rpartition("All is saved")[2]
    assert (fight.status().round, fight.status().active) == (2, "Ann")


def test_a_command_typed_at_a_question_is_kept_for_the_next_prompt(type_in):
    fight = duel(options="criticals=tables")
    shown = type_in(fight, "a b 65|damage Ann 7|status|7|")
    assert "not a face" not in shown
    assert (fight.history().command_of(6), lost(fight, "Ann")) == ("Ann: attack Bob roll=65 crit=7", 7)
