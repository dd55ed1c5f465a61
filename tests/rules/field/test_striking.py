import pytest

from tests.rules.field.scene import SHEET, field, places, terms
from tests.support import has, lost, play, refused, submit, who

FLANKED = "attack Orc roll=10 pace=walk; place Bo bridge; next"


def test_melee_needs_the_same_zone_and_the_refusal_offers_the_pace():
    refused(field(at="bank"), "attack Orc", "jog away.*`pace=jog` or `charge`")
    refused(field(at="wall"), "attack Orc pace=jog", "run away.*`pace=run` gets")


@pytest.mark.parametrize(
    ("at", "pace", "penalty"), [("bridge", "walk", 25), ("bank", "jog", 50), ("wall", "run", 75)]
)
def test_with_a_pace_the_attacker_gets_there_as_it_strikes_at_that_penalty(at, pace, penalty):
    fight = field(at=at)
    assert terms(fight, f"attack Orc pace={pace}") == {"pace": -penalty}
    assert places(fight)["Ann"] == at


def test_a_charge_crosses_two_links_with_no_penalty_and_no_more():
    fight = field(at="bank")
    assert (terms(fight, "attack Orc charge"), places(fight)["Ann"]) == ({}, "bank")
    refused(field(at="wall"), "attack Orc charge", "not-in-reach")
    refused(field("zone bank rough", at="bank"), "attack Orc charge", "not-in-reach")


def test_nobody_strikes_past_a_foe_or_into_a_full_room():
    refused(field(f"add Imp {SHEET} zone=bank"), "attack Imp pace=run", "barred in bridge, by Orc")
    refused(field("zone bridge holds=1; place Bo bridge"), "attack Orc charge", "no-room")


def test_force_strikes_from_where_one_stands():
    fight = field(at="tower")
    assert (terms(fight, "attack Orc force"), places(fight)["Ann"]) == ({}, "road")


@pytest.mark.parametrize("unplaced", ["Ann", "Orc"])
def test_the_field_applies_only_between_two_who_are_both_placed(unplaced):
    assert terms(field(f"place {unplaced} off", at="tower"), "attack Orc") == {}


@pytest.mark.parametrize(("options", "weapon"), [("", "spear"), ("gritty=on", "pike"), ("", "lance")])
def test_a_reach_weapon_strikes_into_the_next_zone_past_an_ally(options, weapon):
    fight = field(f"weapon lance reach; edit Ann weapon={weapon}", options=options)
    refused(fight, "attack Orc", "not-in-reach")
    play("place Bo bridge; attack Orc roll=70", fight=fight)
    assert (lost(fight, "Orc"), places(fight)["Ann"]) == (20, "road")


def test_a_sword_and_a_grapple_have_no_reach():
    refused(field("place Bo bridge"), "attack Orc", "not-in-reach")
    refused(field("place Bo bridge", ann="weapon=spear", options="gritty=on"), "grapple Orc", "not-in-reach")


def test_a_target_who_is_engaged_with_an_ally_is_flanked():
    assert terms(field(FLANKED), "attack Orc") == {"flank": 15}


@pytest.mark.parametrize(
    "why_not",
    ["stun Ann stunned 2", "edit Ann hidden", "edit Ann side=foes", "zone bridge holds=5", "kill Ann"],
)
def test_there_is_no_flank_from_one_who_cannot_act_is_hidden_or_is_no_ally_nor_in_a_narrow_place(why_not):
    assert terms(field(FLANKED, why_not), "attack Orc") == {}


def test_an_ally_who_only_stands_by_gives_no_flank_and_nor_does_ones_own_engagement():
    fight = field("place Bo bridge; attack Orc roll=10 pace=walk; next; next; next")
    assert terms(fight, "attack Orc") == {}


def test_a_missile_gets_no_flank():
    assert terms(field(FLANKED, "edit Bo weapon=bow"), "attack Orc") == {}


def test_rear_replaces_the_flank_and_flank_off_takes_it_away_for_good():
    assert terms(field(FLANKED), "attack Orc rear") == {"rear": 35}
    fight = field(FLANKED)
    assert terms(fight, "attack Orc roll=70 flank=off") == {}
    assert lost(play("".join(fight.export("script"))), "Orc") == 20


def test_a_flank_gets_past_a_shield_that_counts_as_armour():
    fight = field(FLANKED, "attack Orc roll=70", orc="shield=20", options="gritty=on shield=armour")
    assert lost(fight, "Orc") == 35


@pytest.mark.parametrize(
    ("at", "typed", "expected"),
    [
        ("wall", "", {"cover": -30}),
        ("wall", "cover=10", {"cover": -10}),
        ("wall", "cover=0", {}),
        ("road", "", {}),
    ],
)
def test_a_missile_meets_a_zones_cover_from_outside_it_unless_the_gm_says_otherwise(at, typed, expected):
    fight = field("zone wall cover=30; zone road cover=30", ann="weapon=bow", at=at)
    assert terms(fight, f"attack Orc {typed}") == expected


def test_cover_does_not_count_in_melee():
    assert terms(field("zone bridge cover=30"), "attack Orc charge") == {}


@pytest.mark.parametrize("walled", ["road", "bank"])
def test_missiles_go_into_or_out_of_a_walled_zone_only_from_next_to_it(walled):
    fight = field(f"zone {walled} walled", ann="weapon=bow", at="bank")
    refused(fight, "attack Orc", f"{walled} is walled.*`move to=bridge`")
    assert terms(play("place Ann bridge", fight=fight), "attack Orc") == {}


def shot_at():
    """Orc has raised its shield against Ann's arrow from the road."""
    return field("edit Bo weapon=bow; attack Orc roll=10 shield; next", ann="weapon=bow", orc="shield=20")


def test_a_shield_raised_against_missiles_meets_later_ones_from_that_zone_unasked():
    fight = shot_at()
    assert has(fight.do("status").text, "Orc", "shield faces road")
    assert has(submit(fight, "attack Orc roll=40").text, "−20 shield")


def test_it_meets_none_from_elsewhere_and_none_in_the_next_round():
    fight = play("place Bo bank", fight=shot_at())
    refused(fight, "attack Orc shield", "faces missiles from road")
    assert terms(fight, "attack Orc roll=10") == {}
    assert terms(play("next; next", fight=fight), "attack Orc roll=10") == {}
    assert who(fight, "Orc").facing is None


def test_it_meets_none_from_the_rear_unasked():
    assert terms(shot_at(), "attack Orc roll=10 rear") == {"rear": 35}


def test_a_shield_that_can_no_longer_be_held_up_meets_nothing():
    fight = play("edit Orc busy", fight=shot_at())
    assert who(fight, "Orc").facing is None
    assert "shield" not in terms(fight, "attack Orc")


def test_odds_ask_the_field_too():
    assert field(FLANKED).odds("attack Orc").modifier == 65
    assert field("zone bridge cover=30", ann="weapon=bow").odds("attack Orc").modifier == 20
    refused(field(), "odds attack Orc", "not-in-reach")


def test_the_offered_actions_have_the_pace_that_gets_there_and_each_open_way():
    fight = field(f"add Imp {SHEET} zone=wall", at="bank")
    lines = {each.line for each in fight.actions("Ann") if not each.why_not}
    assert {"Ann: attack Orc pace=jog", "Ann: move to=bridge", "Ann: move to=bank"} <= lines
    assert not [line for line in lines if "Imp" in line or "wall" in line]
    turn = fight.screen().view().turn
    assert has(turn.out_of_reach["Imp"], "bank", "Orc")
    assert [(way.pace, way.cost) for way in turn.ways if not way.why_not] == [("walk", 25), ("jog", 50)]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (
            "add Imp hp=9 shield=20 zone=bank; place Ann bridge; Imp: parry 10 force",
            "attack Orc guard=Imp:10",
        ),
        ("add Imp hp=9 shield=20 zone=bank; edit Ann weapon=bow", "attack Orc screen=Imp"),
        ("stun Orc unconscious 2", "finish Orc"),
        ("bleed Orc 1", "staunch Orc"),
        ("end; injure Bo 10; place Ann road; place Bo bank", "Ann: aid Bo"),
        ("option gritty=on; grit Ann kits=1; damage Orc 5", "kit Orc heal"),
    ],
)
def test_helping_and_finishing_need_the_same_zone(before, line):
    fight = field(before)
    refused(fight, line, "not-beside")
    assert play("place * keep", fight=fight).do(line).written


def test_staunching_stops_when_the_two_are_parted():
    fight = field("bleed Bo 1; staunch Bo; place Bo keep; next; next; next")
    assert (who(fight, "Bo").bleed, who(fight, "Ann").activity) == (1, 100)


def test_a_hold_breaks_when_the_two_are_parted():
    fight = field("grapple Orc total=150 pace=walk", options="gritty=on")
    assert "held by Ann" in who(fight, "Orc").conditions
    assert who(play("place Ann road", fight=fight), "Orc").conditions == []


@pytest.mark.parametrize(("at", "expected"), [("road", {"fear": -10}), ("bridge", {})])
def test_armour_frightens_only_those_in_its_zone(at, expected):
    fight = field("wear Orc powered force", ann="weapon=bow int=10", at=at, options="armoury=on")
    assert terms(fight, "attack Orc roll=10") == expected


def test_a_flash_blinds_only_those_in_its_zone():
    fight = field("wear Orc conversion-field force; attack Orc total=150 charge", options="armoury=on")
    fight.do("flash Orc Ann Bo roll.Ann=6")
    assert (who(fight, "Ann").penalty, who(fight, "Bo").penalty) == (-50, 0)


def test_an_intercept_is_offered_when_a_foe_moves_off_and_only_in_that_turn():
    fight = field("place Ann bridge", options="gritty=on")
    assert has(fight.do("move to=road").text, "Orc may intercept Ann")
    assert [(each.kind, each.name) for each in fight.screen().view().chances] == [("intercept", "Orc")]
    assert terms(fight, "Orc: intercept Ann roll=10") == {"passing": 10}
    assert (who(fight, "Orc").engaged, places(fight)["Orc"]) == ([], "bridge")
    refused(
        field("place Ann bridge; move to=road; next", options="gritty=on"),
        "Orc: attack Ann opportunity",
        "not-in-reach",
    )


def test_a_pike_impales_whoever_rushes_in():
    fight = field("Orc: impale Ann roll=60", orc="weapon=spear", options="gritty=on")
    assert lost(fight, "Ann") == 10


def test_out_of_turn_nobody_moves_and_so_no_counter_is_earned_against_a_spear_in_the_next_zone():
    refused(field(), "Orc: attack Ann opportunity charge", "not-in-reach")
    fight = field("place Bo bridge; attack Orc roll=60 deflect=99,95", ann="weapon=spear")
    assert "may counter-attack" not in who(fight, "Orc").conditions
    assert "may counter-attack" in who(field("attack Orc roll=60 deflect=99,95 charge"), "Orc").conditions
