import re

import pytest

from tests.campaign.scene import camp, campaign, recap
from tests.support import duel, has, play, who


def test_a_recap_is_of_the_last_fight_unless_another_or_all_are_asked_for():
    titles = [re.findall("^Fight.*", recap(campaign(), fight=which), re.M) for which in (None, 1, "all")]
    assert titles == [
        ["Fight 2: The far bank"],
        ["Fight 1: ford"],
        ["Fight 1: ford", "Fight 2: The far bank"],
    ]


def test_a_recap_has_no_arithmetic_no_miss_and_no_empty_turn():
    fight = duel("attack Bob total=10; next; next; next; next; attack Bob total=150; end")
    _, text = recap(fight).split("\n", 1)
    assert not re.search(r"[0-9=+]|turn|first round|second round", text)
    assert "In the third round, Ann slashes Bob" in text


def test_a_grave_criticals_prose_is_quoted_and_a_scratchs_is_not():
    grave, slight = (duel(f"attack Bob total=85 crit={face}", options="criticals=tables") for face in (90, 1))
    for fight, is_quoted in ((grave, True), (slight, False)):
        (event,) = (each for _, each in fight.events() if each.tag() == "critical-scored")
        assert (event.effects.text[1:] in recap(fight)) is is_quoted


def test_the_gms_word_after_a_hit_is_told_as_that_blows_doing():
    assert "Ann kills Bob." in recap(duel("attack Bob total=60; kill Bob"))
    assert "Bob bleeds" in recap(duel("bleed Bob 900; attack Bob total=60; next; next", options="death=hits"))


def test_a_long_fight_is_told_in_a_few_blows_but_no_heros_fall_is_left_out():
    fight = camp(
        "add Rat count=30 side=foes hp=5 db=0; start Ada",
        *(f"Ada: attack Rat{number} total=90 force; next Bo; next Ada" for number in range(1, 31)),
        "kill Bo; end",
    )
    text = recap(fight)
    assert len(re.findall("Rat[0-9]", text)) == 6
    assert ("Rat30" in text, has(text, "Bo dies"), has(text, "Bo", "30 Rats", "dead")) == (True, True, True)


def test_all_who_fall_to_one_hand_or_one_cause_in_a_round_are_told_of_together():
    rats = "add Rat count=11 side=vermin hp=5 db=0; start Ada"
    assert "eleven Rats die." in recap(camp(rats, "kill vermin; end"))
    blows = (f"attack Rat{number} total=90 force" for number in range(1, 9))
    assert "Ada kills eight Rats." in recap(camp(rats, *blows, "end"))


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("then", ["fate Ilse; end", "end; fate Ilse"])
def test_it_tells_no_critical_that_did_no_harm_and_no_death_that_fate_undid(players, then):
    fight = play(
        "option seed=1 death=hits; add Ilse side=heroes hp=100 db=0 fate=2; add Orc side=foes hp=50 ob=80",
        "start Orc Ilse; damage Ilse 30; attack Ilse roll=97,82 crit=27,36 pool=0",
    )
    assert who(fight, "Ilse").health == "dead"
    text = recap(play(then, fight=fight), players=players)
    assert "cheats death" in text
    assert not re.search("lips|dead|not rise|dies|kills|an end of", text)


def test_it_ends_on_how_things_stood_after_the_fight_and_has_the_notes_typed_then():
    text = recap(
        camp(
            "add Orc hp=9; start Ada; bleed Ada 2; end; Bo: staunch Ada force",
            'note "The bell tolls." public',
        )
    )
    assert ("bleeding" in text, "The bell tolls." in text) == (False, True)


def test_one_who_was_healed_after_the_fight_is_not_said_to_have_come_through_unhurt():
    text = recap(camp("add Orc hp=9; start Ada; damage Ada 70; end; heal Ada 70"))
    assert has(text, "Ada has recovered since", "Bo comes through without a scratch")


def test_the_players_recap_has_no_hidden_name_no_true_name_and_no_private_note():
    fight = duel(
        "add Spy hp=9 ob=50 hidden; edit Bob alias=Stranger; note ambush; note Dusk public",
        "Spy: attack Ann total=150 force; kill Bob",
    )
    text = recap(fight, players=True)
    assert [each in text for each in ("omeone unseen", "Stranger is dead", "Dusk", "Spy", "ambush")] == [
        True,
        True,
        True,
        False,
        False,
    ]


def test_a_foe_who_is_dying_of_a_critical_is_so_for_the_gm_and_only_senseless_for_the_players():
    fight = play(
        "option seed=1; add Ada side=heroes hp=100 ob=60; add Orc side=foes hp=80 db=0; start Ada Orc",
        "attack Orc roll=95 crit=99; end",
    )
    assert who(fight, "Orc").dying
    assert ("Orc lies dying" in recap(fight), "dying" in recap(fight, players=True)) == (True, False)


@pytest.mark.parametrize("lines", ["end; damage Ada 5", "damage Ada 5; heal Ada 5; end"])
def test_one_who_lost_a_hit_point_at_any_time_has_not_come_through_without_a_scratch(lines):
    assert "without a scratch" not in recap(camp("add Orc hp=9; start Ada", lines))
