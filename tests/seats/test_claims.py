"""What favours a seat on its own word waits for the GM, and then goes as it would have gone at once."""

import pytest

from fightlog.seats.rights import OPEN_VERBS
from tests.seats.scene import seated
from tests.support import lost, play, who

GRITTY = "option gritty=on"
HEX = "weapon hex attack=spell; edit Ann skill.magick=50; edit Cy skill.magick=50"


def allow(fight):
    (request,) = fight.seating().waiting()
    return fight.seating().allow(request.id)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        *(("", f"attack Bob {key}") for key in ("mod=9999", "mod=+1", "flank", "rear", "surprised")),
        *(("", line) for line in ("check cool mod=+5", "check cool vs=1", "orient mod=+5", "wield bow")),
        ("stun Ann stunned 2", "resist mod=+50"),
        ("injure Cy 20; end", "aid Cy mod=+50"),
        (f"{HEX}; Cy: attack Bob with=hex total=1 force", "attack Bob with=hex"),
        *((GRITTY, line) for line in ("sneak Bob", "offhand dagger", "grapple Bob mod=+5")),
        (f"{GRITTY}; order Bob Ann Cy; next; next; next", "intercept Bob"),
        (f"{GRITTY}; edit Ann weapon=spear; next", "impale Bob"),
    ],
)
def test_a_players_own_bonus_opening_or_new_weapon_waits_until_the_gm_allows_it(before, line):
    fight, ann = seated(before)
    head = fight.head()
    assert (ann.do(line).waiting, fight.head()) == (True, head)
    allow(fight)
    assert (fight.head().number, fight.history().tail(1)[0].seat) == (head.number + 1, "Ann")


@pytest.mark.parametrize(
    "line",
    [
        "attack Bob mod=-10",
        "attack Bob cost=60",
        "attack Bob pace=walk",
        "attack Bob charge",
        "check cool vs=120",
    ],
)
def test_what_a_player_pays_for_by_the_rules_is_applied_at_once(line):
    assert seated()[1].do(line).written


def test_every_key_that_is_open_to_a_seat_has_been_judged():
    claims = {"mod", "flank", "rear", "surprised", "vs", "with", "weapon"}
    dice = {"roll", "crit"}
    paid_for_or_checked = {
        *("charge", "pace", "cost", "counter", "amount", "moves", "sheathe", "pick-up", "what", "action"),
        *("points", "gain", "use", "price", "ability", "area", "to", "zone"),
    }
    naming = {"target", "name", "names", "skill", "injury", "after", "trigger", "entry", "change", "reason"}
    assert {
        key for keys in OPEN_VERBS.values() for key in keys
    } == claims | dice | paid_for_or_checked | naming


def test_a_weapon_is_a_characters_own_once_it_has_held_it_and_no_longer_if_that_is_undone():
    fight, ann = seated()
    ann.do("wield dagger")
    allow(fight)
    assert [ann.do(f"wield {each}").written for each in ("sword", "dagger", "unarmed")] == [True] * 3
    fight.do("undo 4")
    assert ann.do("wield dagger").waiting


def test_a_skill_for_a_spell_makes_it_a_characters_own_and_one_for_a_weapon_does_not():
    _, ann = seated("weapon hex attack=spell", a="skill.hex=60 skill.bow=60")
    assert (ann.do("attack Bob with=hex roll=10").written, ann.do("wield bow").waiting) == (True, True)


@pytest.mark.parametrize("asks_first", [False, True])
def test_a_foe_has_the_same_defence_with_the_gms_tap_as_without(asks_first):
    fight, ann = seated("Bob: parry 15 force", b="shield=20")
    fight.seating().ask_first(asks_first)
    if ann.do("attack Bob roll=90").waiting:
        allow(fight)
    assert lost(fight) == 90 + 50 - 15 - 20 - 100


def test_a_bonus_takes_one_tap_on_the_screen_and_the_foe_keeps_its_defence():
    fight, ann = seated(b="shield=20")
    ann.do("attack Bob roll=70 flank")
    fight.seating().go_on(fight.seating().waiting()[0].id)
    assert lost(fight) == 70 + 50 + 15 - 20 - 100


@pytest.mark.parametrize("tap", ["allow", "go_on"])
def test_a_foe_resists_before_a_pass_that_has_waited_too(tap):
    fight, ann = seated("stun Bob stunned 2")
    fight.seating().ask_first(True)
    ann.do("next")
    getattr(fight.seating(), tap)(fight.seating().waiting()[0].id)
    assert [each.command for each in fight.log(6)] == ["resist Bob", "next"]


def test_an_allowed_action_that_the_rules_now_refuse_changes_nothing_and_still_waits():
    fight, ann = seated()
    ann.do("attack Bob flank", first=["parry 10"])
    play("kill Bob", fight=fight)
    with pytest.raises(Exception, match="Bob is dead"):
        allow(fight)
    assert (who(fight, "Ann").pool, len(fight.seating().waiting())) == (0, 1)
