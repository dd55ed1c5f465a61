import random
import subprocess
import sys

import pytest

from core.engine.book import Rulebook
from core.engine.rule import Rule
from core.hooks import ROUND_BEGINS
from core.rulebook import STANDARD
from events.conditions.health import Kill
from fightlog import Fight
from tests.recorded.recorder import accepts, recording
from tests.support import ROOT, duel, lost, new_fight, play

# A margin of 40 is doubled for the round spent preparing, and then halved for the boneless target.
DOUBLED_THEN_HALVED = "grit Bob boneless; prepare damage; next; next; attack Bob roll=90"


def shuffled(seed):
    def mixed(things):
        return random.Random(seed).sample(things, len(things))

    modules = [module._replace(rules=tuple(mixed(module.rules))) for module in mixed(STANDARD.modules)]

    class Shuffled(Fight):
        rulebook = Rulebook(STANDARD.version, mixed(STANDARD.base_rules), modules)

    return Shuffled


def test_damage_is_halved_after_all_that_raises_it():
    assert lost(duel(DOUBLED_THEN_HALVED, a="weapon=mace", options="gritty=on")) == 40


@pytest.mark.parametrize("seed", [1, 2, 4, 5])
def test_no_result_depends_on_the_order_in_which_rules_are_listed(seed):
    fights = new_fight(), new_fight(shuffled(seed))
    for line, _ in recording()["fights"][seed]["lines"]:
        assert accepts(fights[0], line) == accepts(fights[1], line)
    usual, other = ("".join(fight.export("csv")) for fight in fights)
    assert other == usual


def test_no_result_depends_on_the_order_of_imports():
    program = f"""
import importlib, pkgutil, core
for name in sorted((found.name for found in pkgutil.walk_packages(core.__path__, "core.")), reverse=True):
    if ".modules." in name:
        importlib.import_module(name)
from tests.support import duel, lost
print(lost(duel({DOUBLED_THEN_HALVED!r}, a="weapon=mace", options="gritty=on")))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert (result.stdout, result.stderr) == ("40\n", "")


def test_hooks_run_from_the_lowest_order_up_for_one_combatant_after_another():
    rule, called = Rule("watching"), []
    for order in (30, 5):
        rule.on(ROUND_BEGINS, order)(lambda decision, who, order=order: called.append((who.name, order)))

    class Watched(Fight):
        rulebook = STANDARD.with_rules(rule)

    play("add Ann hp=9; add Bob hp=9; start Bob Ann", fight=Watched.in_memory())
    assert called == [("Ann", 5), ("Ann", 30), ("Bob", 5), ("Bob", 30)]


@pytest.mark.parametrize(
    ("declare", "claimed"),
    [
        (lambda rule: rule.on(ROUND_BEGINS, order=10)(print), "order 10 when a round begins"),
        (lambda rule: rule.decides(Kill)(print), "verb kill"),
        (lambda rule: rule.message("dead", "Gone."), "code dead"),
        (lambda rule: rule.term("ob", "OB", "Again."), "term ob"),
    ],
)
def test_two_rules_may_not_claim_the_same_thing(declare, claimed):
    declare(rule := Rule("rival"))
    with pytest.raises(ValueError, match=claimed):
        STANDARD.with_rules(rule)
