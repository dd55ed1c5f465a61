"""Every option is changed in turn, and a result follows it."""

import re
from pathlib import Path

import pytest

from fightlog import Fight, Refusal
from tests.support import duel, has

SCENES = {
    "BOW": "edit Ann weapon=bow ranged-ob=50",
    "CAT": "add Cat side=foes hp=200 ob=50 db=0 shield=20",
    "TABLES": "option criticals=tables",
    "GRITTY": "option gritty=on",
    "ARMOURY": "option armoury=on",
    "KIT": "grit Ann kits=1; damage Bob 100",
    "HOLD": "edit Ann brawl-ob=50; grapple Bob roll=90",
    "FLASH": "wear Bob conversion-field; attack Bob roll=90",
    "ROAD": "zone a; zone b next=a; zone c next=b; zone d next=c; zone e next=d; zone f next=e; place Ann a",
}
LINES = Path(__file__).with_name("each_option.txt").read_text("utf-8").splitlines()
ROWS = [[part.strip() for part in line.split("|")] for line in LINES if line and line[0] != "#"]


def outcome(setting, script):
    """The last line's answer or refusal, and then the board."""
    *first, last = re.sub("[A-Z]{3,}", lambda name: SCENES[name[0]], script).split(";")
    fight = duel(*first, options=setting)
    try:
        answer = fight.do(last).text
    except Refusal as refusal:
        answer = str(refusal)
    figures = (
        f"{who.name}.{key}={getattr(who, key)}"
        for who in fight.status().combatants
        for key in who.__struct_fields__
    )
    return "\n".join([answer, *figures])


@pytest.mark.parametrize(("setting", "script", "follows"), ROWS, ids=[row[0].split("=")[0] for row in ROWS])
def test_a_result_follows_the_option_and_does_not_come_without_it(setting, script, follows):
    assert has(outcome(setting, script), follows)
    assert not has(outcome(setting.partition(" ")[2], script), follows)


def test_every_option_but_the_seed_is_tried():
    assert sorted(row[0].partition("=")[0] for row in ROWS) == sorted(
        Fight.rulebook.options.keys() - {"seed"}
    )
