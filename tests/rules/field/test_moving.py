import pytest

from tests.rules.field.scene import SHEET, field, places
from tests.support import duel, events, has, play, refused, who


@pytest.mark.parametrize(("zone", "cost"), [("bridge", 25), ("bank", 50), ("wall", 75), ("keep", 100)])
def test_one_link_is_a_walk_two_a_jog_three_a_run_and_four_a_sprint(zone, cost):
    ann = who(field(f"move to={zone}", at="tower"), "Ann")
    assert (ann.zone, ann.activity) == (zone, 100 - cost)


def test_nobody_covers_five_links():
    refused(field(at="tower"), "move to=tower", "5 links.*`move to=keep` gets nearer")


def test_entering_a_rough_zone_counts_twice_and_leaving_it_once():
    fight = field("zone bridge rough; move to=bridge", at="tower")
    assert who(fight, "Ann").activity == 50
    assert who(play("move to=bank", fight=fight), "Ann").activity == 25


def test_the_shortest_open_way_is_taken():
    fight = field("zone ford next=road; zone reeds next=ford,bank")
    assert has(fight.do("move to=bank").text, "through ford and reeds")
    assert who(fight, "Ann").activity == 25


def test_a_foes_zone_can_be_entered_but_not_crossed_and_the_refusal_says_who_and_what_would_do():
    refused(field(), "move to=bank", "barred in bridge, by Orc.*`move to=bridge`")


def test_a_foes_zone_is_left_only_the_way_one_came():
    fight = field("move to=bridge")
    refused(fight, "move to=bank", "past Orc in bridge.*back to road")
    assert places(play("move to=road", fight=fight))["Ann"] == "road"


def test_one_who_was_placed_beside_a_foe_came_no_way_and_may_leave_by_any():
    assert places(field("place Ann bridge; move to=bank"))["Ann"] == "bank"


@pytest.mark.parametrize("line", ["kill Orc", "damage Orc 900", "stun Orc unconscious 2", "edit Orc hidden"])
def test_the_fallen_and_the_hidden_bar_no_way(line):
    assert places(field(line, "move to=bank"))["Ann"] == "bank"


def test_the_stunned_still_bar_the_way_and_an_ally_never_does():
    refused(field("stun Orc downed 2"), "move to=bank", "way-barred")
    assert places(field("edit Orc side=allies; move to=bank"))["Ann"] == "bank"


def test_foes_of_two_sides_are_one_team_while_there_is_a_party():
    fight = field(f"add Wolf side=wolves {SHEET} zone=bank; Wolf: move to=road force", "undo; next; next")
    assert places(play("move to=wall", fight=fight))["Orc"] == "wall"


def test_without_a_party_each_side_is_a_team():
    fight = play(
        f"add A side=red {SHEET}; add B side=blue {SHEET}; add C side=Red {SHEET}; field open; start A B C"
    )
    assert places(fight) == {"A": "near", "B": "far", "C": "near"}
    refused(play("place B middle", fight=fight), "move to=far", "way-barred")


def test_a_zone_holds_so_many_of_each_side_and_others_may_pass_through():
    fight = field("zone bridge holds=1; move to=bridge; next")
    refused(fight, "move to=bridge", "room in bridge for 1 of a side.*Ann")
    assert places(play("place Orc wall; move to=bank", fight=fight))["Bo"] == "bank"


def test_the_fallen_fill_no_room():
    assert places(field("zone bridge holds=1; place Bo bridge; kill Bo; move to=bridge"))["Ann"] == "bridge"


def test_where_no_way_leads_the_refusal_says_so():
    refused(field("zone island"), "move to=island", "No way leads from road to island")


@pytest.mark.parametrize("zone", ["bank", "island"])
def test_force_overrules_the_field(zone):
    assert places(field("zone island", f"move to={zone} force"))["Ann"] == zone


def test_the_unplaced_and_the_prone_go_nowhere():
    refused(field("place Ann off"), "move to=bridge", "not-placed")
    refused(field("prone"), "move to=bridge", "prone")


def engaged(fight):
    return {each.name: each.engaged for each in fight.status().combatants if each.engaged}


def test_a_melee_attack_engages_the_two_even_if_it_misses_and_a_shot_does_not():
    assert engaged(field("attack Orc roll=10 pace=walk")) == {"Ann": ["Orc"], "Orc": ["Ann"]}
    assert engaged(field("attack Orc roll=90", ann="weapon=bow", at="road")) == {}


@pytest.mark.parametrize(
    "lines",
    [
        *("next; next; move to=bank force", "next; next; move walk", "place Orc bank", "place Ann off"),
        *("kill Orc", "damage Orc 900", "stun Ann unconscious 1", "leave Orc", "retire Orc", "end"),
    ],
)
def test_they_are_engaged_until_one_moves_off_falls_or_leaves(lines):
    assert engaged(field("attack Orc roll=10 pace=walk", lines)) == {}


def test_those_who_are_placed_together_stay_engaged_and_a_new_name_is_followed():
    fight = field("attack Orc roll=10 pace=walk; place Ann,Orc keep; rename Orc Grub")
    assert engaged(fight) == {"Ann": ["Grub"], "Grub": ["Ann"]}


def test_engagement_is_kept_without_zones_and_changes_no_figure():
    fight = duel("add Cy side=heroes hp=9 ob=50; attack Bob roll=10")
    assert engaged(fight) == {"Ann": ["Bob"], "Bob": ["Ann"]}
    assert has(fight.do("Cy: attack Bob roll=10 force").text, "= 60")


def test_the_party_is_taken_into_a_hidden_zone_but_through_no_other():
    fight = field("zone tunnel hidden next=road,wall; zone cave hidden next=wall")
    refused(fight, "move to=cave", "barred in bridge")
    assert places(play("move tunnel", fight=fight))["Ann"] == "tunnel"


def test_whoever_leaves_bars_no_way_and_comes_back_where_it_was():
    assert places(field("leave Orc; move to=bank; join Orc")) == {
        "Ann": "bank",
        "Bo": "road",
        "Orc": "bridge",
    }


def test_the_gm_is_told_of_a_newcomer_who_is_not_placed():
    assert has(field().do("add Imp hp=9").text, "Not on the field", "Imp")


def test_a_run_to_another_zone_on_one_leg_is_warned_of_as_any_run_is():
    def warnings(line):
        return len(events(field('effect Ann "severed:leg"; clear Ann bleed', at="tower").do(line), "advised"))

    assert [warnings(line) for line in ("move to=bank", "move to=wall", "move run")] == [0, 1, 1]
