"""A cause is stored as a code with values, and put into words when it is shown."""

import copy
import json
import pickle

import pytest

from core.rulebook import STANDARD
from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from tests.support import duel

# Advice in entry 5, an override in 6, a conflict at 8 and a flag on 10.
EVENTFUL = (
    "clear Bob stun; Bob: prone force; next; parry 10; next; attack Bob roll=50 pool=10",
    "insert 8 stun Bob downed 1",
)


def reworded():
    rulebook = copy.copy(STANDARD)
    rulebook.messages = {
        code: each._replace(text=f"«{each.text}»") for code, each in STANDARD.messages.items()
    }
    return rulebook


class Reworded(Fight):
    rulebook = reworded()


@pytest.fixture
def fight():
    return duel(*EVENTFUL)


def test_advice_overrides_conflicts_and_flags_are_stored_with_codes(fight):
    entries = [json.loads(line)["entry"] for line in list(fight.export("jsonl"))[1:]]
    steps = {step["number"]: step for step in entries[-1]["revisions"]}
    assert entries[4]["events"][0]["cause"] == {"code": "nothing-to-clear", "values": {"name": "Bob"}}
    assert entries[5]["events"][0]["cause"] == {
        "code": "others-turn",
        "values": {"name": "Bob", "active": "Ann"},
    }
    assert steps[8]["cause"] == {"code": "helpless", "values": {"name": "Bob", "stun": "downed"}}
    assert steps[10]["flags"][0]["cause"]["values"]["why"]["code"] == "short-of-pool"


def test_a_later_release_shows_them_in_its_own_words_and_finds_the_log_sound(fight, tmp_path):
    FightFile(tmp_path / "later.fight", Reworded).import_jsonl(map(str.encode, fight.export("jsonl")))
    with Reworded.open(tmp_path / "later.fight") as later:
        assert later.status().conflicts[0].reason == "«Bob can do nothing (downed).»"
        told = "".join(later.export("markdown"))
        assert "«Bob has nothing of that kind to clear.»" in told
        assert "Forced: «It is Ann's turn, not Bob's.»" in told
        assert "««Bob has 0 pool, not 10.» It goes ahead without that.»" in told
        assert "«Bob can do nothing (downed).»" in "".join(later.export("script"))
        assert later.audit().ok


def test_a_conflicts_reason_is_whole_whatever_a_name_holds():
    fight = duel('add "St. Cat" hp=9; damage "St. Cat" 1; insert 6 kill "St. Cat"')
    assert fight.status().conflicts[0].reason == "St. Cat is dead."


def test_a_rules_refusal_can_be_sent_between_processes():
    with pytest.raises(Refusal) as caught:
        duel().do("Bob: parry 10")
    assert str(pickle.loads(pickle.dumps(caught.value))) == caught.value.args[0]
