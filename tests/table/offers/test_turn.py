"""What the turn panel offers."""

from contextlib import suppress

import pytest

from fightlog import Refusal
from fightlog.language.forms.model import Filled
from tests.simulation.gm import RandomGM
from tests.support import duel, new_fight, play

MOB = """add Ann side=heroes hp=90; add Bo side=heroes hp=90
add Rat count=4 side=foes hp=9; add Ogre side=foes hp=90"""


def possible(turn):
    return {each.verb for each in turn.options if not each.why_not}


def offers(turn):
    for target in (each for means in turn.attacks for each in means.targets):
        held = target.defences
        yield Filled(
            "attack", target.values | {"pool": str(held.pool), "shield": "on" if held.shield else ""}
        )
        yield from (
            Filled("attack", target.values | {"guard": {n: str(p)}}) for n, p in target.help.guards.items()
        )
        yield from (Filled("attack", target.values | {"screen": name}) for name in target.help.screens)
    yield from (Filled(each.verb, each.values) for each in turn.options if each.is_whole and not each.why_not)


def test_whatever_is_offered_in_a_random_fight_is_accepted():
    checked = 0
    for seed in range(8):
        gm, fight = RandomGM(seed, modules=bool(seed % 2), field=seed % 4 > 1), new_fight()
        fight.run(gm.opening)
        for _ in range(90):
            with suppress(Refusal):
                fight.do(gm.line(fight))
            for filled in offers(turn) if (turn := fight.screen().view().turn) else ():
                checked += bool(fight.do(fight.screen().line(filled), dry_run=True).command)
    assert checked > 500


@pytest.mark.parametrize(
    ("before", "reason", "may_parry"),
    [
        ("stun Ann stunned 2", "only parry", True),
        ("stun Ann downed 2", "can do nothing", False),
        ("attack Bob roll=10", "0 activity", False),
    ],
)
def test_someone_who_cannot_attack_is_offered_no_attack_and_told_why(before, reason, may_parry):
    turn = duel(before).screen().view().turn
    assert (turn.attacks, reason in turn.why_not, turn.parry_limit > 0) == ([], True, may_parry)


def test_standing_foes_come_first_and_then_the_fallen_and_allies():
    targets = (
        play(MOB, "damage Rat1 9; kill Rat2; leave Rat3; start Ann").screen().view().turn.attacks[0].targets
    )
    assert [each.name for each in targets] == ["Rat4", "Ogre", "Rat1", "Bo"]


def test_a_spell_is_offered_to_whoever_can_cast_it():
    fight = duel("weapon blast hands=0 attack=spell skill=magick", a="skill.magick=50")
    assert [each.weapon for each in fight.screen().view().turn.attacks] == ["sword", "blast"]
    assert [each.weapon for each in play("next", fight=fight).screen().view().turn.attacks] == ["sword"]


def test_a_mob_is_those_of_one_kind_whose_turns_follow_one_another():
    mob = play(MOB, "start Rat1 Rat2 Rat3 Ann Rat4").screen().view().turn.mob
    assert (mob.count, mob.actor, mob.foes) == (3, "Rat*", [("heroes", "heroes")])
    assert play(MOB, "start Rat1 Ann Rat2").screen().view().turn.mob is None


def test_a_mob_is_listed_where_its_pattern_would_take_in_another():
    fight = play(MOB, 'add "Rat King" side=foes hp=9; start Rat1 Rat2 "Rat King"')
    assert fight.screen().view().turn.mob.actor == "Rat1,Rat2,Rat3,Rat4"


@pytest.mark.parametrize(
    ("before", "chance"),
    [
        (
            "stun Bob stunned 1",
            ("resist", "Bob", "It needs a roll of 70 or more, to reach 100 with +30 Endurance."),
        ),
        ("attack Bob roll=10 deflect=96,90", ("counter", "Bob", "Ann")),
        ('ready "when he moves"; next', ("readied", "Ann", "when he moves")),
    ],
)
def test_what_may_be_done_out_of_turn_comes_up_by_itself(before, chance):
    assert [(each.kind, each.name, each.about) for each in duel(before).screen().view().chances] == [chance]


def test_only_an_unconscious_foe_is_offered_to_be_finished():
    assert play(MOB, "damage Rat1 9; damage Bo 90; start Ann").screen().view().turn.to_finish == ["Rat1"]


def test_the_prone_may_stand_and_an_empty_bow_be_loaded():
    assert {"stand", "load"} & possible(duel().screen().view().turn) == set()
    turn = duel("attack Bob roll=10; next; next; prone", a="weapon=bow").screen().view().turn
    assert {"stand", "load"} <= possible(turn)


def test_the_camp_has_each_heros_wounds_and_the_best_medic():
    camp = (
        play(MOB, "edit Bo medicine=60; bleed Ann 2; injure Ann 20 at=leg; injure Ogre 10")
        .screen()
        .view()
        .camp
    )
    assert ([(each.name, each.bleed, len(each.injuries)) for each in camp.patients], camp.medic) == (
        [("Ann", 2, 1)],
        "Bo",
    )


def test_first_aid_is_offered_to_the_best_medic_who_has_not_yet_tried():
    fight = duel(
        "add Cy side=heroes hp=9; end; injure Ann 20; injure Ann 10; Ann: aid Ann injury=1 roll=9",
        a="medicine=40",
    )
    assert fight.screen().view().camp.patients[0].medics == ["Cy", "Ann"]


def test_help_is_first_offered_to_a_friend_who_needs_it_and_an_attack_to_a_foe():
    fight = duel("add Cy side=heroes hp=50; damage Cy 5; bleed Cy 1; bleed Bob 1", options="gritty=on")
    options = {each.verb: each for each in fight.screen().view().turn.options}
    assert (options["staunch"].values["name"], options["staunch"].is_aimed) == ("Cy", False)
    assert (options["kit"].values["target"], options["kit"].is_aimed) == ("Cy", False)
    assert (options["grapple"].values["target"], options["grapple"].is_aimed) == ("Bob", True)


def test_a_list_may_hold_a_name_that_has_a_comma():
    fight = duel('add "Ulf, the Bold" side=heroes hp=50')
    fight.do(fight.screen().line(Filled("damage", {"name": ["Ulf, the Bold", "Bob"], "amount": "3"})))
    assert [each.max_hp - each.hp for each in fight.status().combatants] == [0, 3, 3]
