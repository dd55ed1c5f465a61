"""Who joins, the order that is played, and the rounds that are counted."""

import pytest

from tests.support import duel, play, who

SHEET = "hp=50 ws=40 bs=50 ag=40 brawling=35"  # melee 40, ranged 50 + 10, brawling 35


@pytest.mark.parametrize(
    ("setting", "weapon", "ob", "other"),
    [
        ("", "sword", 40, "ranged 60"),
        ("", "unarmed", 35, "ranged 60"),
        ("", "crossbow", 90, "melee 40"),
        ("option ranged-ob=weapon", "crossbow", 80, "melee 40"),
        ("weapon sword bonus=5", "sword", 45, "ranged 60"),
        ("option gritty=on", "handgun", 80, "melee 40"),
    ],
)
def test_add_prints_the_ob_of_the_weapon_in_hand(setting, weapon, ob, other):
    fight, told = play(setting), f"OB {ob} ({other})"
    reply = fight.do(f"add Pim {SHEET} weapon={weapon}")
    assert who(fight, "Pim").ob == ob
    assert told in reply.text
    fight.do("edit Pim weapon=maul")
    assert told in list(fight.log())[-2].lines[0]
    assert told in fight.why(reply.number)
    assert told in fight.do(f"fix {reply.number} hp=60").text


def lagging(*options):
    """Ann leads Bob by 17 to 13, and loses 20 initiative."""
    return play(*options, "add Ann hp=9; add Bob hp=9; start roll.Ann=7,7 roll.Bob=5,5; orient roll=50; next")


def test_the_order_that_is_rolled_after_an_orientation_is_printed_as_it_is_played():
    fight = lagging("option initiative=each-round")
    assert "Order, with initiative lost: Bob, Ann." in fight.do("next roll.Ann=7,7 roll.Bob=5,5").lines
    assert fight.status().order == ["Bob", "Ann"]


def test_a_round_that_an_orientation_reorders_says_so_and_the_next_does_not():
    fight = lagging()
    assert fight.do("next").lines == ["Round 2. Order for this round: Bob, Ann. Bob's turn."]
    assert play("next", fight=fight).do("next").lines == ["Round 3. Ann's turn."]


def test_an_order_that_the_gm_gives_is_printed_as_it_will_be_played():
    fight = play("add Cat hp=9; kill Cat", fight=lagging())
    assert fight.do("order Ann Bob").lines == ["Order for the next round, with initiative lost: Bob, Ann."]
    assert play("next", fight=fight).status().active == "Bob"


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        (10, 90, "Success. The earlier failure stands: Ann has no actions this round."),
        (50, 90, "Success. The earlier loss of 20 initiative stands."),
        (50, 65, "Partial success. The earlier loss of 20 initiative stands."),
        (65, 50, "Ann's initiative is at −20 for the next round."),
        (90, 90, "= 120. Success."),
    ],
)
def test_a_second_orientation_says_what_stands(first, second, told):
    assert duel(f"orient roll={first}").do(f"orient roll={second}").text.endswith(told)


def test_the_end_of_a_fight_is_told_before_what_it_clears():
    assert duel("stun Bob stunned 3").do("end").lines[0].startswith("The fight ends. Bob's stun is cleared.")


def test_rounds_stunned_are_only_those_spent_in_the_fight():
    fight = duel(
        "stun Bob stunned 9; next; next; leave Bob; next; next; end; stun Bob downed 2; start Ann; next"
    )
    fights = fight.history().stats(who="Bob").fights
    assert sum(bob.rounds_stunned for each in fights for bob in each.combatants) == 2


def test_equal_newcomers_are_described_once_and_join_together():
    told = duel().do("add Gob count=3 hp=20 ob=40").text
    assert told.count("20 hit points") == 1
    assert "Gob2 and Gob3 are the same." in told
    assert "Gob1, Gob2 and Gob3 join the order." in told
    assert duel().do("add Rat count=2 hp=2d6").text.count("hit points, OB") == 2


def test_what_is_prepared_is_told_in_words_and_a_ready_field_in_one_sentence():
    fight = duel()
    told = fight.do("add Archer hp=25 ranged-ob=45 weapon=bow hidden encounter=ford").text
    assert "Archer (25 hit points, ranged OB 45, bow, hidden)" in told
    told = fight.do("field bridge encounter=ford").text
    assert (told.count("Prepared for ford: zone"), "and wall (next to bank; cover 30)." in told) == (1, True)


def test_that_pools_go_with_the_fight_goes_without_saying():
    assert duel("parry 20").do("end").lines == ["The fight ends."]
