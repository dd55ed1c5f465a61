from pathlib import Path

from core.presets import built_in
from fightlog import Fight
from tests.support import events, who


def placed(fight):
    fight.do("add Ann hp=50")
    return [events(fight.do(f'mark Ann "{each.name}"'), "mark-placed") for each in built_in().values()]


def test_the_presets_written_out_run_and_give_the_same_marks_as_the_built_in_ones(cli):
    assert cli("presets", "-o", "mine.txt")[0] == cli("run", "new.fight", "mine.txt")[0] == 0
    with Fight.open("new.fight") as fight:
        assert fight.head().number == len(built_in())
        assert placed(fight) == placed(Fight.in_memory())


def test_the_presets_go_to_standard_output_and_replace_a_file_only_by_force(cli):
    Path("mine.txt").write_text("mine")
    assert (cli("presets", "-o", "mine.txt")[0], Path("mine.txt").read_text()) == (1, "mine")
    assert cli("presets", "-o", "mine.txt", "--force")[0] == 0
    assert Path("mine.txt").read_text("utf-8") == cli("presets")[1]
    assert cli("presets")[1].startswith("# ")


def test_a_roster_says_once_that_presets_were_not_applied_unless_they_were(cli):
    picks = ("bestiary", "--pick", "warlord,skeleton,troll")
    plain, applied = cli("roster", "a.fight", *picks)[1], cli("roster", "b.fight", *picks, "--talents")[1]
    assert (plain.count("--talents"), applied.count("--talents")) == (1, 0)
    assert "--talents" not in cli("roster", "c.fight", "bestiary", "--pick", "goblin")[1]
    with Fight.open("a.fight") as a, Fight.open("b.fight") as b:
        assert who(b, "Warlord").ob - who(a, "Warlord").ob == 10
