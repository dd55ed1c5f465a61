"""`2/earlier.*` were written by that release, in which allies retired with the foes, a lone OB was for
melee, and the unconscious made checks."""

from pathlib import Path

import pytest

from fightlog import Fight
from tests.support import board

FOLDER = Path(__file__).parent / "2"
AS_PLAYED = [("Ada", 70, 40), ("Bo", -5, 0), ("Hob", 9, 30), ("Bear", 100, 30), ("Elf", 9, 30)]


def figures(fight):
    return [(each.name, each.hp, each.ob) for each in fight.status().combatants]


def replayed(script):
    fight = Fight.in_memory()
    fight.run(script)
    assert fight.audit().ok
    return fight


@pytest.fixture
def old(cli):
    cli("import", "old.fight", FOLDER / "earlier.jsonl")
    with Fight.open("old.fight", create=False) as fight:
        yield fight


def test_a_released_script_plays_as_it_did():
    assert figures(replayed((FOLDER / "earlier.txt").read_text("utf-8"))) == AS_PLAYED


def test_a_correction_leaves_released_entries_their_meaning(old):
    old.do("insert 2 note forgotten")
    assert (figures(old), old.status().conflicts, old.audit().ok) == (AS_PLAYED, [], True)


def test_its_script_today_has_both_the_old_meanings_and_the_new(old):
    old.run("insert 2 note forgotten\nretire others\nbring cave")
    assert figures(old)[2:] == [("Hob", 9, 30), ("Bear", 100, 90)]
    assert board(replayed("".join(old.export("script")))) == board(old)
