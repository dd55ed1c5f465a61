import pytest

from fightlog import Fight
from tests.rules.field.scene import SHEET, field, places
from tests.support import has, play, refused, who


def zones(fight):
    return {each.name: each for each in fight.status().zones}


def links(fight):
    return {each.name: each.next for each in fight.status().zones}


def test_a_link_goes_both_ways():
    assert links(play("zone a; zone b next=a; zone c next=a,b")) == {
        "a": ["b", "c"],
        "b": ["a", "c"],
        "c": ["a", "b"],
    }


def test_zone_again_changes_only_what_it_names():
    fight = play("zone a; zone b next=a holds=2 cover=30; zone c; zone B next=c cover=10; zone a unlink=b")
    assert links(fight) == {"a": [], "b": ["c"], "c": ["b"]}
    assert (zones(fight)["b"].holds, zones(fight)["b"].cover) == (2, 10)
    assert zones(play("zone b holds=0", fight=fight))["b"].holds is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("zone cave next=nowhere", "no-zone"),
        ("zone road next=road", "next-to-itself"),
        ("zone cave remove", "no-zone"),
        ("place Ann nowhere", "no-zone"),
        ("place Ann", "nowhere-given"),
        ("add Cy hp=9 zone=nowhere", "no-zone"),
        ("add Cy hp=9 zone=nowhere encounter=ford", "no-zone"),
        ("move to=nowhere", "no-zone"),
        ("move to=b", "more than one zone"),
        ("move to=road", "already-there"),
    ],
)
def test_a_zone_that_is_not_there_or_makes_no_sense_is_refused(line, cause):
    refused(field(), line, cause)


def test_a_file_has_200_zones_at_most_with_those_that_are_prepared():
    fight = play("zone z0 encounter=ford", *(f"zone z{n}" for n in range(1, 200)))
    for line in ("zone more", "zone more encounter=den", "field open encounter=den"):
        refused(fight, line, "too-many-zones")
    assert len(play("zone z1 cover=10; bring ford", fight=fight).status().zones) == 200


def test_placing_a_group_is_one_entry_and_nothing_bars_it():
    fight = field("zone tower holds=1")
    reply = fight.do("place heroes tower")
    assert (reply.entries, places(fight)) == ((), {"Ann": "tower", "Bo": "tower", "Orc": "bridge"})
    assert has(reply.text, "more of a side", 1, "tower")


def test_the_last_word_of_place_is_the_zone_though_it_begins_a_name():
    fight = field("add Wallace hp=9", "place Wallace wall", "place Ann Wallace ke")
    assert (places(fight)["Wallace"], places(fight)["Ann"]) == ("keep", "keep")
    assert places(play(f"fix {fight.head().number} wall", fight=fight))["Ann"] == "wall"


def test_a_zones_name_may_be_any_text():
    fight = field('zone "the <Inn>, upstairs" next=road', 'move to="the <Inn>, upstairs"')
    again = play("".join(fight.export("script")))
    assert places(again)["Ann"] == places(fight)["Ann"] == "the <Inn>, upstairs"


@pytest.mark.parametrize("line", ["end", "field none", "zone road remove", "place Bo off"])
def test_a_combatant_is_taken_off_the_field(line):
    assert places(field(line))["Bo"] is None


def test_the_zones_outlast_the_fight():
    assert len(field("end").status().zones) == 6


def test_a_ready_field_has_a_place_for_the_party_its_allies_fighters_archers_and_lurkers():
    fight = field(f"add Dog side=allies {SHEET}; add Archer {SHEET} weapon=bow; add Snik {SHEET} hidden")
    assert fight.do("field ambush").entries == ()
    assert list(zones(fight)) == ["road", "bend", "trees", "rocks"]
    assert places(fight) == {
        **dict.fromkeys(("Ann", "Bo", "Dog"), "road"),
        "Orc": "bend",
        "Archer": "rocks",
        "Snik": "trees",
    }


CAMP = (
    f"add Ann side=heroes {SHEET}; zone bank encounter=ford party; zone water encounter=ford next=bank rough",
    f"add Eel count=2 {SHEET} encounter=ford zone=water; add Bat {SHEET} encounter=crypt",
    "field doorway encounter=crypt",
)


def test_an_encounter_keeps_its_own_field_until_it_comes_on():
    fight = play(*CAMP)
    assert zones(fight) == {}
    assert has(fight.do("encounters ford").text, "water", "next to bank", "rough")
    fight.do("start encounter=ford")
    assert links(fight) == {"bank": ["water"], "water": ["bank"]}
    assert places(fight) == {"Ann": "bank", "Eel1": "water", "Eel2": "water"}


def test_the_next_encounters_field_takes_the_place_of_the_last_but_not_of_the_gms_own_zones():
    fight = play(*CAMP, "zone camp; start encounter=ford; end retire; start encounter=crypt")
    assert (list(zones(fight)), places(fight)) == (
        ["camp", "hall", "door", "room"],
        {"Ann": "hall", "Bat": "room"},
    )


def test_reinforcements_change_nothing_of_the_field():
    fight = play(*CAMP, "start encounter=ford; zone water cover=10; place Ann water; bring ford")
    assert (zones(fight)["water"].cover, places(fight)["Ann"], places(fight)["Eel3"]) == (
        10,
        "water",
        "water",
    )


def test_an_encounter_may_be_only_a_field():
    fight = play(f"add Ann side=heroes {SHEET}; field open encounter=moor; start encounter=moor")
    assert places(fight) == {"Ann": "near"}


def test_an_encounter_takes_its_field_into_another_file():
    fight = Fight.in_memory()
    fight.setup().rosters.add([play(*CAMP).setup().rosters.of_encounters("ford")])
    play(f"add Cy side=heroes {SHEET}; bring ford", fight=fight)
    assert places(fight) == {"Cy": "bank", "Eel1": "water", "Eel2": "water"}
    assert (zones(fight)["water"].next, zones(fight)["water"].rough) == (["bank"], True)


def test_the_terminals_board_is_grouped_by_zone():
    fight = field("zone bridge holds=2; add Cy hp=9; attack Orc roll=10 pace=walk")
    board = fight.do("status").text
    first_words = [word for line in board.splitlines()[3:] for word in line[:8].strip("▶▷ ").split()[:1]]
    assert first_words == ["road", "Bo", "bridge", "Ann", "Orc", "bank", "wall", "keep", "tower", "Not", "Cy"]
    assert has(board, "bridge", "next to road")
    assert has(board, "Ann", "engaged with Orc")
    assert who(fight, "Orc").engaged == ["Ann"]
