"""Between fights: who is tended, who rests and who goes on into a new file."""

import pytest
from msgspec.structs import replace

from fightlog import Fight
from tests.support import duel, play, refused, submit, who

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


def patients(*lines):
    return {each.name: each for each in play(BAND, *lines).screen().view().camp.patients}


def test_the_camp_lists_the_collapsed_and_the_merely_hurt_with_those_in_danger_first():
    found = patients("damage Ada 5; damage Hob 60; end")
    assert [(each.name, each.lost, each.is_collapsed) for each in found.values()] == [
        ("Hob", 60, True),
        ("Ada", 5, False),
    ]


def test_first_aid_is_not_offered_on_a_sealed_injury_nor_once_everyone_has_tried():
    tried = "Ada: aid Hob injury=2 roll=9; Hob: aid Hob injury=2 roll=39"
    found = patients("end; injure Hob 5; heal Hob 1 magic; injure Hob 5; injure Hob 5", tried)
    assert found["Hob"].medics == ["", "", "Ada"]


def test_a_dead_hero_is_in_the_camp_only_with_fate_to_spend():
    found = patients("option death=hits; edit Ada fate=1; damage Ada,Hob 500; end")
    assert [(each.name, each.may_spend_fate) for each in found.values()] == [("Ada", True)]


PREPARED = """add Ada side=heroes hp=60; add Imp count=2 side=foes hp=9 encounter=ford
add Orc side=foes hp=9 encounter=ford; add Imp side=foes hp=9 encounter=wood"""


def waiting(fight):
    encounters = fight.screen().view().muster.encounters
    return [(each.name, *kind.names) for each in encounters for kind in each.kinds if not kind.has_come]


def test_a_kind_waits_until_it_has_been_brought_on_from_its_own_encounter():
    fight = play(PREPARED, "bring ford Imp; start")
    assert waiting(fight) == [("ford", "Orc"), ("wood", "Imp")]
    assert waiting(play("bring wood", fight=fight)) == [("ford", "Orc")]
    assert waiting(play("undo; revise ford as=weir", fight=fight)) == [("weir", "Orc"), ("wood", "Imp")]


def test_an_encounter_that_was_fought_long_ago_does_not_wait():
    fight = play(PREPARED, "start encounter=ford; end retire; start; end; start; end; start")
    assert waiting(fight) == [("wood", "Imp")]


def test_the_old_foes_are_those_who_were_there_when_the_last_fight_ended():
    fight = play(BAND, "end; add Imp side=foes hp=9; rename Orc Grub")
    assert fight.screen().view().muster.old_foes == ["Grub"]


def test_a_renamed_encounter_keeps_its_place_its_kinds_and_its_field():
    fight = play(PREPARED, "field doorway encounter=ford")
    before = fight.screen().view().muster.encounters
    after = play('revise ford as="The weir"', fight=fight).screen().view().muster.encounters
    assert after == [replace(before[0], name="The weir"), before[1]]
    assert fight.audit().ok


def test_a_prepared_kind_can_be_renamed():
    assert waiting(play(PREPARED, "revise ford Orc as=Ogre count=2"))[1] == ("ford", "Ogre1", "Ogre2")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("revise ford as=Wood", "encounter-taken"),
        ("revise ford Orc as=imp", "already-prepared"),
        ("revise ford hp=5", "which-kind"),
    ],
)
def test_a_new_name_never_merges_two_encounters_or_kinds(line, code):
    refused(play(PREPARED), line, code)


@pytest.mark.parametrize("correction", ["fix 3 name=Ogre", "fix 5 as=mill"])
def test_a_correction_follows_an_encounter_through_its_renaming(correction):
    fight = play(PREPARED, "revise ford as=weir; start encounter=weir", correction)
    status = fight.status()
    assert ([each.name for each in status.combatants], status.conflicts) == (
        ["Ada", "Imp1", "Imp2", "Orc"],
        [],
    )
    assert fight.audit().ok
