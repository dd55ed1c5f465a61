"""Between fights: who is tended, who rests and who goes on into a new file."""

import pytest

from fightlog import Fight
from tests.support import duel, play, submit, who

BAND = """add Ada side=heroes hp=60 ob=70 medicine=60; add Hob side=allies hp=60 medicine=50
add Orc side=foes hp=60; start Ada Orc Hob"""


def carried(cli, *lines):
    with Fight.open("a.fight") as fight:
        play(BAND, *lines, fight=fight)
    cli("carry", "a.fight", "b.fight")
    with Fight.open("b.fight") as fight:
        return fight.status().combatants


@pytest.mark.parametrize("then", ["end retire", "leave Hob; end; start; end"])
def test_the_camp_tends_allies_and_no_foe(then):
    camp = play(BAND, "bleed Hob 2; bleed Orc 2", then).screen().view().camp
    assert [each.name for each in camp.patients] == ["Hob"]


@pytest.mark.parametrize(("mark", "medic"), [("Odd", "Ada"), ("Fever rolls=-20 days=2", "Hob")])
def test_the_best_medic_is_chosen_with_marks_and_penalties(mark, medic):
    assert play(BAND, f"mark Ada {mark}; end").screen().view().camp.medic == medic


def test_allies_are_carried_with_the_party(cli):
    assert [each.name for each in carried(cli, "end")] == ["Ada", "Hob"]


def test_a_swordsman_carried_with_a_bow_in_hand_shoots_as_he_did(cli):
    assert carried(cli, "wield bow; end")[0].ob == 30


@pytest.mark.parametrize(("name", "is_asked"), [("Hob", True), ("Orc", False)])
def test_a_rest_asks_about_a_dying_friend_and_not_about_a_foe_left_to_die(name, is_asked):
    outcome = submit(play(BAND, f"damage {name} 121; end"), "rest days=1")
    assert (getattr(outcome, "kind", "") == "confirm") is is_asked


def test_an_edit_that_would_leave_someone_dying_is_asked_about_first():
    assert submit(duel("damage Bob 300"), "edit Bob hp=100").text.startswith("Bob would die")


def test_no_readied_action_is_brought_up_for_someone_who_has_collapsed():
    fight = duel('ready "x"; next')
    assert [each.kind for each in fight.screen().view().chances] == ["readied"]
    assert play("damage Ann 200", fight=fight).screen().view().chances == []


def test_a_copied_encounter_brings_a_spell_that_is_cast_with_the_usual_skill(cli):
    with Fight.open("a.fight") as fight:
        play("weapon hex attack=spell; add Hag hp=9 skill.magick=50 encounter=bog", fight=fight)
    cli("roster", "b.fight", "a.fight")
    with Fight.open("b.fight") as fight:
        play("add Al hp=90 db=0; start Hag Al encounter=bog; attack Al with=hex roll=55", fight=fight)
        assert who(fight, "Al").hp == 85
