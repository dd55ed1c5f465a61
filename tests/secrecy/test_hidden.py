import csv
import io
import re

import pytest

from fightlog.web.views import players_view
from tests.secrecy.outputs import account, assert_same, everything
from tests.support import has, play

TABLE = (
    "option criticals=manual gritty=on; add Ann side=heroes hp=200 ob=50 db=0;"
    "add Bob side=heroes hp=200 db=0; add Grub side=foes hp=100 ob=50 db=0"
)
LURKER = "add Lurker side=foes hp=50 ob=50 db=0 hidden"


def same(one, other):
    assert_same(everything(one), everything(other))


def heading(fight):
    return players_view(fight).heading


def test_a_name_that_contains_a_hidden_one_is_left_whole():
    fight = play('add Orc side=foes hp=40 hidden; add "Orc Chief" side=foes hp=60; start "Orc Chief"')
    assert account(fight) == ["Orc Chief appears.", "The fight begins. Round 1. Orc Chief's turn."]


@pytest.mark.parametrize(("order", "passes_before"), [("Ann Lurker Bob Grub", 0), ("Ann Bob Grub Lurker", 2)])
def test_a_hidden_turn_shows_nothing_until_the_turn_reaches_someone_in_sight(order, passes_before):
    wounds = "bleed Bob 3; effect Ann penalty:10:1; effect Grub penalty:10:1" + "; next" * passes_before
    plain = play(TABLE, "start Ann Bob Grub", wounds)
    secret = play(TABLE, LURKER, f"start {order}", wounds, "next; move run")
    assert secret.status().active == "Lurker"
    same(plain, secret)
    same(play("next", fight=plain), play("next", fight=secret))


def test_a_fight_that_opens_with_a_hidden_turn_begins_for_the_players_after_it():
    secret = play(TABLE, LURKER, "start Lurker Ann Bob Grub")
    same(play(TABLE), secret)
    same(play(TABLE, "start Ann Bob Grub"), play("next", fight=secret))


def test_a_hidden_turn_stays_unseen_however_many_entries_it_takes():
    plain = play(TABLE, "start Ann Bob Grub; bleed Ann 2; next; next")
    secret = play(
        TABLE, LURKER, "start Ann Bob Grub Lurker; bleed Ann 2; next; next; next", *["note hush"] * 300
    )
    same(plain, secret)
    same(play("next", fight=plain), play("next", fight=secret))


def test_the_board_at_an_earlier_entry_is_the_one_that_they_were_shown_then():
    fight = play(TABLE, LURKER, "start Ann Lurker Bob; next")
    then, entry = fight.players_status(), fight.head().number
    assert then.active == "Ann"
    assert play("next; next", fight=fight).players_status(entry) == then


def test_a_public_note_in_a_hidden_turn_leaves_the_turn_where_it_seemed_to_be():
    plain = play(TABLE, "start Ann Bob Grub; note thunder public")
    secret = play(TABLE, LURKER, "start Ann Lurker Bob Grub; next; note thunder public")
    same(plain, secret)
    same(play("next", fight=plain), play("next", fight=secret))


def test_an_attack_from_hiding_is_told_at_once_and_after_what_was_held_back():
    fight = play(TABLE, LURKER, "start Lurker Ann; attack Bob roll=55")
    assert account(fight)[-2:] == [
        "The fight begins. Round 1.",
        "Someone unseen attacks Bob. Hit for 5. Bob 200 → 195.",
    ]
    assert (heading(fight), fight.players_status().combatants[1].hp) == ("Round 1: Ann's turn", 195)


def test_a_penalty_from_hiding_is_not_counted_from_the_turn_that_the_heading_names():
    fight = play(TABLE, LURKER, "start Ann Lurker; next; attack Ann roll=70 effect=penalty:10:2")
    assert has(account(fight)[-1], "Ann", "reeling", "−10", "2 turns")


def test_a_hidden_turn_does_not_show_at_the_end_of_the_turn_of_the_last_in_sight_who_is_dying():
    fallen = "add Ann side=heroes hp=9; effect Ann penalty:10:3"
    same(
        play(fallen, "start Ann; damage Ann 30"),
        play(fallen, LURKER, "start Ann Lurker; damage Ann 30; next"),
    )


def test_nothing_is_held_back_from_the_next_round_once_nobody_in_sight_is_left_to_take_a_turn():
    dying = "add Ann side=heroes hp=9; effect Ann dies:1"
    same(play(dying, "start Ann; next"), play(dying, LURKER, "start Ann Lurker; next; next"))


def test_a_hidden_stalker_is_not_given_away_by_its_victims_spot_test():
    sneak = "Lurker: sneak Ann roll=90 roll.spot=10 force"
    same(play(TABLE, "start Ann"), play(TABLE, LURKER, "start Ann", sneak))


def test_what_passes_between_a_foe_and_the_hidden_is_not_told():
    secret = play(TABLE, LURKER, "start Grub; grapple Lurker total=150; release")
    same(play(TABLE, "start Grub"), secret)


def test_a_readied_action_does_not_say_whose_turn_it_interrupts():
    fight = play(TABLE, LURKER, "start Ann Lurker; ready noise; next; Ann: interrupt move")
    assert has(account(fight)[-1], "Ann", "readied")
    assert "unseen" not in str(everything(fight))


def test_a_hidden_holder_is_someone_unseen_in_the_account_and_on_the_board():
    fight = play(TABLE, LURKER, "start Lurker; grapple Ann total=150")
    assert account(fight)[-1] == "Someone unseen attacks Ann. Hit. Someone unseen holds Ann."
    assert fight.players_status().combatants[0].conditions == ["held by someone unseen"]


def test_an_attack_on_the_hidden_has_no_result_in_the_statistics_either():
    same(*(play(TABLE, LURKER, f"start Ann; attack Lurker roll={roll}") for roll in (10, 90)))


def test_their_passages_are_numbered_from_one_with_no_gaps():
    fight = play(LURKER, "note hush; add Ann side=heroes hp=9; note hush; note hello public; add Grub hp=9")
    theirs = everything(fight)
    assert re.findall(r"\*\*p(\d+)\*\*", theirs["markdown"]) == ["1", "2", "3"]
    assert re.findall(r'class="entry">p(\d+)', theirs["html"]) == ["1", "2", "3"]
    assert [row[0] for row in csv.reader(io.StringIO(theirs["csv"]))][1:] == ["1", "2", "3"]
    assert "entry" not in theirs["status"]
    assert fight.players_status().entry == 3


def test_hiding_someone_leaves_an_earlier_fight_as_the_players_saw_it():
    fight = play(TABLE, "start Ann Grub; attack Grub roll=80; next; attack Ann roll=70; end")
    before = account(fight)
    play("edit Grub hidden; edit Ann hidden; damage Ann 77", fight=fight)
    *earlier, grub, ann = account(fight)
    assert (earlier, has(grub, "Grub", "sight"), ann) == (before, True, grub.replace("Grub", "Ann"))
    assert [who.name for who in fight.players_status().combatants] == ["Bob"]
    assert has(everything(fight)["html"], "Ann", "ends", 190, 200)


def test_someone_who_vanishes_in_their_own_turn_does_not_hand_it_back():
    assert heading(play(TABLE, "start Ann Grub; next; edit Grub hidden")) == "Round 1"


def test_revealing_someone_tells_nothing_of_what_it_did_while_hidden():
    hidden_past = "start Ann Lurker; next; wield mace; damage Lurker 5; next; end; edit Lurker hidden=off"
    fight = play(TABLE, LURKER, hidden_past)
    assert [line for line in account(fight) if "Lurker" in line] == ["Lurker appears."]


def test_a_foe_who_joins_the_party_brings_no_earlier_figures():
    turncoat = "start Grub; attack Ann roll={}; damage Grub {}; heal Grub 9; end; edit Grub side=heroes"
    one, other = (play(TABLE, turncoat.format(*figures)) for figures in ((10, 3), (20, 8)))
    assert one.players_status().combatants[2].hp == 100
    same(one, other)


def test_a_correction_that_hides_someone_takes_it_out_of_the_whole_account():
    same(play(TABLE), play(TABLE, "add Lurker hp=50; damage Lurker 30; fix 5 hidden"))


@pytest.mark.parametrize("correction", ["fix 4 hp=101", f"insert 5 {LURKER}", "insert 6 damage Grub 1"])
def test_a_correction_of_secrets_marks_nothing(correction):
    fight = "start Ann Grub Bob; attack Grub roll=60; next; next; next; attack Grub roll=55"
    same(play(TABLE, fight), play(TABLE, fight, correction))


def test_dropping_someone_hidden_marks_nothing():
    secret = play(TABLE, LURKER, "start Ann Bob Grub; next; next; next; next; drop 5")
    same(play(TABLE, "start Ann Bob Grub; next; next; next"), secret)


def test_a_correction_that_the_players_can_see_is_marked_on_their_page_too():
    fight = play(TABLE, "start Ann; attack Grub roll=60; fix 6 roll=10")
    assert account(fight)[-1] == "Ann attacks Grub, rolling 10. Miss. *Corrected.*"
    assert "Corrected." in str(players_view(fight).passages)


def test_a_corrected_name_neither_marks_a_passage_nor_hides_that_it_was_corrected():
    fight = play(TABLE, "add Spy hidden hp=50; start Ann; attack Grub roll=10")
    entry = fight.status().entry
    assert "Corrected." not in account(play(f"fix {entry - 3} name=Nob", fight=fight))[-1]
    assert account(play(f"fix {entry} Spy", fight=fight))[-1] == "Ann attacks someone unseen. *Corrected.*"
