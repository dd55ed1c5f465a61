"""How a recap reads aloud."""

import pytest

from projections.campaign.recap.aloud import crowd
from tests.campaign.scene import AT_THE_FORD, camp, recap
from tests.support import duel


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


def test_a_foe_who_hides_has_not_fled_and_is_not_beaten():
    text = recap(duel("edit Bob hidden; end"), players=True)
    assert ("Bob slips out of sight" in text, "the fighting stops" in text, "the field" in text) == (
        True,
        True,
        False,
    )
