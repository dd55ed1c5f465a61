"""All that a rule gets with no more than its own file, `poison.py`."""

import pytest

from fightlog import FileProblem
from fightlog.fight_file import FightFile
from tests.rulebook.poison import PoisonFight
from tests.support import lost, play, refused, total, who

SETUP = "add Ann side=heroes hp=99 ob=50 db=0; add Bob hp=99 ob=50 db=0; start Ann Bob; poison Bob 3"
ROUND = "next; next"


@pytest.fixture
def fight():
    """Bob was poisoned in entry 4, and two more rounds have begun."""
    return play(SETUP, ROUND, ROUND, fight=PoisonFight.in_memory())


def test_its_verb_is_read_and_its_event_told():
    fight = play("add Bob hp=9", fight=PoisonFight.in_memory())
    assert fight.do("POISON b strength=2").lines == ["Bob has poison of strength 2."]
    assert who(fight, "Bob").conditions == ["poisoned"]
    refused(fight, "poison Bob 1", "poisoned already. Let them `rest`")


def test_its_effect_comes_each_round_until_a_rest(fight):
    assert lost(fight) == 6
    assert lost(play("end; rest; start Ann Bob", ROUND, fight=fight)) == 0


def test_its_hook_runs_at_its_stated_place(fight):
    reply = play("bleed Bob 1; next", fight=fight).do("next")
    assert [each.cause for each in reply.events if each.tag() == "damage-taken"] == ["bleeding", "poison"]


def test_it_is_undone_and_redone(fight):
    assert [lost(play(line, fight=fight)) for line in ("undo", "undo 2", "redo 3")] == [3, 0, 6]
    assert who(play("undo 5", fight=fight), "Bob").conditions == []


def test_it_is_corrected_and_follows_a_corrected_name(fight):
    assert lost(play("fix 4 10", fight=fight)) == 20
    assert lost(play("fix 2 name=Rob", fight=fight), "Rob") == 20
    assert lost(play("drop 4", fight=fight), "Rob") == 0
    assert fight.audit().ok


def test_its_refusal_becomes_a_conflict_with_its_code(fight):
    (conflict,) = play("insert 4 poison Bob 1", fight=fight).status().conflicts
    assert (conflict.entry, conflict.cause.code) == (4, "already-poisoned")
    assert (conflict.reason, lost(fight)) == ("Bob is poisoned already.", 2)


def test_why_traces_its_term_and_its_damage(fight):
    assert total(fight, "Bob: check 50 roll=50") == 97
    (row,) = [row for row in fight.why(9).splitlines() if "nausea" in row]
    assert all(part in row for part in ("−3", "entry 4", "Poison takes its strength off every roll."))
    assert fight.why("Bob.hp").count("Poison.") == 2


def test_it_is_in_help_and_completion(fight):
    group = fight.screen().help("all").partition("The GM's word")[2].partition("\n\n")[0]
    assert "poison" in group.split()
    assert "hit points a round" in fight.screen().help("poison")
    assert [each.text for each in fight.screen().complete("poi")] == ["poison", "mark"]
    assert [each.text for each in fight.screen().complete("poison B")] == ["Bob"]


@pytest.mark.parametrize("format", ["markdown", "csv", "html"])
def test_it_is_exported_and_the_players_get_only_a_glimpse(fight, format):
    assert "Bob has poison of strength 3." in "".join(fight.export(format))
    theirs = "".join(fight.export(format, players=True))
    assert "Bob looks ill." in theirs
    assert "strength" not in theirs


def test_it_survives_a_script_an_import_a_snapshot_and_a_carry(fight, tmp_path):
    assert lost(play("".join(fight.export("script")).replace(";", ""), fight=PoisonFight.in_memory())) == 6
    play(*["note filler"] * 60, fight=fight)
    FightFile(tmp_path / "copy.fight", PoisonFight).import_jsonl(map(str.encode, fight.export("jsonl")))
    with PoisonFight.open(tmp_path / "copy.fight") as copy:
        assert lost(play(ROUND, fight=copy)) == 9
    later = PoisonFight.in_memory()
    later.apply(fight.party(["Bob"]))
    assert who(later, "Bob").conditions == ["poisoned"]


def test_importing_it_changes_no_other_fight(fight, tmp_path):
    refused(play("add Bob hp=9"), "poison Bob 3", "no verb")
    with pytest.raises(FileProblem, match=r"Entry 4 .* newer"):
        FightFile(tmp_path / "copy.fight").import_jsonl(map(str.encode, fight.export("jsonl")))
