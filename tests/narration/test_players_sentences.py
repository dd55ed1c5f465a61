"""How the players are told of a foe."""

import pytest

from tests.secrecy.outputs import account
from tests.support import duel


def last(*lines, **sheets):
    return account(duel(*lines, **sheets))[-1]


def test_a_critical_on_a_foe_does_not_read_as_a_severity():
    assert last("attack Bob roll=90") == "Ann attacks Bob, rolling 90. Hit. Critical hit."


def test_a_critical_is_told_before_all_that_it_does_to_a_foe():
    # 40 damage is a C critical, and its 39 is: hits:8 must-parry:2 bleed:3 injury:10 at:foot.
    assert last("attack Bob roll=90 crit=39", options="criticals=tables", b="hp=180") == (
        "Ann attacks Bob, rolling 90. Hit. Critical hit: A low sweep chops into the ankle and leaves a chip "
        "of bone on the ground. Bob is injured (foot), is hurt, must parry and is bleeding."
    )


def test_what_a_foe_now_is_makes_one_sentence():
    assert last('effect Bob "hits:160 stunned:1 bleed:2"') == "Bob is gravely wounded, stunned and bleeding."


def test_a_foes_fall_and_rise_are_each_told_once():
    assert account(duel("stun Bob downed 2; end"))[-2:] == [
        "Bob is downed.",
        "The fight ends. Bob is no longer stunned and stands up.",
    ]


def test_no_graze_is_told_of_a_foe_who_dies():
    told = last("attack Bob roll=90 crit=1", options="criticals=tables death=hits", b="hp=15")
    assert told == "Ann attacks Bob, rolling 90. Hit. Critical hit. Bob is dead."


def test_harm_that_a_foe_chooses_for_the_rounds_end_says_whose_it_is():
    told = last("next; attack Ann roll=70; choose damage", options="criticals=choice initiative=simultaneous")
    assert told == "Ann will suffer more at the end of the round."


def test_a_foe_who_dies_is_only_dead():
    assert last("stun Bob stunned 2; bleed Bob 2; kill Bob") == "Bob is dead."


@pytest.mark.parametrize(
    ("points", "told"),
    [
        (10, "Bob receives healing."),
        (30, "Bob receives healing and looks better (still hurt)."),
        (120, "Bob receives healing and looks healthy again."),
    ],
)
def test_healing_a_foe_says_how_much_better_it_looks(points, told):
    assert last(f"damage Bob 120; heal Bob {points}") == told


def test_each_change_of_a_foes_row_is_told():
    fight = duel("stun Bob stunned 1; resist Bob roll=90; bleed Bob 2; clear Bob bleed; leave Bob; join Bob")
    assert account(fight)[-6:] == [
        "Bob is stunned.",
        "Bob fights off the stun.",
        "Bob is bleeding.",
        "Bob stops bleeding.",
        "Bob leaves the fight.",
        "Bob joins the fight.",
    ]
