"""`goblins: attack …`. A goblin's total of 70 hits for 10."""

import pytest

from fightlog.results import Question
from tests.groups.scene import hit_points, mob
from tests.support import board, events, play, refused, respond, submit, who


def targets(reply):
    return [event.target for event in events(reply, "attack-resolved")]


def test_it_plays_the_active_member_and_those_who_follow_directly():
    fight = mob("next; next; add Cy hp=9 before=Goblin4; goblins: attack Ada total=70")
    assert (hit_points(fight)[0], fight.status().active) == (80, "Cy")


def test_it_is_the_same_as_typing_each_attack_and_pass():
    start = "option criticals=tables; edit Ada hp=900 db=40; next"
    assert board(mob(start, "goblins: attack Ada")) == board(mob(start, *["attack Ada; next"] * 4))


def test_it_stops_as_a_new_round_begins():
    fight = mob("end; start Goblin1 Ada Bo; next; next; next; goblins: attack Ada total=70")
    assert (hit_points(fight)[0], fight.status().round, fight.status().active) == (70, 2, "Goblin1")


def test_each_resists_if_it_can_and_attacks_if_it_can():
    fight = mob(
        "stun Goblin1,Goblin2 stunned 3; edit Goblin1 endurance=999",
        "mark Goblin2 Weak rolls=-99; damage Goblin3 20; next",
    )
    reply = fight.do("goblins: attack Ada total=70")
    assert [event.name for event in events(reply, "resistance-checked")] == ["Goblin1", "Goblin2"]
    assert [event.name for event in events(reply, "attack-resolved")] == ["Goblin1", "Goblin4"]
    assert all(
        words in reply.text for words in ("Goblin2 may only parry", "Goblin3 (collapsed)", "Bo's turn")
    )


def test_a_mob_that_can_do_nothing_still_passes():
    assert mob("damage goblins 20; next; goblins: attack Ada").status().active == "Bo"


def test_one_with_an_empty_weapon_loads_and_one_with_several_attacks_makes_them_all():
    fight = mob(
        "edit Goblin1 weapon=crossbow; edit Goblin2 attacks=2; next; attack Bo total=0", *["next"] * 6
    )
    reply = fight.do("goblins: attack Ada total=0")
    assert [event.name for event in events(reply, "weapon-loaded")] == ["Goblin1"]
    assert [event.name for event in events(reply, "attack-resolved")] == [
        "Goblin2",
        "Goblin2",
        "Goblin3",
        "Goblin4",
    ]


def test_a_group_of_targets_shares_the_attacks_out_among_those_standing():
    assert targets(mob("next").do("goblins: attack heroes total=0")) == ["Ada", "Bo", "Ada", "Bo"]
    assert targets(mob("damage Ada 95; next").do("goblins: attack heroes total=70")) == [
        "Ada",
        "Bo",
        "Bo",
        "Bo",
    ]


def test_the_hidden_get_no_share_unless_they_are_named():
    assert targets(mob("edit Bo hidden; next").do("goblins: attack heroes total=0")) == ["Ada"] * 4
    assert targets(mob("edit Bo hidden; next").do("goblins: attack Ada,Bo total=0")) == ["Ada", "Bo"] * 2


def test_one_attacker_is_told_of_area_if_some_of_the_group_are_left_out():
    assert "`area` attacks them all" in mob().do("attack Goblin1,Goblin2 total=0").text


def test_one_attacker_on_a_group_makes_its_attacks_and_keeps_the_turn():
    fight = mob("edit Ada attacks=2; damage Goblin1 20")
    assert (targets(fight.do("attack goblins total=0")), fight.status().active) == (
        ["Goblin2", "Goblin3"],
        "Ada",
    )


def test_a_defence_on_the_line_is_used_while_it_lasts():
    reply = mob("parry 25; next").do("goblins: attack Ada total=20 pool=10 shield")
    assert [event.sum.total for event in events(reply, "attack-resolved")] == [30, 50, 55, 60]


def test_other_actions_play_the_turns_too_and_with_force_all_act_at_once():
    fight = mob("next; goblins: parry 10")
    assert ([each.pool for each in fight.status().combatants], fight.status().active) == (
        [0, 0, *[10] * 4],
        "Bo",
    )
    fight = mob("goblins: wield bow force")
    assert (who(fight, "Goblin4").weapon, fight.status().active) == ("bow", "Ada")


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "goblins: attack Ada", "It is Ada's turn"),
        ("next", "goblins: attack Ada flank rear", "Choose one"),
    ],
)
def test_no_turn_goes_by_for_a_line_that_makes_no_sense(before, line, cause):
    refused(mob(before), line, cause)


def test_a_defender_whose_chance_to_resist_went_by_is_told_how_to_take_it():
    fight = mob("next; next; next")
    text = fight.do("goblins: attack Ada total=70 effect=stunned:1").text
    assert "`insert 10 resist Ada`" in text
    assert play("insert 10 resist Ada total=200", fight=fight).status().conflicts == []


def test_the_front_ends_ask_each_defender_once_before_any_die_is_shown():
    fight = mob("Bo: parry 30 force; next")
    ada = submit(fight, "goblins: attack heroes total=20")
    bo = respond(fight, ada, "s")
    assert [(each.kind, each.text.split()[0]) for each in (ada, bo)] == [
        ("defence", "Ada"),
        ("defence", "Bo"),
    ]
    assert fight.head().number == 7
    reply = respond(fight, bo, "20")
    assert [event.sum.total for event in events(reply, "attack-resolved")] == [40, 40, 60, 50]


def test_a_members_unfinished_roll_is_asked_for_and_the_defence_is_kept():
    fight = mob("next")
    question = respond(fight, submit(fight, "goblins: attack Ada roll=20 roll.Goblin2=97"), "s")
    assert isinstance(question, Question)
    assert [event.sum.total for event in events(respond(fight, question, "3"), "attack-resolved")] == [
        40,
        140,
        70,
        70,
    ]


def test_each_gives_up_ob_to_parry_before_it_attacks():
    fight = mob("edit Ada hp=900; next")
    reply = fight.do("goblins: attack Ada roll=90 give-up=15")
    assert [event.sum.total for event in events(reply, "attack-resolved")] == [90 + 40 - 15] * 4
    assert [who(fight, f"Goblin{n}").pool for n in range(1, 5)] == [15] * 4
    fight.do("undo")
    assert board(fight) == board(mob("edit Ada hp=900; next"))


def test_one_with_less_ob_gives_up_what_it_has_and_one_who_has_parried_still_attacks():
    fight = mob("edit Goblin2 ob=10; next; parry 5")
    reply = fight.do("goblins: attack Ada roll=50 give-up=15")
    assert [who(fight, f"Goblin{n}").pool for n in range(1, 5)] == [5, 10, 15, 15]
    assert len(targets(reply)) == 4
    assert "Goblin2 could give up 10 OB, not 15" in reply.text


@pytest.mark.parametrize(
    "line",
    ["attack Bo give-up=5", "attack heroes give-up=5", "fix 7 give-up=5", "insert 7 attack Bo give-up=5"],
)
def test_only_a_group_gives_up_ob_within_its_attack(line):
    refused(mob("next; attack Ada total=0"), line, "giving-up-is-a-line")


def test_a_turn_with_parries_is_listed_as_its_attacks_and_only_its_last_pass():
    fight = mob("next; stun Goblin4 downed 3; goblins: attack Ada roll=10 give-up=5 roll.Goblin4=10")
    recent = fight.history().recent(60)
    assert [each.title for each in recent.lines] == ["Goblin1, Goblin2 and Goblin3: attack"]
    told = " ".join(line for each in recent.passages for line in each.lines)
    assert [name for name in ("Goblin2", "Goblin3", "Goblin4", "Bo") if f"{name}'s turn" in told] == ["Bo"]
