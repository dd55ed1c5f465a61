"""Ann has OB 50, so a roll of 95 hits Bob for 45, which earns a C critical."""

import pytest

from tests.support import duel, events, lost, play, who


def severities(reply):
    return [each.severity for each in events(reply, "critical-scored")]


@pytest.mark.parametrize(
    ("ward", "earned"), [(5, ["C"]), (6, ["B"]), (35, ["A"]), (36, []), (45, []), (99, [])]
)
def test_a_critical_goes_by_what_gets_through(ward, earned):
    assert severities(duel(f"mark Bob Charm ward={ward}").do("attack Bob roll=95")) == earned


def test_several_wards_add_up_and_a_mighty_blow_is_no_exception():
    fight = duel("mark Bob Charm ward=50; mark Bob Amulet ward=20 secret")
    assert severities(fight.do("attack Bob total=130")) == ["A", "A"]


def test_a_face_typed_for_the_critical_does_no_harm_once_a_correction_brings_a_ward():
    fight = duel("option criticals=tables; attack Bob roll=95 crit=90; insert 6 mark Bob Charm ward=99")
    assert (lost(fight), who(fight, "Bob").injuries, fight.status().conflicts) == (0, [], [])


def test_armour_is_not_blamed_for_a_critical_that_a_ward_would_have_stopped():
    fight = duel("mark Bob Charm ward=99; attack Bob roll=65", b="armour=light")
    assert "cancelled" not in fight.why(6)


def test_blows_that_have_yet_to_land_use_the_ward_up_first():
    fight = duel("mark Bob Charm ward=65", options="initiative=simultaneous")
    assert [severities(fight.do("attack Bob roll=95 force")) for _ in range(3)] == [[], ["B"], ["C"]]


def test_the_odds_of_a_critical_and_of_a_drop_are_those_of_a_blow_that_much_weaker():
    warded, armoured = (
        duel("option criticals=tables", how, b="hp=40").odds("attack Bob")
        for how in ("mark Bob Charm ward=20", "edit Bob armour=medium")
    )
    assert (warded.criticals, warded.drop) == (
        pytest.approx(armoured.criticals),
        pytest.approx(armoured.drop),
    )


@pytest.mark.parametrize(("charm", "hp"), [("ward=2 hp=5", 43), ("ward=2 hp=-5", 43), ("ward=10 hp=-5", 46)])
def test_a_mark_whose_ward_has_just_been_used_up_gives_and_takes_no_more(charm, hp):
    fight = duel(f"mark Bob Poison hp=-9; mark Bob Charm {charm}", b="hp=50")
    assert who(play("next", fight=fight), "Bob").hp == hp
