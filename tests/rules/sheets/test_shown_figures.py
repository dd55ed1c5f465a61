"""The sheet and the board show the figures that attacks use."""

import pytest

from fightlog.queries.answers import sheet
from tests.support import duel, has, lost, timeline_of, total, who


def figure(fight, label):
    (figures,) = (each for each in sheet(timeline_of(fight), "Bob").sections if each.title == "Figures")
    return next(row for row in figures.rows if row.label == label)


@pytest.mark.parametrize(("way", "ob"), [("agility", 20), ("weapon", 30)])
def test_the_ranged_ob_follows_the_option(way, ob):
    fight = duel(b="ag=20 bs=30 weapon=bow", options=f"ranged-ob={way}")
    row = figure(fight, "ranged OB")
    assert (row.value, "Agility 20" in row.rule) == (str(ob), way == "agility")
    assert total(fight, "Bob: attack Ann total=0 force") == ob


@pytest.mark.parametrize(
    ("setting", "armour"),
    [
        ("edit Bob armour=medium", 20),
        ("option armoury=on; edit Bob armour=heavy; wear Bob leather", 10),
        ("option gritty=on shield=armour; edit Bob armour=light shield=20", 20),
        ("option gritty=on shield=armour; edit Bob armour=heavy shield=20", 33),
        ("edit Bob armour=light; mark Bob Strong damage=5", 10),
    ],
)
def test_the_armour_is_what_a_blow_from_the_front_meets(setting, armour):
    assert figure(duel(setting), "armour").value == str(armour)
    assert lost(duel(setting, "attack Bob roll=90")) == 40 - armour


def test_armour_that_lowers_criticals_is_given_in_steps():
    row = figure(duel(b="armour=medium", options="armour=severity"), "armour")
    assert (row.value, has(row.rule, "Medium", "steps", "critical")) == ("2", True)


def test_a_shield_that_counts_as_armour_is_in_the_db_and_is_not_offered():
    fight = duel(b="shield=20", options="gritty=on shield=armour armour=db")
    assert (who(fight, "Bob").db, who(fight, "Bob").shield) == (10, 0)
    assert total(fight, "attack Bob total=0") == 50 - 10


def test_the_ob_of_someone_held_has_the_penalty_wherever_it_is_shown():
    fight = duel("grapple Bob total=150; next", options="gritty=on")
    assert who(fight, "Bob").ob == 50 - 25
    assert has(fight.do("sheet Bob").text, 25, "OB, sword in hand", "−25 held")
    assert has(fight.do("why Bob.ob").text, "Bob's ob", 25)
    assert total(fight, "attack Ann roll=50") == 50 + 25
