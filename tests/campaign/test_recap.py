import re

import pytest

from projections.campaign.recap.aloud import crowd
from tests.campaign.scene import AT_THE_FORD, camp, campaign
from tests.support import duel


def recap(played, **how):
    return "".join(played.export("recap", **how))


def test_a_recap_has_the_turning_blows_who_fell_and_the_wounds_that_the_party_carries_on():
    assert recap(camp(AT_THE_FORD)).split("\n\n") == [
        "Fight 1: ford",
        "Ada and Bo face two Goblins.",
        "In the first round, Ada kills Goblin1. In answer, Goblin2 slashes Ada and draws blood. "
        "Goblin2 quits the field.",
        "After one round the party holds the field. Goblin1 is dead. Goblin2 has left the field.",
        "Ada is hurt and still Feverish, with an injured leg (a torn calf), and needs five days of rest. "
        "Bo comes through without a scratch.\n",
    ]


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
    assert "Bob bleeds to death." in recap(
        duel("bleed Bob 900; attack Bob total=60; next; next", options="death=hits")
    )


def test_a_long_fight_is_told_in_a_few_blows_but_no_heros_fall_is_left_out():
    fight = camp(
        "add Rat count=30 side=foes hp=5 db=0; start Ada",
        *(f"{('Ada', 'Bo')[number % 2]}: attack Rat{number} total=90 force" for number in range(1, 31)),
        "kill Bo; end",
    )
    text = recap(fight)
    assert len(re.findall("Rat[0-9]", text)) == 6
    assert ("Rat30" in text, "Bo dies." in text, "Bo and 30 Rats are dead." in text) == (True, True, True)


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


@pytest.mark.parametrize(
    ("stem", "several"),
    [
        ("Goblin", "Goblins"),
        ("Wolf", "Wolves"),
        ("Beastman", "Beastmen"),
        ("Shaman", "Shamans"),
        ("Harpy", "Harpies"),
        ("Witch", "Witches"),
        ("Man-at-arms", "Men-at-arms"),
        ("Knight of Ash", "Knights of Ash"),
        ("Undead", "Undead"),
    ],
)
def test_a_mob_is_read_out_as_a_number_and_a_plural(stem, several):
    assert crowd(["Ada", *(f"{stem}{number}" for number in range(1, 5))]) == f"Ada and four {several}"


def test_a_foe_who_hides_has_not_fled_and_is_not_beaten():
    text = recap(duel("edit Bob hidden; end"), players=True)
    assert ("Bob slips out of sight" in text, "the fighting stops" in text, "the field" in text) == (
        True,
        True,
        False,
    )


def test_a_new_name_is_told_so_that_the_listeners_can_follow():
    assert "Stranger comes to be known as Bob." in recap(
        duel("edit Bob -alias", b="alias=Stranger"), players=True
    )


def test_only_a_death_from_bleeding_is_told_as_one():
    assert "Ann dies." in recap(duel("effect Ann dies:1; bleed Ann 1; next; next"))
    assert "Ann collapses, still Poisoned." in recap(duel("mark Ann Poisoned hp=-200; next; next"))


def test_allies_stand_with_the_party_and_a_hero_who_is_down_is_named_at_the_start():
    text = recap(camp("add Mule side=allies hp=9; damage Bo 80; start encounter=bridge; kill Troll; end"))
    assert ("Ada and Mule face Troll. Bo is already down." in text, "the party holds the field" in text) == (
        True,
        True,
    )
