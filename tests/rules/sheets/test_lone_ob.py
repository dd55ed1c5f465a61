import pytest

from core.engine.dice import Dice
from core.engine.state import State
from core.rulebook import STANDARD
from events.setup.combatants import Add, Sheet
from tests.support import play, who


@pytest.mark.parametrize("weapon", ["unarmed", "bow", "javelin", "crossbow", "sword"])
@pytest.mark.parametrize(
    "how",
    [
        "add Bear hp=9 ob=90 weapon={}",
        "add Bear hp=9 ob=90 weapon={} encounter=cave; bring cave",
        "add Bear hp=9 ob=40 weapon={} encounter=cave; revise cave Bear ob=90; start encounter=cave",
        "add Bear hp=9 ob=40 weapon={} encounter=cave; bring cave Bear ob=90",
        "add Bear hp=9 ob=40 weapon={}; edit Bear ob=90",
        "add Bear hp=9 ob=40 weapon={}; fix 1 ob=90",
        "add Bear hp=9; edit Bear ob=90 weapon={}",
    ],
)
def test_a_lone_ob_is_for_the_weapon_in_hand_however_it_is_given(how, weapon):
    assert who(play(how.format(weapon)), "Bear").ob == 90


@pytest.mark.parametrize(("own", "ob"), [("bs=45", 45), ("ranged-ob=55", 55), ("skill.bow=60", 60)])
def test_a_weapon_with_a_figure_of_its_own_keeps_it(own, ob):
    assert who(play(f"add Elf hp=9 ob=90 weapon=bow {own}; edit Elf ob=95"), "Elf").ob == ob


def test_a_swordsman_who_takes_up_a_bow_does_not_bring_his_ob_to_it():
    assert who(play("add Al hp=9 ob=90; Al: wield bow; edit Al ob=95"), "Al").ob == 30


def test_an_entry_from_earlier_rules_keeps_the_figures_that_it_gave():
    add = Add("Bear", Sheet(hp=9, ob=90, weapon="unarmed"))
    assert STANDARD.decide(State(), add, Dice(add, ""), played_under=2).events[0].figures.brawl_ob == 30
