import subprocess
import sys

from fightlog import Fight
from tests.support import ROOT, play


def output(example, path, typed=""):
    command = [sys.executable, ROOT / "examples" / example, path]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=True
    ).stdout.splitlines()


def test_the_chat_bot_plays_a_turn_and_tells_only_the_gm_of_the_hidden(tmp_path):
    chat = """gm> add Ann side=heroes hp=50 ob=50
        gm> add Bob side=foes hp=77 db=0
        gm> add Lurker side=foes hp=9 hidden
        gm> start Ann Bob Lurker
        gm> seat sam Ann
        sam> attack Lurker
        kim> next
        sam> attack Bob 55"""
    lines = output("chat_bot.py", tmp_path / "it.fight", chat)
    public = "\n".join(each for each in lines if each.startswith("[to everyone]"))
    assert ("Lurker" in public, "77" in public, "Lurker: 9 hit points" in "".join(lines)) == (
        False,
        False,
        True,
    )
    assert [each.split(". ")[0] for each in lines[-3:]] == [
        "[to sam] There is no combatant 'Lurker'",
        "[to kim] That is no seat's token",
        "[to everyone] Ann attacks Bob, rolling 55",
    ]


def test_the_dice_analysis_counts_first_faces_as_corrected(tmp_path):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        rolls = "Ann: check dodge roll=90; " * 4 + "Bob: check dodge roll=97,10; Bob: check dodge total=300"
        play("add Ann hp=9; add Bob hp=9", rolls, "Bob: check dodge roll=50; fix 9 roll=13", fight=fight)
    assert output("dice.py", path) == ["Ann: mean 90.0 of 4, hot", "Bob: mean 55.0 of 2, within chance"]


def test_the_chat_bot_asks_the_gm_about_an_action_that_waits(tmp_path):
    chat = "gm> add Ann count=2 side=heroes hp=50\ngm> start Ann1\ngm> seat sam Ann1\n"
    chat += "sam> attack Ann2 8\ngm> decline\nsam> attack Ann2 9\ngm> allow"
    lines = output("chat_bot.py", tmp_path / "it.fight", chat)
    assert lines.count("[to sam] That is waiting for the GM.") == 2
    assert lines[-1].startswith("[to everyone] Ann1 attacks Ann2: 9 roll")
