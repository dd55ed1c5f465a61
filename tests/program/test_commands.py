import json
from pathlib import Path

import pytest

import fightlog
from fightlog import Fight
from tests.support import has, play, program, state_of


def status(cli, *arguments):
    return json.loads(cli("status", *arguments, "--json")[1])


def test_the_demo_settles_its_dispute_writes_its_files_and_never_overwrites_them(cli):
    assert [cli("demo")[0] for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in Path().iterdir()) == [
        "bridge-2.fight",
        "bridge-2.html",
        "bridge.fight",
        "bridge.html",
    ]
    assert status(cli, "bridge.fight")["combatants"][0]["hp"] == 52


def test_status_json_has_the_promised_keys(cli, bridge):
    then = status(cli, bridge, "--at", 29)
    aldric = then["combatants"][0]
    assert {key: then[key] for key in ("entry", "round", "active", "conflicts")} == {
        "entry": 29,
        "round": 2,
        "active": "Nob",
        "conflicts": [],
    }
    promised = {
        "name": "Aldric",
        "side": "heroes",
        "hp": 32,
        "max_hp": 70,
        "health": "wounded",
        "penalty": -20,
        "ob": 50,
    }
    promised |= {"db": 10, "activity": 0, "pool": 10, "bleed": 0, "prone": False, "injuries": []}
    assert aldric.items() >= promised.items()
    assert (
        aldric["stun"].items()
        >= {"level": "stunned", "rounds": {"stunned": 1}, "resisted": False, "may_resist": True}.items()
    )


def test_the_board_shows_whose_turn_it_is_and_who_may_resist(cli, bridge):
    rows = cli("status", bridge, "--at", 29)[1].splitlines()
    assert any(row.startswith("▶ Nob") for row in rows)
    assert any("Aldric" in row and "32/70" in row and "stunned 1, may resist" in row for row in rows)


def test_the_log_leaves_out_what_was_undone_unless_asked(cli, bridge):
    cli("do", bridge, "undo")
    assert json.loads(cli("log", bridge, "--json")[1])[-1]["entry"] == 34
    assert json.loads(cli("log", bridge, "--json", "--all")[1])[34]["notes"] == ["Undone."]


def test_replay_shows_a_round_as_corrected_or_as_played(cli, bridge):
    cli("do", bridge, "fix", 28, "shield")
    corrected, played = (cli("replay", bridge, "--round", 2, *how)[1] for how in ([], ["--as-played"]))
    assert ("= 118" in corrected, "52/70" in corrected, "= 138" in corrected) == (True, True, False)
    assert ("= 138" in played, "32/70" in played, "70/70" in played) == (True, True, True)


def test_replay_can_name_one_of_several_fights(cli, bridge):
    for line in ("end", "start Nob"):
        cli("do", bridge, line)
    assert "Hit for 22" not in cli("replay", bridge, "--round", 1)[1]
    assert "Hit for 22" in cli("replay", bridge, "--round", 1, "--fight", 1)[1]


def test_diff_shows_where_a_fork_parts_and_how_it_comes_out(cli, bridge):
    cli("fork", bridge, "if.fight", "--at", 27)
    cli("do", "if.fight", "attack Aldric roll=97,41 pool=30")
    out = cli("diff", bridge, "if.fight")[1]
    assert "after entry 27" in out
    assert has(out, 138, 38, "B critical", "→", 118, 18, "A critical")
    assert "the same" in cli("diff", bridge, bridge)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_to_the_same_head_hash_however_it_was_saved(cli, bridge, encoding):
    Path("out.jsonl").write_text(cli("export", bridge, "--format", "jsonl")[1], encoding, newline="\r\n")
    assert cli("import", "copy.fight", "out.jsonl")[0] == 0
    first, second = (json.loads(cli("audit", path, "--json")[1]) for path in (bridge, "copy.fight"))
    assert (second["ok"], second["head"]) == (True, first["head"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_works(cli, encoding):
    Path("s.txt").write_text("add “Old Göz” hp=30\ndamage “Old Göz” 5\n", encoding, newline="\r\n")
    cli("run", "new.fight", "s.txt")
    assert [(each["name"], each["hp"]) for each in status(cli, "new.fight")["combatants"]] == [
        ("Old Göz", 25)
    ]


def test_a_script_can_come_from_standard_input(tmp_path):
    assert "Ann" in program("run", tmp_path / "new.fight", "-", stdin="add Ann hp=5").stdout


def test_odds_and_armour_have_their_promised_keys(cli, bridge):
    odds = json.loads(cli("odds", bridge, "attack Nob", "--json")[1])
    assert (odds["hit"], odds["mean_damage"] > 0) == (0.5, True)
    assert json.loads(cli("armour", "--save", 5, "--move", 0.5, "--json")[1])["points"] == 1.5
    assert "torquemada" in cli("armour")[1]


def test_a_first_fight_needs_no_typing(cli):
    assert "Read " in cli("roster", "new.fight", "party", "--dry-run")[1]
    assert not Path("new.fight").exists()
    assert cli("roster", "new.fight", "party", "bestiary")[0] == cli("do", "new.fight", "start")[0] == 0


def test_a_built_in_table_can_be_edited_loaded_and_taken_into_each_new_fight(cli):
    cli("tables", "--write", "slash", "-o", "mine.csv")
    assert cli("tables", "usual.fight", "mine.csv", "--critical", "heat")[0] == 0
    cli("do", "usual.fight", "option armour=db seed=4")
    cli("new", "next.fight", "--like", "usual.fight")
    with Fight.open("next.fight") as fight:
        assert (list(state_of(fight).critical_tables), state_of(fight).options) == (
            ["heat"],
            {"armour": "db"},
        )


def test_a_party_is_carried_into_a_new_file_wounds_and_all(cli, bridge):
    with Fight.open(bridge) as fight:
        play(
            "injure Aldric 20 at=leg; end; Brynn: load; Brynn: aid Aldric total=90",
            "option gritty=on; grit Brynn luck=9; luck Brynn",
            fight=fight,
        )
    cli("carry", bridge, "next.fight")
    assert status(cli, "next.fight")["combatants"] == status(cli, bridge)["combatants"][:2]


def test_the_public_interface_is_small():
    assert sorted(fightlog.__all__) == [
        "CombatantStatus",
        "Fight",
        "FightlogError",
        "FileProblem",
        "Passage",
        "Refusal",
        "Reply",
        "Status",
    ]


def test_reinforcements_from_a_roster_are_numbered_on(cli):
    for _ in range(2):
        cli("roster", "new.fight", "bestiary", "--pick", "rat:2")
    assert [each["name"] for each in status(cli, "new.fight")["combatants"]] == [
        "Rat1",
        "Rat2",
        "Rat3",
        "Rat4",
    ]
