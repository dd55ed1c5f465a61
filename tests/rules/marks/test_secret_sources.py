"""A player sees their own check, and never a secret source."""

import msgspec
import pytest

from tests.rules.marks.scene import trio
from tests.secrecy.outputs import everything
from tests.support import has

BITE = "Orc: attack Ada roll=55 roll.Ada.endurance=10 force"


def told(fight):
    return "\n".join(line for passage in fight.history().players_recent(99) for line in passage.lines)


def test_the_party_sees_its_own_check_and_a_source_that_is_in_sight_by_its_alias():
    fight = trio("edit Orc alias=Shape; mark Orc Venom", BITE)
    assert has(told(fight), "Ada rolls Endurance", "from Shape", "10 roll", "Failure")
    assert fight.players_status().combatants[0].marks[0].source == "Shape"


@pytest.mark.parametrize("secret", ["edit Orc hidden; mark Orc Venom", "mark Orc Venom secret"])
def test_a_source_that_is_hidden_or_works_by_a_secret_mark_is_not_named(secret):
    fight = trio(secret, BITE)
    assert has(told(fight), "Ada rolls Endurance to resist Poisoned: 10 roll")
    assert fight.players_status().combatants[0].marks[0].source is None
    said = (
        told(fight).partition("Ada rolls")[2]
        + msgspec.json.encode(fight.why("Ada.Poisoned", players=True)).decode()
    )
    assert "Orc" not in said
    assert "Venom" not in said
    assert "unseen" not in said


def test_a_mark_with_a_hidden_source_looks_like_one_with_none():
    lurker = "add Spy hp=9 hidden"
    fights = (
        trio(f"mark Bo Weak ob=-5 {keys}", end, before=lurker)
        for keys, end in [("", "unmark Bo Weak"), ("from=Spy until=source-falls", "kill Spy")]
    )
    plain, sourced = map(told, fights)
    assert plain == sourced
    assert "no longer marked Weak." in plain


@pytest.mark.parametrize("initiative", ["once", "simultaneous"])
def test_a_check_against_a_secret_mark_does_not_name_it_or_show_that_it_took(initiative):
    secret = (
        f"option initiative={initiative}; preset Rot db=-5 secret; weapon sword inflicts=Rot resist=endurance"
    )
    fight = trio(secret, BITE, "next; next; next")
    assert has(told(fight), "Ada rolls Endurance", "Failure")
    assert not [key for key, text in everything(fight).items() if "Rot" in text or 'rot"' in text]
    passed = trio(secret, BITE.replace("=10", "=90"), "next; next; next")
    assert told(fight).partition("Failure.")[2] == told(passed).partition("Success.")[2]


def test_a_foes_check_its_ability_and_its_uses_are_not_told():
    text = told(trio("edit Orc knows=mend; damage Orc 30; Orc: use mend force; use jinx Orc roll.Orc.wp=11"))
    assert has(text, "Orc uses a power")
    assert has(text, "Orc is marked Ill-starred by Ada")
    assert "mend" not in text
    assert "11 roll" not in text


def test_being_surprised_by_the_hidden_is_a_secret():
    fight = trio("option gritty=on; grit Ada luck=9; edit Orc hidden; notice roll=6")
    assert "Surprised" not in told(fight)
    assert fight.status().combatants[0].marks[0].name == "Surprised"


def test_the_players_are_not_told_at_whose_turn_a_mark_from_a_secret_source_ends():
    told = trio("mark Orc Venom secret", BITE).why("Ada.Poisoned", players=True)
    assert "3 more rounds" in told
    assert "turn" not in told.partition("history")[0]


def test_a_blast_does_not_show_that_it_reached_someone_hidden():
    def passages(hidden, victims):
        fight = trio(hidden, f"Orc: use fireball {victims} roll=10 force")
        return [each.lines for each in fight.log(players=True)]

    assert passages("add Imp hp=9 hidden", "Imp Ada") == passages("note nobody", "Ada")


def test_their_audit_does_not_say_which_of_the_gms_lines_forced_a_check():
    audit = everything(trio("mark Orc Fear secret roll.Ada.cool=31 roll.Bo.cool=73", "undo"))["audit"]
    assert "Ada rolls 31 (forced check)" in audit
