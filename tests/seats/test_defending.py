"""What a defender's phone is told of an attack, and a reaction or cover against it.

Ann has 100 activity and Dodge 30. Each goblin's 70 comes to 110, and so hits for 10.
"""

import pytest

from fightlog import Refusal
from fightlog.commands.request import PROMPT, SCREEN
from fightlog.results import Defence
from tests.seats.scene import gm_sends, own, seated
from tests.support import has, lost, respond, submit

MOB = "add Goblin count=3 side=goblins hp=20 ob=40 weapon=spear after=Ann; next"


def attacked(line="goblins: attack Ann roll=70", *parts, **sheets):
    fight, ann = seated(MOB, *parts, **sheets)
    gm_sends(fight, line)
    return fight, ann, own(fight, ann).attacked


def test_the_defender_is_told_how_many_attack_with_what_and_whom_else():
    *_, asked = attacked("goblins: attack heroes rear", "edit Goblin3 weapon=bow")
    assert asked.count == 3
    for facts in (("Goblin1", "Goblin2", "spear", "melee"), ("Goblin3", "bow", "afar"), ("rear",), ("Cy",)):
        assert has("\n".join(asked.about), *facts)


def test_only_those_whose_turns_follow_one_another_are_counted():
    assert attacked("goblins: attack Ann", "add Rat hp=9 after=Goblin2")[2].count == 2


def test_the_hidden_are_not_counted_and_a_weapon_of_the_gms_own_is_not_named():
    *_, asked = attacked(
        "goblins: attack Ann", "edit Goblin1 hidden; weapon soulreaper; edit Goblin2 weapon=soulreaper"
    )
    assert (asked.count, asked.about) == (2, ["Goblin2: in melee.", "Goblin3: spear, in melee."])


@pytest.mark.parametrize(
    "secret", ["add Spy hp=9 hidden after=Goblin1", "add Spy side=goblins hp=9 hidden after=Goblin1"]
)
def test_someone_hidden_among_a_mob_changes_nothing_on_the_phone(secret):
    assert attacked("goblins: attack heroes", secret)[2] == attacked("goblins: attack heroes")[2]


def test_a_reaction_says_what_it_costs_and_from_which_roll_it_helps():
    *_, asked = attacked(a="dodge=50")
    assert (has(asked.price, 100, "activity"), has(asked.reactions["dodge"], 101 - 50 + 30)) == (True, True)


@pytest.mark.parametrize(("roll", "spared"), [("80", 0), ("81", 1)])
def test_against_a_mob_a_reaction_meets_the_first_blow_alone(roll, spared):
    fight, ann, asked = attacked("goblins: attack Ann roll=70", a="dodge=50")
    ann.defend(asked.id, Defence(reaction="dodge", roll=roll))
    dodges = [each.command for each in fight.history().tail(6) if "dodge" in each.command]
    assert (lost(fight, "Ann"), len(dodges)) == (3 * 10 - spared, 1)


@pytest.mark.parametrize(("ruling", "each_blow"), [("y", 10 - 4), ("n", 10)])
def test_cover_on_a_players_word_waits_for_the_gm(ruling, each_blow):
    fight, ann, asked = attacked()
    ann.defend(asked.id, Defence(cover=4))
    assert (lost(fight, "Ann"), fight.seating().go_on("click", PROMPT).kind) == (0, "claim")
    respond(fight, *fight.seating().overview().claims, ruling, sender=SCREEN)
    assert (lost(fight, "Ann"), fight.seating().waiting()) == (3 * each_blow, [])
    assert [has(each, "cover", "said no") for each in own(fight, ann).notices] == [True] * (ruling == "n")


def test_a_ruling_on_cover_holds_after_the_line_has_stopped():
    fight, ann, asked = attacked('goblins: attack Ann roll=70 effect="must-parry:1"')
    ann.defend(asked.id, Defence(cover=4))
    respond(fight, *fight.seating().overview().claims, "y", sender=SCREEN)
    ann.forgo_resisting()
    assert (lost(fight, "Ann"), fight.seating().waiting(), own(fight, ann).notices) == (3 * 6, [], [])


def test_a_claim_never_lessens_the_cover_that_is_given_and_is_no_less_than_nothing():
    fight, ann, asked = attacked("attack Ann roll=70 cover=6")
    with pytest.raises(Refusal, match="Cover"):
        ann.defend(asked.id, Defence(cover=-5))
    ann.defend(asked.id, Defence(cover=2))
    respond(fight, *fight.seating().overview().claims, "y", sender=SCREEN)
    assert lost(fight, "Ann") == 10 - 6


@pytest.mark.parametrize(("keys", "typed", "shield"), [("", "", 20), ("", "n", 0), ("rear", "", 0)])
def test_enter_keeps_a_shield_up_that_is_raised_against_missiles_unless_they_come_from_the_rear(
    keys, typed, shield
):
    arrows = "weapon dart attack=ranged hands=0; attack Bob with=dart roll=9 shield"
    fight, _ = seated(arrows, b="shield=20")
    reply = respond(fight, submit(fight, f"Cy: attack Bob with=dart roll=9 force {keys}"), typed)
    assert ("shield" in reply.command) == bool(shield)


def test_resisting_says_which_roll_is_needed_and_keeps_a_secret_mark_out_of_the_players():
    fight, ann = seated("mark Ann Curse rolls=-5 secret; injure Ann 10; stun Ann stunned 2")
    assert has(own(fight, ann).chances[0].about, 100 - 30 + 10, "Endurance")
    assert has(fight.seating().offer_to_resist("Ann").needs, 100 - 30 + 10 + 5, "Curse")


def test_the_sheet_says_what_each_talent_does():
    _, ann = seated("mark Ann Robust; mark Ann Shieldsman")
    sheet = ann.do("sheet").text
    assert (has(sheet, "Robust", 5, "DB"), has(sheet, "Shieldsman", "GM rules")) == (True, True)
