"""Secret marks, aliases and `reveal`."""

import pytest

from tests.secrecy.outputs import account, assert_same, everything
from tests.support import duel, play, refused, who


def seen(fight):
    return fight.players_status().combatants


def test_the_players_see_a_heros_mark_in_full_and_a_foes_by_name():
    fight = duel("mark Ann Keen ob=+10 rounds=2; mark Bob Keen ob=+17 rounds=3")
    assert (seen(fight)[0].ob, [(mark.name, mark.rounds) for mark in seen(fight)[1].marks]) == (
        60,
        [("Keen", 3)],
    )
    assert account(fight)[-2:] == ["Ann is marked Keen: +10 OB, for 2 rounds.", "Bob is marked Keen."]
    assert not any("17" in text for name, text in everything(fight).items() if name != "html")


@pytest.mark.parametrize("bearer", ["Ann", "Bob"])
def test_a_secret_mark_shows_in_nothing_that_they_get(bearer):
    secret = f"mark {bearer} Curse secret rolls=-5 ob=-5 db=-5 rounds=1 remind=Itch immune=injury"
    lines = "check dodge roll=40; attack Bob roll=10; next; next; check cool vs=50 roll=90; next; next"
    assert_same(everything(duel(lines)), everything(duel(secret, lines)))


def test_what_a_secret_mark_brings_about_is_told_without_its_cause():
    fight = duel(
        "mark Ann Curse secret rolls=-20 hp=-1d4+2; check 30 vs=70 roll=45; next; next roll.Ann.curse=1"
    )
    assert account(fight)[-3] == "Ann rolls skill: 45 roll +30 skill = 75 against 70. Failure."
    assert account(fight)[-1] == "Round 2. Ann's turn. Ann 200 → 197."
    assert not any("Curse" in text for text in everything(fight).values())


def test_the_players_get_an_alias_wherever_the_name_would_be():
    lines = "option gritty=on; next; grapple Ann total=150; mark {0} Slow; damage {0} 90; kill {0}"
    disguised = duel(lines.format("Bob"), b='alias="The Shape"')
    named = play('fix 3 name="The Shape"', fight=duel(lines.format("Bob")))
    assert "Bob" not in "".join(everything(disguised).values())
    assert (account(disguised), seen(disguised)) == (account(named), seen(named))


def test_several_in_sight_with_one_alias_are_numbered_and_the_hidden_are_not_counted():
    fight = play(
        "add Shape hp=9 hidden; add Guard hp=9; add Spy hp=9 alias=Guard; add Rat count=2 hp=9 alias=Shape"
    )
    assert [each.name for each in seen(fight)] == ["Guard", "Guard 2", "Shape", "Shape 2"]


def test_each_keeps_its_number_whoever_else_is_hidden_or_unmasked():
    fight = play("add Wolf count=3 hp=9 alias=Dog; edit Wolf1 hidden; edit Wolf2 -alias")
    assert [each.name for each in seen(fight)] == ["Wolf2", "Dog 3"]


def test_a_secret_mark_that_is_renewed_stays_secret_unless_the_line_says():
    fight = duel("mark Ann Doom secret rounds=9")
    assert "replaces the earlier one" in fight.do("mark Ann Doom rounds=4").text
    assert seen(fight)[0].marks == []
    assert seen(play("mark Ann Doom secret=off", fight=fight))[0].marks[0].name == "Doom"


def test_they_are_told_when_what_they_call_someone_changes_and_only_then():
    fight = duel("rename Bob Rob; edit Rob -alias", b="alias=Shape")
    assert account(fight)[-2:] == ["The fight begins. Round 1. Ann's turn.", "Shape is now called Rob."]


def test_a_roll_is_the_gms_unless_it_is_public():
    assert account(duel('roll 1d6 "ambush"; roll 1d6 "weather" roll=4 public'))[-2:] == [
        "The fight begins. Round 1. Ann's turn.",
        "Rolled 1d6 for weather: 4.",
    ]


def test_reveal_brings_the_hidden_of_a_group_into_view_and_tells_the_players():
    fight = duel("add Rat count=2 side=foes hp=9 hidden; reveal foes")
    assert (account(fight)[-1], who(fight, "Rat2").hidden) == ("Rat1 and Rat2 appear.", False)
    refused(fight, "reveal Rat1", "not-hidden")


@pytest.mark.parametrize(
    "line", ["attack Bob roll=10", "Bob: attack Ann roll=10 force", "foes: attack Ann force"]
)
def test_an_attack_by_or_on_someone_hidden_offers_it(line):
    assert "`reveal Bob`" in duel(b="hidden").do(line).text
    assert "reveal" not in duel().do(line).text
