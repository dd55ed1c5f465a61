"""`fightlog tables`, with one table or many, and the wildcards that a Windows shell leaves to the program."""

from pathlib import Path

import pytest

from fightlog import Fight
from tests.readers.files import ATTACKS, CRITICALS, delimited, rows_of, xlsx
from tests.support import has, state_of

CRUSHING = "roll,at1,at2\n101-150,9AK,8BK\n51-100,7AS,0\n"


def write(**files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def state():
    with Fight.open("a.fight") as fight:
        return state_of(fight)


def test_a_load_ends_with_counts_some_cells_and_the_flags(cli):
    cells = ["+2H", "+3H ∑", "Bleeds 2 per round.", "A whiff.", "Ow. stuned:2"]
    write(**{"t.csv": delimited([["Roll", *"ABCDE"], ["1-100", *cells]])})
    status, out, _ = cli("tables", "a.fight", "t.csv", "--critical", "Slash")
    assert (status, list(state().critical_tables)) == (0, ["slash"])
    assert has(out, "5 cells", 2, "hits", 1, "stun", 1, "bleeding", 0, "penalty", 0, "death", 2, "Flagged: 1")
    assert "C 1–100 bleed:2" in " ".join(out.split())
    assert has(out, "!", "E", 1, 100, "'stuned:2'")


def test_z_and_x_cells_give_no_critical_and_are_named(cli):
    write(**{"t.csv": "roll,at1,at2,at3\n101-150,9AS,6ZK,5z\n51-100,X,x,3X\n"})
    _, out, _ = cli("tables", "a.fight", "t.csv", "--weapon", "sword")
    cells = [(cell.hits, cell.severity) for row in state().attack_tables["sword"].rows for cell in row.cells]
    assert cells == [(0, ""), (0, ""), (3, ""), (9, "A"), (6, ""), (5, "")]
    assert has(out, "6 cells", "3 armour types", 4, "hits", 1, "critical", 0, "fumble", 2, "nothing")
    assert has(out, "Z", "no critical", "2 cells")
    assert has(out, "X", "miss", "2 cells")


def test_a_folder_loads_each_table_under_its_files_name_and_one_undo_takes_them_back(cli):
    write(**{"w/Great Sword.csv": ATTACKS, "w/war_flail attack table.csv": CRUSHING})
    write(**{"w/Heat criticals.csv": CRITICALS, "w/readme.txt": "Mine.", "w/scan.pdf": "", "w/~$x.xlsx": ""})
    status, out, _ = cli("tables", "a.fight", "w")
    assert (status, list(state().attack_tables), list(state().critical_tables)) == (
        0,
        ["greatsword", "war-flail"],
        ["heat"],
    )
    assert {name: each.critical for name, each in state().weapons.items()} == {"war-flail": "crush"}
    for note in ("war-flail is a new weapon", "no weapon rolls on it yet", "readme.txt'", "'scan.pdf'"):
        assert note in out
    cli("do", "a.fight", "undo")
    assert (state().attack_tables, state().critical_tables, state().weapons) == ({}, {}, {})


def test_a_workbook_loads_each_table_under_its_sheets_name(cli):
    write(**{"arms.xlsx": xlsx(Notes=[["Mine"]], Mace=rows_of(CRUSHING), Spear=rows_of(ATTACKS))})
    write(**{"dagger.xlsx": xlsx(Sheet1=rows_of(ATTACKS))})
    _, out, _ = cli("tables", "a.fight", "arms.xlsx", "dagger.xlsx")
    assert {name: len(table.rows) for name, table in state().attack_tables.items()} == {
        "mace": 2,
        "spear": 4,
        "dagger": 4,
    }
    assert has(out, "No table", "'Notes'")


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"w/spear.csv": ATTACKS.replace("9A", "9Q")}, (), "spear.csv, row 3, column 'at1'"),
        ({"w/Mace.txt": ATTACKS}, (), "are both for 'mace'"),
        ({"w/table.csv": ATTACKS}, (), "table.csv does not say"),
        ({"w/spear.csv": ATTACKS}, ("--weapon", "sword"), "one table"),
        ({f"w/{number}.csv": "x" for number in range(200)}, (), "limit of 200 files"),
    ],
)
def test_a_fault_in_one_of_many_files_loads_none(cli, files, options, cause):
    write(**{"w/mace.csv": ATTACKS}, **files)
    status, _, error = cli("tables", "a.fight", "w", *options)
    assert (status, Path("a.fight").exists()) == (1, False)
    assert cause in error


def test_a_dry_run_shows_the_summary_and_writes_nothing(cli):
    write(**{"flail.csv": CRUSHING})
    assert "4 cells for 2 armour types" in cli("tables", "a.fight", "flail.csv", "--dry-run")[1]
    assert not Path("a.fight").exists()


def test_wildcards_among_the_sources_stand_for_their_files(cli):
    write(**{"[old]/b.csv": "Name,HP\nBob,9", "[old]/a.csv": "Name,HP\nAnn,9", "[old]/mace.txt": ATTACKS})
    cli("roster", "a.fight", "[old]/?.csv")
    cli("tables", "a.fight", "[old]/*.txt")
    assert (list(state().combatants), list(state().attack_tables)) == (["Ann", "Bob"], ["mace"])
    status, _, errors = cli("roster", "a.fight", "*.json")
    assert (status, errors.count("\n"), has(errors, "No file", "*.json")) == (1, 1, True)


def test_a_wildcard_in_a_line_names_combatants_whatever_files_there_are(cli):
    write(**{"Rats.csv": "Name,HP,Count\nRat,9,2"})
    cli("roster", "a.fight", "Rats.csv")
    cli("do", "a.fight", "damage", "Rat*", "4")
    assert [who.hp for who in state().combatants.values()] == [5, 5]


def test_a_roster_and_a_script_are_read_in_the_encoding_that_is_named(cli):
    write(**{"r.csv": "Name,HP\nŁucja,9".encode("cp1250"), "s.txt": "add Żuk hp=9".encode("cp1250")})
    cli("roster", "a.fight", "r.csv", "--encoding", "windows-1250")
    cli("run", "a.fight", "s.txt", "--encoding", "windows-1250")
    assert list(state().combatants) == ["Łucja", "Żuk"]


@pytest.mark.parametrize("command", [(), ("tables",), ("roster",)])
def test_the_help_shows_no_type_beside_a_flag(cli, command):
    _, out, _ = cli(*command, "--help")
    assert "--help" in out
    assert "bool" not in out.lower()


def test_a_wildcard_passes_over_the_lock_file_of_an_open_workbook(cli):
    Path("crew.csv").write_text("Name,HP\nOda,30\n")
    Path("~$crew.csv").write_bytes(b"\5\0owner")
    assert cli("roster", "new.fight", "*.csv")[0] == 0
