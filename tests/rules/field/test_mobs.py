from tests.rules.field.scene import SHEET, field, places
from tests.support import events, has, play, refused, respond, submit


def rats(*parts, at="bank", sheet=""):
    """It is the turn of three rats, who follow one another."""
    adding = f"add Rat count=3 side=vermin {SHEET} {sheet} zone={at} after=Ann"
    return field("kill Orc", adding, *parts, "next")


def blows(reply):
    return [(each.name, each.target, each.sum.total) for each in events(reply, "attack-resolved")]


def test_a_mobs_attacks_are_shared_among_those_in_reach():
    fight = rats(f"add Cy side=heroes {SHEET} zone=bank; place Bo bank")
    assert [each[1] for each in blows(fight.do("vermin: attack heroes roll=10"))] == ["Bo", "Cy", "Bo"]


def test_a_member_with_nobody_in_reach_goes_to_the_nearest_and_strikes_at_that_pace():
    fight = rats("place Bo bridge")
    assert blows(fight.do("vermin: attack heroes roll=10")) == [
        ("Rat1", "Bo", 35),
        ("Rat2", "Bo", 50),
        ("Rat3", "Bo", 50),
    ]


def test_a_member_too_far_off_to_strike_only_moves_up():
    fight = rats(at="tower")
    assert blows(fight.do("vermin: attack heroes")) == []
    assert {places(fight)[f"Rat{n}"] for n in (1, 2, 3)} == {"bridge"}


def test_a_mob_cannot_get_at_the_archer_behind_a_held_door():
    fight = rats("zone bridge holds=2; place Bo bridge")
    reply = fight.do("vermin: attack Ann")
    assert (blows(reply), [places(fight)[f"Rat{n}"] for n in (1, 2, 3)]) == ([], ["bridge", "bridge", "bank"])
    assert has(reply.text, "Passed over", "Rat3", "Bo")


def test_those_who_find_no_room_are_told_of_and_the_turn_goes_on():
    fight = rats("zone bridge holds=2; place Bo bridge")
    assert has(fight.do("vermin: attack heroes roll=10").text, "Rat3", "room in bridge")
    assert fight.status().active == "Bo"


def test_archers_shoot_from_where_they_are_and_come_out_only_for_a_shot():
    fight = rats(at="tower", sheet="weapon=bow")
    assert len(blows(fight.do("vermin: attack heroes roll=10"))) == 3
    walled_in = rats("zone tower walled", at="tower", sheet="weapon=bow")
    assert places(play("vermin: attack heroes", fight=walled_in))["Rat1"] == "keep"


def test_only_the_first_of_several_blows_is_struck_on_the_move():
    fight = rats("place Bo bridge", "kill Rat2,Rat3", sheet="attacks=2")
    assert [each[2] for each in blows(fight.do("vermin: attack heroes roll=10"))] == [35, 60]


def test_only_those_in_reach_are_asked_for_a_defence():
    fight = rats("edit heroes shield=20; place Bo bridge")
    question = submit(fight, "vermin: attack heroes roll=10")
    assert list(question.held) == ["Bo"]
    assert blows(respond(fight, question, "s"))[0] == ("Rat1", "Bo", 15)


def test_one_who_attacks_a_group_alone_is_offered_the_move_and_does_not_make_it():
    refused(rats("place Bo bridge"), "attack heroes", "Bo is a walk away")
