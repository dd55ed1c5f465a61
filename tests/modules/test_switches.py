import pytest

from core.engine.book import Rulebook
from core.rulebook import STANDARD
from fightlog import Fight
from tests.recorded.recorder import accepts
from tests.simulation.gm import RandomGM
from tests.support import duel, lost, new_fight, play, refused, who


class WithoutModules(Fight):
    rulebook = Rulebook(STANDARD.version, STANDARD.base_rules)


@pytest.mark.parametrize(
    ("line", "module"), [("grapple Bob", "gritty"), ("luck Ann", "gritty"), ("wear Ann flak", "armoury")]
)
def test_a_module_is_off_unless_the_table_turns_it_on(line, module):
    refused(duel(), line, f"option {module}=on")
    refused(duel(f"option {module}=on; option {module}=off"), line, f"option {module}=on")


def test_there_are_no_odds_for_the_attack_of_a_module_that_is_off():
    refused(duel(), "odds grapple Bob", "option gritty=on")


@pytest.mark.parametrize("seed", range(4))
def test_with_the_modules_off_a_fight_has_the_same_events_as_with_no_modules_at_all(seed):
    gm, off, absent = RandomGM(seed), new_fight(), new_fight(WithoutModules)
    for fight in (off, absent):
        fight.run(gm.opening)
    for _ in range(150):
        if not (line := gm.line(off)).startswith("option shield="):  # which only gritty knows
            assert accepts(off, line) == accepts(absent, line)
    assert off.status().entry > 50
    assert list(off.export("csv")) == list(absent.export("csv"))


@pytest.mark.parametrize(
    ("module", "setting_up"), [("gritty", "grit Bob boneless luck=5"), ("armoury", "wear Bob plate force")]
)
def test_a_module_that_is_turned_off_again_leaves_attacks_and_the_board_alone(module, setting_up):
    """A margin of 40 is halved for the boneless, or lowered by two pips."""
    attack, sheet = "attack Bob roll=90", {"a": "weapon=mace int=50", "options": f"{module}=on"}
    on, off = duel(setting_up, attack, **sheet), duel(setting_up, f"option {module}=off", attack, **sheet)
    assert (lost(on), len(who(on, "Bob").conditions)) == (20, 1)
    assert (lost(off), who(off, "Bob").conditions) == (40, [])


def test_a_modules_action_is_corrected_and_explained_like_any_other():
    fight = duel(options="gritty=on")
    prepared = fight.do("prepare bonus").number
    attack = play("next; next", fight=fight).do("attack Bob roll=60").number
    assert any("prepared" in row and f"entry {prepared}" in row for row in fight.why(attack).splitlines())
    fight.do(f"fix {prepared} damage")
    assert lost(fight) == 20
    assert fight.audit().ok
