import re

from tests.campaign.scene import camp, campaign, recap
from tests.support import duel, has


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
        *(f"{('Ada', 'Bo')[number % 2]}: attack Rat{number} total=90 force" for number in range(1, 31)),
        "kill Bo; end",
    )
    text = recap(fight)
    assert len(re.findall("Rat[0-9]", text)) == 6
    assert ("Rat30" in text, has(text, "Bo dies"), has(text, "Bo", "30 Rats", "dead")) == (True, True, True)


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
